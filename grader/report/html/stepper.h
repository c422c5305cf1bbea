/* A run as a table of steps beside its source, which stepper.js turns into a stepper. */
#pragma once

#include "report/walkthrough.h"

/* `order` must have a trace; `focus` is as for walkthrough_new. The caller frees the markup. */
char *html_stepper(const Key *key, const Order *order, int focus);
