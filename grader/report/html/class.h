/* The instructor's page on the whole class. */
#pragma once

#include "report/report.h"

/* Appends the student's row of the class list. */
void class_page_row(GString *rows, const Report *report, const Student *student);

/* Adds the values of a link to the student's page: href, student and id. */
void class_page_add_link(cJSON *values, const Identity *who);

/* Appends the whole document. */
void class_page(GString *out, const Report *report, const char *rows);
