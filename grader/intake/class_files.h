/* Finds the students in a folder or an archive. */
#pragma once

#include "intake/class.h"
#include "intake/entry.h"

/* Adds the students in `root`, which is open, to the class. Returns their entries, which `root`
 * owns: a Member's `first` and `count` index them. */
GPtrArray *class_files_list(Class *class, Entry *root);
