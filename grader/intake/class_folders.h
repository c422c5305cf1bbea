/* Finds the folders that have the students in them, below any that only wrap or divide the class.
 */
#pragma once

#include "intake/class.h"
#include "intake/entry.h"

/* Of Entry: `root`, which is open, or a folder in it, or one for each section. All are open. What
 * lies beside them is listed. The caller unrefs the array. */
GPtrArray *class_folders_find(Class *class, Entry *root);

/* Whether an entry that no platform has named is one student's: a folder, an archive, or a file
 * such as "sample-a.txt" with headings. */
bool is_a_students(const Class *class, Entry *entry);
/* Whether it holds the instructor's own answers. */
bool is_reference(const Entry *entry);
/* Lists an entry that is in no student's folder. */
void list_loose_entry(Class *class, Entry *entry);

/* The student's id, if the entry is a whole answer sheet that has one; else NULL. The caller frees
 * it. */
char *id_on_loose_sheet(Entry *entry);
