/* Makes a loop that only counts jump to its last turn: one that steps a variable by 1 towards a
 * fixed bound, and at most keeps a count or a sum beside it. Any other loop stays as it is. */
#pragma once

#include "javascript/draft.h"

void shorten_for(Draft *draft, const Token *keyword);
void shorten_while(Draft *draft, const Token *keyword);
void shorten_do(Draft *draft, const Token *keyword);
