/* Running exercises through the real program. The caller owns every result. */
#pragma once

#include "support/support.h"

/* The paths in `folder` that end in `suffix`, without it. There is at least one. */
GPtrArray *stems_in(const char *folder, const char *suffix);

/* What `run --json` says. The key is complete, and no live run printed an order outside it. */
cJSON *key_of(const char *exercise, int runs);

/* Writes `source` to sample.c, below a line that includes loopgrade.h. Returns that static name. */
const char *sample(const char *source);

/* The key's orders, such as "a,b | b,a". */
char *orders_text(const cJSON *key);

void assert_sample_prints(const char *source, const char *orders);
