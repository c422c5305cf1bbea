/* Writing a zip. Equal files give an equal zip. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct Zip Zip;

enum { ZIP_PLAIN = 0644, ZIP_EXECUTABLE = 0755 };

/* Borrows `stream`. The first failure is kept for zip_finish, so the other calls check nothing. */
Zip *zip_new(FILE *stream);
void zip_free(Zip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Zip, zip_free)

/* `name` is a path inside the zip. */
void zip_add(Zip *zip, const char *name, int mode, const char *bytes, size_t length);
void zip_add_text(Zip *zip, const char *name, int mode, const char *text);
void zip_add_file(Zip *zip, const char *name, int mode, const char *path);

bool zip_finish(Zip *zip, GError **error);
