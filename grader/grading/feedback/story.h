/* Reading a trace for the rule that made one callback run before another. */
#pragma once

#include "grading/feedback/tutor.h"

typedef struct {
    const Key *key;
    const Trace *trace;
    Phrases *pool;
} Story;

/* Two callbacks that waited at the same time. The winner ran first. */
typedef struct {
    const TraceTask *winner, *loser;
    const char *winner_name, *loser_name;
    int since; // the step from which the student's own lines, or the queuing, put the loop here
} Contest;

const TraceTask *task_of_step(const Story *story, int step);
/* The callback whose run queued this one; NULL if none did. */
const TraceTask *task_parent(const Story *story, const TraceTask *task);
/* The step of the callback after which the drain that holds `step` began; `step` if it is no part
 * of a drain. */
int drain_owner(const Story *story, int step);
/* Whether silent steps were left out of a long trace, up to this one. */
bool has_gap(const Story *story, int last_step);
bool story_is_module(const Story *story);

/* Such as "the setTimeout callback (line 4)". */
const char *task_name(const Story *story, const TraceTask *task);
/* " (line 4)", or nothing if the line is unknown. */
const char *at_line(const Story *story, int line);

/* The rule that decides a contest, as a clause. NULL if no rule of theirs is sure to be the cause.
 */
const char *rule_of_queues(const Story *story, const Contest *contest);
const char *rule_of_phases(const Story *story, const Contest *contest);

/* A full stop and a sentence, if the early source line stands in a promise's executor, an async
 * function or a listener, and the late one does not; else nothing. */
const char *note_on_eager_code(const Story *story, const TraceTask *running, int early_line,
                               int late_line);
