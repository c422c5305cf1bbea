/* The explainer: Node's rules, as the trace of a run shows them at work. Feedback and walkthroughs
 * both ask it. It reads only a key, so any explanation can be worked out ahead of time.
 *
 * Each function adds statements to `why`. One that returns false has added none.
 *
 *   precedence.c  why one line comes before another: down to two callbacks that wait together
 *   drain.c       the rules for those two if one is a tick or a job
 *   phases.c      and if both are the loop's
 *   pool.c        and if the later one is out at the thread pool
 *   eager.c       a note on code that only looks scheduled
 *   step.c        why one callback runs when it does
 *   races.c       how timing decided
 *   ending.c      how the program ends, and what it leaves undone */
#pragma once

#include "explain/kinds.h"
#include "key/key.h"

/* One traced run of a key's program. Borrows both. */
typedef struct {
    const Key *key;
    const Trace *trace;
} Story;

/* Where a printed line comes from. */
typedef struct {
    int step;        // NO_STEP if the trace does not reach so far
    int source_line; // 0 if unknown
} Origin;

/* Why one line is printed before another. The reader agrees with the run up to step `agreed`. Fails
 * if the trace shows no rule for it. */
bool explain_precedence(const Story *story, Origin early, Origin late, int agreed,
                        Explanation *why);

/* That the late line needs a call for which the pool has no thread until the early one is printed.
 * Fails if that is not so. */
bool explain_wait_for_thread(const Story *story, Origin early, Origin late, Explanation *why);

/* The rule by which this step comes now. */
void explain_step(const Story *story, int step, Explanation *why);

/* Fails if there was no race. */
bool explain_race(const Race *race, Explanation *why);
/* Whether the key's orders depend on how wide the lag is, so that a student needs to know. That a
 * zero timeout races with an immediate, or one read with another, does not. A key with several
 * orders and no traces cannot tell, and says yes. */
bool lag_matters(const Key *key);
/* What the author of a key with a margin can do about it. */
void explain_margin(const Key *key, Explanation *why);

/* How the order ends, for a reader who thinks that it ends otherwise. It need have no trace. */
void explain_ending(const Key *key, const Order *order, Explanation *why);
/* Why the one callback that is queued on this source line never runs. Fails if the order's trace
 * does not tell. */
bool explain_undone(const Key *key, const Order *order, int source_line, Explanation *why);

/* Where a callback that is still waiting after `step` waits; QUEUES for none. */
Queue queue_after(const Trace *trace, const TraceTask *task, int step);

/* The callback that prints a line. */
Argument name_printer(const Story *story, Origin origin);

/* The step of the callback after which the drain that holds `step` began; `step` if it is no part
 * of a drain. */
int drain_owner(const Story *story, int step);
const TraceTask *task_of_step(const Story *story, int step);
