/* Keys written out by hand. Lines are joined by '|' and orders by a line break: "a|b\nb|a". */
#pragma once

#include "support/support.h"

#include "grading/grade.h"

typedef struct {
    Key *key;
    Settings *settings;
    Rubric *rubric; // made on first use, so the other two may be changed until then
} Sample;

Sample *sample_new(const char *orders);
void sample_set_source(Sample *sample, const char *source);
void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

/* Orders for a key or a what-if, and for the settings. */
GPtrArray *sample_orders(const char *orders);
GPtrArray *sample_lists(const char *orders);
void sample_add_belief(Sample *sample, const char *id, const char *orders);

const Rubric *sample_rubric(Sample *sample);
Grade *sample_grade_at(Sample *sample, const char *answer, FeedbackLevel level);
Grade *sample_grade(Sample *sample, const char *answer);

/* The answer that gives these orders. */
char *answer_of(const char *orders);
/* Orders in the form above, or "?" if the answer is unreadable. */
char *read_as(const Grade *grade);

void shuffle(GPtrArray *array, GRand *random);
