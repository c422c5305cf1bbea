/* Finds one student's answers among their files, folders and archives. */
#pragma once

#include "intake/entry.h"
#include "intake/work.h"

/* Offers all that is in `parts`: entries whose parents are open. A part that is a file with a name
 * of no meaning, such as the student's own, is read as answers.txt is. */
void student_files_offer(Work *work, Entry *const *parts, guint count);

/* Reads a file of less than `limit` bytes as UTF-8, without its BOM. */
bool read_text(Entry *file, size_t limit, GString *text, GError **error);
