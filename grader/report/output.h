/* The one way in which a command writes into a user's folder. Its rule is "ours, or untouched": it
 * replaces only what it wrote, and nobody has changed since.
 *
 * Files are written into a hidden folder, and moved into place together once they are on the disk.
 * The first failure is kept for output_commit, so writers check nothing.
 *
 * While an Output lives, other runs wait for its folder, and Ctrl-C and its kin are held back: they
 * take effect in output_free, once the hidden folder is gone. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum {
    /* The files replace all those of the last run of their kind. One that was edited is moved
     * aside, and a warning says where. */
    OUTPUT_SET,
    /* The same, but earlier files of other names stay. */
    OUTPUT_LOOSE,
    /* Students get the whole folder. So the commit fails if there is an edited file in it, or one
     * of anybody else's that is not hidden. */
    OUTPUT_PUBLISHED,
    /* The files are for the user to edit. They replace nothing, and no later run replaces them. */
    OUTPUT_STARTER,
} OutputManner;

/* What a command writes. A file of one kind never replaces one of another. */
typedef struct OutputKind {
    const char *name; // such as "handout". Folders keep it in their records, so it must not change
    OutputManner manner;
    /* The file that the others follow from, or NULL. While it comes out the same, the last run's
     * other files are still true, and stay. */
    const char *main_file;
    const struct OutputKind *outranks; // a kind whose files count as this one's; or NULL
} OutputKind;

typedef struct Output Output;

/* Makes `folder` if need be, and clears up after any run that was killed there. Borrows `kind`. */
Output *output_new(const char *folder, const OutputKind *kind, GError **error);
/* Discards whatever was not committed. */
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

/* A `name` is a path inside the folder, of any depth. */

/* A stream that the Output closes. Never NULL. */
FILE *output_open(Output *output, const char *name);
/* Writes a whole file, and keeps no stream open. A name that ends in '/' makes a folder. */
void output_write(Output *output, const char *name, const char *bytes, size_t length);

/* Makes the commit fail rather than replace the input at `path`, which may be NULL. */
void output_spare(Output *output, const char *path);
/* Makes the commit move the input at `path` aside, if it replaces it. */
void output_preserve(Output *output, const char *path);
/* Counts a file that is there as one of this kind, though the folder has no record of it. Unless it
 * `is_unchanged`, it counts as edited. Does nothing if it is absent, or on record. */
void output_adopt(Output *output, const char *name, bool is_unchanged);
bool output_has_on_record(const Output *output, const char *name);

/* Of char *: the files and subfolders directly in the folder, in the order in which they were
 * begun. The caller unrefs it. */
GPtrArray *output_names(const Output *output);

/* False after a failure or an interrupt, when there is no point in going on. */
bool output_is_sound(Output *output);
bool output_commit(Output *output, GError **error);
