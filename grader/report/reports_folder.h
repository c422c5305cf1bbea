/* The folder that `grade` writes into. */
#pragma once

#include "report/output.h"

/* An Output for the reports of a class, or of one student. The caller owns it. */
Output *reports_folder_open(const char *folder, bool one_student, GError **error);
