/* Finds the commonest mistakes on one exercise, without keeping every answer. */
#pragma once

#include "grading/statistics.h"

typedef struct MistakeTally MistakeTally;

MistakeTally *mistake_tally_new(void);
void mistake_tally_free(MistakeTally *tally);
void mistake_tally_add(MistakeTally *tally, const Question *question, const Grade *grade);

/* As QuestionStatistics.mistakes; of equally common ones, the earlier comes first. The caller
 * unrefs it, and the Mistakes stay the tally's. */
GPtrArray *mistake_tally_commonest(const MistakeTally *tally);

/* The same for answers with the same orders, which are as in Grade.read_as. */
gint64 mistake_digest(const GPtrArray *orders);
