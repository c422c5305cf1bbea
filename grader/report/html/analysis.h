/* The class page's values for the item analysis and the signs of copying. */
#pragma once

#include "report/report.h"

void html_add_item_figures(cJSON *values, const Report *report, guint exercise);
void html_add_analysis(cJSON *values, const Report *report);
