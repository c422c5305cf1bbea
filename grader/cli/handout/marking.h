/* The marking sheet: the legal orders of what was handed out, for whoever marks paper. It is built
 * as the values of its template. */
#pragma once

#include "cli/handout/sheet.h"

/* The caller owns it. */
cJSON *marking_new(void);

/* `handed_out` is of HandedOut. A paper gets a page of its orders; a student, a row that names
 * their variants. */
void marking_add_copy(cJSON *marking, const GArray *handed_out, Addressee to);
/* A page with the orders of them all, to which those rows refer. */
void marking_add_programs(cJSON *marking, const GArray *handed_out);

bool marking_write(const cJSON *marking, const char *path, GError **error);
