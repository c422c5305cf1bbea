/* Builds the trace of one run. Each note does nothing in a run that is not traced. */
#pragma once

#include "loop/pool.h"
#include "loop/timer_lists.h"

typedef struct Tracer Tracer;

enum { UNTRACED = -1 };

Tracer *tracer_new(void);
/* Frees the tracer. The caller owns the trace. */
Trace *tracer_finish(Tracer *tracer, bool cut_short);

/* The line of the exercise that is running, or 0. */
int tracer_current_line(const Runtime *runtime);
/* Returns the task's index, or UNTRACED. A task with no `call` is Node's own, and is left out. */
int tracer_note_queued(Runtime *runtime, TaskOrigin origin);
void tracer_note_repeat(Runtime *runtime, int task, int last_beat);
void tracer_note_cancelled(Runtime *runtime, int task);
void tracer_begin_step(Runtime *runtime, int task);
/* The engine is about to run a job, which may or may not be one that the runtime knows. */
void tracer_expect_engine_job(Runtime *runtime);
void tracer_end_step(Runtime *runtime);
void tracer_note_line(Runtime *runtime);
void tracer_note_throw(Runtime *runtime);

/* For races.c: a task as the trace has it, or NULL; and a race for the next step of the loop
 * or, with `about`, for the step that runs that task. */
const TraceTask *tracer_task(const Runtime *runtime, int task);
void tracer_add_race(Runtime *runtime, int about, Race race);
/* For the step that is running, in place of a race that tells less. */
void tracer_replace_race(Runtime *runtime, Race race);

/* Races: how something that could have gone either way went. */
/* For the next step of the loop, and with no details. */
void tracer_note_race(Runtime *runtime, RaceKind kind);
void tracer_note_slow_print(Runtime *runtime, int cost_ms);
void tracer_note_nearly_due(Runtime *runtime, const TimerList *list, bool due);
void tracer_note_close_timers(Runtime *runtime, const TimerList *first, const TimerList *second);
void tracer_note_same_file(Runtime *runtime, const Request *intruder, const Request *other);
void tracer_note_io(Runtime *runtime, const Request *request, bool finished);
