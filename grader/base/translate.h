/* What students see, in their language. Each grader/locales/NAME.po is built into the program, so
 * the system's locale plays no part. docs/architecture.md says how to mark a text.
 *
 * Every text that these functions return lives as long as the program, unless it says otherwise. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SOURCE_LOCALE "en"

/* A whole sentence or label. Number the arguments if there are several: "%1$s before %2$s". */
#define _(text) translate(text)
/* Marks a text in a table, for a later translate(). */
#define N_(text) text
/* Marks a word that students write in an answer, for answer_spellings(). */
#define ANSWER_WORD(text) text

const char *translate(const char *text) G_GNUC_FORMAT(1);
/* The form that goes with `count`. Both forms take the same arguments. */
const char *translate_plural(const char *one, const char *many, unsigned long count)
    G_GNUC_FORMAT(1) G_GNUC_FORMAT(2);

/* An ANSWER_WORD and every spelling of it in every catalogue, whatever the locale. For g_strfreev.
 * In a catalogue, "|" parts the spellings. */
char **answer_spellings(const char *word);
/* The spelling to teach in the chosen locale. The caller frees it. */
char *answer_word(const char *word);

/* Chooses the locale of the whole process. "vi-VN" and "vi_VN.UTF-8" are "vi". Fails, naming the
 * locales that there are, if it has no catalogue. */
bool locale_choose(const char *name, GError **error);
/* Whether locale_choose has succeeded yet. */
bool locale_is_chosen(void);
/* Such as "vi"; SOURCE_LOCALE by default. */
const char *locale_name(void);
/* How well a tag such as "vi-VN" fits a locale: 2 if they are the same, 1 if their languages are,
 * else 0. */
int locale_fit(const char *tag, const char *locale);
