/* Short labels for a program's lines, so that an order fits in a box of one line. */
#pragma once

#include "base/json.h"

typedef struct Labels Labels;

/* Copies `lines`, which are distinct, and adds the endings and "(nothing)" to them. */
Labels *labels_new(char *const *lines);
void labels_free(Labels *labels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Labels, labels_free)

/* Adds to `values` the list "labels", of {label, line}, and the text "example". */
void labels_describe(const Labels *labels, cJSON *values);

/* The ways in which students type the order, for g_strfreev: an LMS compares texts exactly, but for
 * letter case. No two orders share a spelling, and none has a character that an LMS treats as
 * special. */
char **labels_spell(const Labels *labels, char *const *order);
