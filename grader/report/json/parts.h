/* The parts of report.json; reports/report.schema.json describes them. */
#pragma once

#include "report/report.h"

enum { REPORT_SCHEMA = 1 };

/* The fields that come before the students, and those that come after. The caller owns each. */
cJSON *json_report_head(const Report *report);
cJSON *json_report_tail(const Report *report);

/* Adds the fields that are for the instructor alone. */
void json_add_analysis(cJSON *json, const Report *report);

/* Appends a student's object, an answer to a line. */
void json_report_student(GString *json, const Report *report, const Student *student);
