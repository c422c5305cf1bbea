/* A rubric is an exercise's key and settings, prepared once for grading any number of answers. Its
 * orders are the key's with their lines trimmed and in NFC, empty lines dropped, an ending as the
 * last line, and repeats merged. It never changes, so threads may share it. */
#pragma once

#include "course/settings.h"
#include "key/key.h"

typedef struct Rubric Rubric;
typedef struct Choice Choice; // see grading/choices.h

/* Borrows `key` and `settings`, which must outlive the rubric and its grades. Fails if the key is
 * incomplete, if the program prints a reserved line such as `or`, or if a required order is not
 * legal. The message does not name the exercise, and quotes no order. */
Rubric *rubric_new(const Key *key, const Settings *settings, GError **error);
void rubric_free(Rubric *rubric);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rubric, rubric_free)

/* The distinct legal orders, those of `also_accept` included. */
guint rubric_legal_count(const Rubric *rubric);
/* How many orders an answer needs for all the points: 1 under `ask: one`. */
guint rubric_required_count(const Rubric *rubric);
/* Whether the order is one of those, under another `ask`. */
bool rubric_requires(const Rubric *rubric, char *const *lines);
/* The text of an answer that earns all the points. The caller frees it. */
char *rubric_model_answer(const Rubric *rubric);

/* Under `ask: which`, an array of Choice, in the order of their labels; else NULL. An answer is the
 * labels of those that are possible. */
const GArray *rubric_choices(const Rubric *rubric);
/* NULL if the order is not one of them. */
const Choice *rubric_choice(const Rubric *rubric, char *const *lines);
/* The labels of those `orders`, which are lists, that are choices: "A, C". The caller frees it. */
char *rubric_labels(const Rubric *rubric, const GPtrArray *orders);
