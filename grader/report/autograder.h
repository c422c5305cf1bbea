/* The zip that Gradescope builds an autograder from. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* Writes a zip of the two scripts, `keys`, and this very program with the libraries that it has
 * loaded: it then runs on any Linux for the same processor, and needs no network. `options` are
 * further arguments for `grade`, one to a line. */
bool autograder_write(FILE *stream, const char *keys, const char *options, GError **error);
