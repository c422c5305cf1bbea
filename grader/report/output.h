/* Files that appear whole or not at all. They are written into a hidden folder, and moved into
 * place together. The first failure is kept for output_commit, so writers check nothing.
 *
 * While an Output lives, Ctrl-C and its kin are held back: they take effect in output_free, once
 * the hidden folder is gone. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct Output Output;

/* Makes `folder` if need be. */
Output *output_new(const char *folder, GError **error);
/* Discards whatever was not committed. */
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

/* `name` is "file" or "subfolder/file". A subfolder replaces the whole of one that an earlier
 * Output made; if there is any other of that name, the commit fails. */

/* A stream that the Output closes. Never NULL. */
FILE *output_open(Output *output, const char *name);
/* Writes a whole file, and keeps no stream open. */
void output_write(Output *output, const char *name, const char *bytes, size_t length);

/* Makes the commit fail rather than replace the file at `path`, which may be NULL. */
void output_spare(Output *output, const char *path);
/* Of char *: the files and subfolders so far, in the order in which they were begun. The caller
 * unrefs it. */
GPtrArray *output_names(const Output *output);

/* False after a failure or an interrupt, when there is no point in going on. */
bool output_is_sound(Output *output);
bool output_commit(Output *output, GError **error);
