/* A trace tells one run callback by callback: what was queued when, and when it ran. Feedback,
 * `explain` and the HTML stepper are built from traces alone. */
#pragma once

#include "key/race.h"

typedef enum {
    TASK_MAIN,
    TASK_TICK,
    TASK_JOB, // a promise reaction, an await continuation or queueMicrotask
    TASK_TIMER,
    TASK_IMMEDIATE,
    TASK_IO,
    TASK_MESSAGE,  // from a MessagePort; delivered in the poll phase
    TASK_SOCKET,   // of a socket or a server: its call is the event, and its line the cause's
    TASK_SHUTDOWN, // the completion of socket.end(), in the pending phase
    TASK_WORKER,   // an event of a Worker, other than a message: its call is the event
    TASK_OUTPUT,   // what a worker has written, which the main thread prints
    TASK_CLOSE,
    TASK_REJECTION, // the event unhandledRejection or rejectionHandled
    TASK_BEFORE_EXIT,
    TASK_EXIT,
    TASK_KINDS
} TaskKind;

static inline bool is_microtask(TaskKind kind) {
    return kind == TASK_TICK || kind == TASK_JOB;
}

/* Ticks and jobs carry the phase of the callback that they follow. */
typedef enum {
    PHASE_MAIN,
    PHASE_TIMERS,
    PHASE_POLL,
    PHASE_CHECK,
    PHASE_CLOSE,
    PHASE_EXIT,
    PHASE_PENDING, // before the poll phase, and again after it
    PHASES
} Phase;

enum { NO_STEP = -1 };

/* One callback. Each beat of an interval is a task of its own. Tasks are in the order in which they
 * were queued. */
typedef struct {
    TaskKind kind;
    int thread;            // that runs it: 0 for the main one, or a worker's threadId
    const char *call;      // Node's name for what queued it, such as "setTimeout"; interned
    int line;              // the source line of that call; 0 if unknown
    int queued_in;         // NO_STEP for the main script and the exit events
    int ran_in;            // NO_STEP if it never ran
    int left_in;           // ran_in, or the step that cleared it, or NO_STEP
    int delay_ms;          // timers: the delay after Node's coercion
    int queued_ms;         // the ideal clock when it was queued
    int trips;             // I/O: trips to the thread pool
    int threads;           // I/O: how many the pool has; 0 if that is not known
    int least_ms, most_ms; // I/O: how long it holds one, unless it is quick
    // Where a long run has a gap:
    bool queued_unseen; // it was queued in the gap after step queued_in
    bool left_unseen;   // it ran or was cleared in the gap before step left_in
} TraceTask;

static inline bool task_waits_after(const TraceTask *task, int step) {
    return task->queued_in != NO_STEP && task->queued_in + task->queued_unseen <= step &&
           (task->left_in == NO_STEP || task->left_in > step);
}

/* Of a timer, by the ideal clock. */
static inline gint64 task_due_ms(const TraceTask *task) {
    return (gint64)task->queued_ms + task->delay_ms;
}

/* `task` may be NULL. */
static inline CallSite task_call_site(const TraceTask *task) {
    return task ? (CallSite){task->call, task->line, task->kind == TASK_TIMER ? task->delay_ms : 0}
                : (CallSite){0};
}

typedef struct {
    int task;
    int thread; // its task's. Turns are that thread's own
    Phase phase;
    int turn;       // of the loop: timers, poll, check, close. 0 is the main script
    int clock_ms;   // the ideal clock when it began
    int first_line; // it printed line_count of the order's lines, from this index on
    int line_count; //
    int skipped;    // silent steps left out just before this one, in a long run
    bool threw;     // an exception left the callback
    Race race;      // if timing or I/O decided that this came now
} TraceStep;

typedef struct {
    GArray *tasks;       // of TraceTask
    GArray *steps;       // of TraceStep
    GArray *print_lines; // of int: for each of the order's lines, the source line that printed it
    bool truncated;      // the run goes on past the last step; print_lines may end early too
} Trace;

Trace *trace_new(void);
void trace_free(Trace *trace);

static inline TraceTask *trace_task(const Trace *trace, int index) {
    return &g_array_index(trace->tasks, TraceTask, index);
}

static inline TraceStep *trace_step(const Trace *trace, int index) {
    return &g_array_index(trace->steps, TraceStep, index);
}

/* Whether it passes between the main thread and a worker. */
static inline bool task_crosses_threads(const Trace *trace, const TraceTask *task) {
    return task->kind == TASK_WORKER || task->kind == TASK_OUTPUT ||
           (task->kind == TASK_MESSAGE && task->queued_in != NO_STEP && !task->queued_unseen &&
            trace_step(trace, task->queued_in)->thread != task->thread);
}

/* Short names, as in JSON: "tick", "timer"; "poll", "check". */
const char *task_kind_name(TaskKind kind);
const char *phase_name(Phase phase);

/* The caller owns the result of each. Reading gives NULL unless every index is in range. */
cJSON *trace_to_json(const Trace *trace);
Trace *trace_from_json(const cJSON *json, int line_count);
