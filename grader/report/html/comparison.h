/* A student's order beside the nearest legal one, with equal lines joined. */
#pragma once

#include "grading/grade.h"

/* The caller frees the markup. */
char *html_comparison(char **predicted, const Comparison *comparison);
