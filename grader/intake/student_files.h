/* Finds one student's answers among their files, folders and archives. */
#pragma once

#include "intake/platforms/platform.h"
#include "intake/work.h"

/* An entry of the class's folder, whose parent is open. */
typedef struct {
    Entry *entry;
    const char *id;           // of its owner
    const Platform *platform; // the download's, or NULL
    Label *label;             // what that says of it; NULL if a person named it
} Part;

/* Offers all that is in `parts`. A part that is a file with a name of no meaning, such as the
 * student's own, is read as answers.txt is. */
void student_files_offer(Work *work, const Part *parts, guint count);
