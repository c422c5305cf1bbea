/* Comparing names as people type them. Texts are UTF-8, and the caller frees each result. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The runs of letters and the numbers of `text`, in one case and without leading zeros. */
char **words_of(const char *text);

/* Those words run together, so that "Next tick (01)" and "nextTick-1" are equal. Two numbers stay
 * apart: "1-2" is not "12". */
char *words_key(const char *text);

/* Whether every word of `part` is somewhere in `name`, which may have its words run together. */
bool name_includes(const char *name, const char *part);

/* What is equal for two spellings of one id or e-mail address. Punctuation counts. */
char *id_key(const char *id);

/* Past the white space at `text`, invisible characters included, and no further than `end`. */
const char *skip_spaces(const char *text, const char *end);

/* `text` in NFC, without the space around it. */
char *tidy_text(const char *text);

/* A file's name as valid UTF-8. Other bytes become \xNN, so different names stay different. */
char *printable_name(const char *name);

bool is_number(const char *text);
bool is_decimal(const char *text);
bool is_email(const char *text);

/* Reads a number that is not negative, with a point or a comma as its decimal mark. The other
 * may group its thousands. */
bool read_decimal(const char *text, double *value);
