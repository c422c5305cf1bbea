/* The choices of `ask: which`, side by side. Each adds markup for a template, which is not set if
 * the rubric is NULL or has no choices. */
#pragma once

#include "grading/grade.h"

/* With a box to tick for each. */
void html_add_choice_boxes(cJSON *values, const char *name, const Rubric *rubric);
/* Says which are possible, and which are among `ticked`: orders, or NULL. */
void html_add_marked_choices(cJSON *values, const char *name, const Rubric *rubric,
                             const GPtrArray *ticked);
