/* Finds whose each entry of a class's folder or archive is. */
#pragma once

#include "intake/student_files.h"

/* Adds the students in `root`, which is open, to the class. Returns an array of Part, which a
 * Member's `first` and `count` index. The caller unrefs it before freeing `root`. */
GArray *class_files_list(Class *class, Entry *root, GError **error);
