/* The files of a handout, in memory and in their folder.
 *
 * They are a GTree from a relative path to its GBytes; a path that ends in '/' is a folder. The
 * folder keeps a list of what was written, so that the next handout can replace exactly that. */
#pragma once

#include <glib.h>
#include <stdbool.h>

GTree *handout_files_new(void);
/* Copies `path`, and takes over `text`. */
void handout_files_add(GTree *files, const char *path, GString *text);

/* Adds them to `folder`, which need not exist. */
bool handout_files_write(GTree *files, const char *folder, GError **error);

/* Makes them all that `folder` holds, hidden files such as .git aside. Fails before changing
 * anything if it holds a file that no handout wrote, or one that was edited since. */
bool handout_files_publish(GTree *files, const char *folder, GError **error);
