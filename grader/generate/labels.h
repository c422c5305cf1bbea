/* Neutral labels: words that tell nothing about when a line is printed. While a program is worked
 * on, a numbered placeholder stands in the place of each. */
#pragma once

#include <glib.h>

/* The caller frees it. */
char *placeholder_new(guint number);
/* The first placeholder in the `length` bytes at `text`, or NULL. Sets its number, and its end. */
const char *placeholder_find(const char *text, size_t length, guint *number, const char **end);
/* `text` with each placeholder replaced by that one of `labels`, an array of strings. The caller
 * frees it. */
char *placeholders_fill(const char *text, const GPtrArray *labels);

/* Of char *: words to draw `count` labels from, none of which is in `source`. There are just enough
 * to allow `ways` draws, as far as they last. The caller unrefs it. */
GPtrArray *label_pool_new(const char *source, guint count, double ways, GRand *random);
/* Shuffles it: the first words are then the labels. */
void label_pool_draw(GPtrArray *pool, GRand *random);
