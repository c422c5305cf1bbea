/* Folders. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The names in `folder`, sorted bytewise. The caller frees them with g_strfreev. */
char **folder_names(const char *folder, GError **error);

/* Removes a file, or a folder and all that is in it. Links are not followed. */
void remove_tree(const char *path);

/* In any letter case. `extension` has its dot. */
bool has_extension(const char *name, const char *extension);

/* Whether `path` is a plain file with `text` in it. */
bool file_has_text(const char *path, const char *text);

/* A text that changes when `path` is written to, or leads to another file; empty if it leads to
 * none. The caller frees it. */
char *file_stamp(const char *path);

/* Whether a file or folder of this name is left behind by an editor, a file manager or git. */
bool is_litter(const char *name);
