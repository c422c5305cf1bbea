/* What the parts of the explainer share. */
#pragma once

#include "explain/explain.h"

/* Two callbacks that waited at the same time. The winner ran first. */
typedef struct {
    const TraceTask *winner, *loser;
    Argument winner_name, loser_name;
    int since; // the step from which the reader's own lines, or the queuing, put the loop here
} Contest;

/* The callback whose run queued this one; NULL if none did. */
const TraceTask *task_parent(const Story *story, const TraceTask *task);
/* Whether silent steps were left out of a long trace, up to this one. */
bool has_gap(const Story *story, int last_step);

/* Each states the rule that decides a contest, or fails if none of its rules is sure to. */
bool decide_in_drain(const Story *story, const Contest *contest, Explanation *why);
bool decide_in_loop(const Story *story, const Contest *contest, Explanation *why);
bool decide_in_pool(const Story *story, const Contest *contest, Explanation *why);
bool decide_between_threads(const Story *story, const Contest *contest, Explanation *why);

/* NO_STEP for a thread's first. */
int step_before_on_thread(const Story *story, int step);
/* This step or, if it is a worker's, the main thread's last before it. */
int last_main_step(const Story *story, int step);

/* Adds how long a job takes, and that a call had to wait for a thread, where either applies. */
void note_pool(const Story *story, const TraceTask *task, Explanation *why);

/* The rule by which a tick or a job gets its turn. `tick` is one that it goes ahead of, or NULL. */
Sentence rule_of_drain(const Story *story, const TraceTask *task, const TraceTask *tick);
/* Such as "the nextTick queue", of a tick or a job. */
Argument name_queue(const TraceTask *task);

/* Adds a note if the early source line stands in a promise's executor, an async function or a
 * listener, and the late one does not. */
void note_eager_code(const Story *story, const TraceTask *running, int early_line, int late_line,
                     Explanation *why);
