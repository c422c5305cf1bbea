/* Asking the real program about exercises written in C. */
#pragma once

#include "support/support.h"

/* Writes exercise `name`: `helpers`, and then an exercise() with `body`. Both take one line. */
void write_exercise(const char *name, const char *helpers, const char *body);

/* What `run --json --runs 0` gives, with further arguments. */
cJSON *key_json_with(const char *const *argv);
#define key_json(...) \
    key_json_with(    \
        (const char *[]){LOOPGRADE_PROGRAM, "run", "--json", "--runs", "0", __VA_ARGS__, NULL})

/* Orders as "a b|b a". */
char *orders_text(const cJSON *orders);

/* Asserts that the exercise has no key, for a reason that includes `reason`. */
void assert_refused(const char *name, const char *reason);
void assert_no_scratch_left(void);
