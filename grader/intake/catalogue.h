/* The course's exercises as intake knows them: by name and title, however people spell those. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { NO_EXERCISE = -1 };

typedef struct Catalogue Catalogue;

Catalogue *catalogue_new(void);
void catalogue_free(Catalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)

/* Add all of the course's exercises: answers to one that is not `wanted` are then passed over
 * instead of being listed as strays. Exercises are numbered from 0 in the order of adding.
 * The strings are copied; `titles`, one for each language, may be NULL. */
void catalogue_add(Catalogue *catalogue, const char *name, char *const *titles, bool wanted);

/* Whether the course was handed out as papers, so that an answer may begin by naming one. */
void catalogue_set_has_papers(Catalogue *catalogue, bool has_papers);
bool catalogue_has_papers(const Catalogue *catalogue);

int catalogue_count(const Catalogue *catalogue);
const char *catalogue_name(const Catalogue *catalogue, int exercise);
bool catalogue_wants(const Catalogue *catalogue, int exercise);
/* Makes it one whose answer is a program. */
void catalogue_ask_for_code(Catalogue *catalogue, int exercise);
/* False for NO_EXERCISE. */
bool catalogue_takes_code(const Catalogue *catalogue, int exercise);
bool catalogue_wants_code(const Catalogue *catalogue);

/* The text of a file that comes with a code exercise, and is known again however it is spaced. */
void catalogue_add_given(Catalogue *catalogue, const char *text, size_t length);
bool catalogue_was_given(const Catalogue *catalogue, const char *text, size_t length);

/* The wanted exercise, if there is exactly one. */
int catalogue_only_wanted(const Catalogue *catalogue);

/* The exercise with exactly this name. */
int catalogue_find_name(const Catalogue *catalogue, const char *name);
/* The one exercise with this title, case, spacing and punctuation aside. */
int catalogue_find_title(const Catalogue *catalogue, const char *text);
/* The one exercise with this name or title, case, spacing and punctuation aside. The number that
 * a name begins with may be left out. */
int catalogue_find(const Catalogue *catalogue, const char *text);
/* The wanted exercise that is "question `number`": by its place among them, or by the number that
 * its name begins with. None if those are two exercises. */
int catalogue_find_number(const Catalogue *catalogue, int number);
/* The exercise whose name `text` may be a slip for: good for a suggestion, never for a grade. */
int catalogue_nearest(const Catalogue *catalogue, const char *text);
/* " Did you mean NAME?", or "" if no name is near. The caller frees it. */
char *catalogue_suggestion(const Catalogue *catalogue, const char *text);
