/* A run as a table of steps beside its source, which stepper.js turns into a stepper. */
#pragma once

#include "grading/lesson.h"

/* `order` must have a trace; `focus` is as for walkthrough_new. The caller frees the markup. */
char *html_stepper(const Key *key, const Order *order, int focus);

/* The controls and panels, which stepper.js copies for each run. A page with steppers has this
 * markup once. The caller frees it. */
char *html_stepper_template(void);
