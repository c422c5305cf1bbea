/* What students read and fill in: sheet.html, README.md and answers.txt. */
#pragma once

#include "cli/handout/programs.h"

/* The programs must be among `files` already. Of twins, the sheet shows the one in JavaScript
 * unless `prefer_c`. */
void handout_add_sheet(GTree *files, const GPtrArray *exercises, bool prefer_c);
