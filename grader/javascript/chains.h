/* A chain is a name with any members, subscripts and calls after it, such as `user.tags[0].trim()`.
 * V8 quotes one in several of its messages. */
#pragma once

#include "source/tokens.h"

/* The other end of the chain that ends or begins with this token, or NULL if none does. */
const Token *chain_first(const Token *last);
const Token *chain_last(const Token *first);

/* As V8 writes it, in the run's heap; NULL if that is not certain. */
char *chain_text(const Token *first, const Token *last);
