/* The files of a handout, in memory and in their folder.
 *
 * They are a GTree from a relative path to its GBytes; a path that ends in '/' is a folder. */
#pragma once

#include "report/output.h"

GTree *handout_files_new(void);
/* Copies `path`, and takes over `text`. */
void handout_files_add(GTree *files, const char *path, GString *text);

/* Adds all of `others` inside `folder`, which may be "". */
void handout_files_add_all(GTree *files, const char *folder, GTree *others);

/* Writes them into a scratch folder, to be tried. */
bool handout_files_try(GTree *files, const char *scratch);

/* Once the result is committed, they are all that `folder` holds, hidden files such as .git aside.
 * That fails, and changes nothing, if it holds a file that no handout wrote, one that was edited
 * since, or one of the `exercises`. The caller owns the result. */
Output *handout_files_stage(GTree *files, const char *folder, const GPtrArray *exercises,
                            GError **error);
