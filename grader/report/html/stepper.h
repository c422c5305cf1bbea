/* A run as a table of steps beside its source, which stepper.mjs turns into a stepper. */
#pragma once

#include "grading/lesson.h"

/* `order` must have a trace; `focus` is as for walkthrough_new. The caller frees the markup. */
char *html_stepper(const Key *key, const Order *order, int focus);
/* Likewise, but with no source and no focus, for a page whose script adds those. */
char *html_steps(const Key *key, const Order *order);

/* The controls and panels, which stepper.mjs copies for each run. A page with steppers has this
 * markup once. The caller frees it. */
char *html_stepper_template(void);
