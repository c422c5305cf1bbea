/* The places at which a misconception may change Node's rules. */
#pragma once

#include "loop/pool.h"

/* A field that is zero leaves Node's rule as it is. */
typedef struct {
    const char *id; // explain/misconceptions.c has its words

    /* May deal with a callback in place of queueing it, and says if it did. */
    bool (*takes)(Runtime *runtime, Callback callback, TaskOrigin origin);
    int (*adjust_delay)(const Runtime *runtime, int delay_ms);
    void (*adjust_request)(Request *request);
    void (*before_print)(Runtime *runtime);
    Outcome (*before_drain)(Runtime *runtime);
    void (*before_check)(Runtime *runtime);
    bool (*skips_timers)(Runtime *runtime);
    bool drains_between_phases_only;
    bool defers_listeners;
    bool has_endless_threads;
    bool postpones_close;
    bool workers_start_at_once;
    bool modules_are_scripts;
    Rewriting rewriting;
} WrongRule;

/* The one that changes nothing. */
const WrongRule *wrong_rule_none(void);

/* Refuses if the rule has nothing to change in the main program, which saves a whole search. */
void wrong_rule_prepare(Runtime *runtime);
/* Whether the loop runs inside runtime_block_until, and can now return there. */
bool wrong_rule_ends_loop(const Runtime *runtime);

bool wrong_rule_takes(Runtime *runtime, Callback callback, TaskOrigin origin);
