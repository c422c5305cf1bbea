/* Quizzes that an LMS grades itself. A format is one file, and its templates. */
#pragma once

#include "report/lms/item.h"

#include <stdio.h>

/* Items of which a student gets one: an exercise's variants, or just the exercise. They are worth
 * the same. Owns its fields. */
typedef struct {
    char *name;
    GPtrArray *items; // of Item
} ItemGroup;

/* Owns its fields. */
typedef struct {
    char *title;
    GArray *groups; // of ItemGroup
} LmsQuiz;

LmsQuiz *lms_quiz_new(const char *title);
void lms_quiz_free(LmsQuiz *quiz);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LmsQuiz, lms_quiz_free)

/* Takes over `item`. It joins the last group if that has this name, and else begins one. */
void lms_quiz_add(LmsQuiz *quiz, const char *group, Item *item);
double lms_quiz_points(const LmsQuiz *quiz);

typedef struct {
    /* Fails, with the reason, if the LMS would grade the item wrongly. May be NULL. */
    bool (*accepts)(const Item *item, GError **error);
    bool (*write)(FILE *stream, const LmsQuiz *quiz, GError **error);
} LmsFormat;

extern const LmsFormat MOODLE_QUIZ, QTI_QUIZ;

/* For the formats: */

/* The values for a template: {title, id, points, groups: [{name, id, points, is_drawn, items}]}.
 * Each item has {name, id, points, is_typed, explanation}, and what `describe` adds. The caller
 * owns the result. */
cJSON *lms_quiz_values(const LmsQuiz *quiz, void (*describe)(cJSON *values, const Item *item));
/* A filled XML template. The caller frees it. */
char *lms_xml(const char *template, const cJSON *values);
