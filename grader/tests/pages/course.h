/* A small course for these tests. It is in C, so that it runs in every build. */
#pragma once

/* Prints alpha, bravo, charlie, delta: from the script, a tick, a job and a timer. */
#define QUEUES_RIGHT "alpha\nbravo\ncharlie\ndelta\n"
#define QUEUES_JOB_FIRST "alpha\ncharlie\nbravo\ndelta\n"
#define QUEUES_EXPLANATION "Ticks outrank jobs."
#define QUEUES_COMMENT "the tick wins"

/* Writes exercises/queues, and exercises/race, which asks for both orders of echo, a timer, and
 * foxtrot, an immediate. */
void write_course(void);

/* Writes exercises/NAME/exercise.c, which has `code` from its line 2 on. */
void write_exercise(const char *name, const char *code);

/* Grades solutions/ into reports/, with HTML. */
void grade_to_html(const char *level);

/* Fails unless `text` has all the parts, in this order. */
void assert_sequence(const char *text, const char *const *parts);
#define assert_in_order(text, ...) assert_sequence(text, (const char *[]){__VA_ARGS__, NULL})
