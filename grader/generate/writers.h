/* A tidy sketch as source text, laid out as in the shipped course. Each line that it prints is a
 * placeholder, numbered from 0. The caller frees the result. */
#pragma once

#include "generate/sketch.h"

char *sketch_in_javascript(Sketch *sketch, bool is_module);
/* C has no executors, async functions or modules. */
char *sketch_in_c(Sketch *sketch);

/* For the writers: its lines are numbered in the order of the tree, so twins agree. The caller
 * frees the placeholder. */
char *placeholder_of_print(Sketch *print);
/* How many statements of its form come before it. */
guint sketch_rank(Sketch *statement);
/* Whether its callback does nothing but print. */
bool sketch_only_prints(const Sketch *statement);
const char *sketch_event(Sketch *emit);
int sketch_delay_ms(const Sketch *timeout);
