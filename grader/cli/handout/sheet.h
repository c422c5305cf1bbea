/* What students read and fill in: sheet.html, README.md and answers.txt. */
#pragma once

#include "cli/handout/programs.h"

/* `handed_out` is what handout_add_programs returned for `files`. Of twins, the sheet shows the one
 * in JavaScript unless `prefer_c`. */
void handout_add_sheet(GTree *files, const GArray *handed_out, bool prefer_c);
