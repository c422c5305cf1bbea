#include "explain/misconceptions.h"

#include "base/translate.h"

enum {
    TICKS = 1 << TASK_TICK,
    JOBS = 1 << TASK_JOB,
    TIMERS = 1 << TASK_TIMER,
    IMMEDIATES = 1 << TASK_IMMEDIATE,
    IO = 1 << TASK_IO,
};

/* A belief about one situation says more of a student than one that fits many answers by chance, so
 * it comes first. */
static const Misconception MISCONCEPTIONS[] = {
    {.id = "esm-like-commonjs",
     .belief = N_("An ES module orders its callbacks as a CommonJS script does."),
     .correction =
         N_("A module's top level runs as a promise job, so its jobs come before its ticks."),
     .between = {TICKS, JOBS}},
    {.id = "timeout-first-in-io",
     .belief = N_("Inside an I/O callback, a zero timeout beats an immediate."),
     .correction = N_("The check phase comes right after the poll phase, so the immediate wins."),
     .between = {TIMERS, IMMEDIATES}},
    {.id = "io-before-immediate",
     .belief = N_("Poll comes before check, so I/O always beats the first immediate."),
     .correction = N_("The poll phase delivers only what has finished, and that can take several "
                      "turns of the loop."),
     .between = {IO, IMMEDIATES},
     .picks_a_side = true},
    {.id = "never-waits-for-thread",
     .belief = N_("Asynchronous work never waits for a thread."),
     .correction = N_("File calls, hashes and compression share the threads of one pool, usually "
                      "four. While all are taken, further calls wait in its queue."),
     .between = {IO, IO}},
    {.id = "close-in-close-phase",
     .belief = N_("Every close event comes in the close phase."),
     .correction = N_("Only that of a socket or a port does. A server, a stream or a response "
                      "reports that it has closed on a tick.")},
    {.id = "worker-starts-at-once",
     .belief = N_("A new worker runs its script, and prints, before the next line of its parent."),
     .correction = N_("It starts on another thread, and its output waits for the event loop of the "
                      "main thread.")},
    {.id = "emit-async",
     .belief = N_("emit schedules its listeners for later."),
     .correction =
         N_("emit calls the listeners, in the order in which they were added, before it returns.")},
    {.id = "executor-async",
     .belief = N_("The function given to new Promise runs later."),
     .correction =
         N_("The constructor calls it at once; only what then and await hand on has to wait.")},
    {.id = "async-body-deferred",
     .belief = N_("Calling an async function only schedules it."),
     .correction = N_("Its body runs at once, up to its first await.")},
    {.id = "await-blocks-caller",
     .belief = N_("An await holds up everything, even the caller, until its value is there."),
     .correction = N_(
         "Only that function pauses, and it does so even for a plain value. The caller goes on.")},
    {.id = "await-three-jobs",
     .belief = N_("Awaiting a promise takes three jobs."),
     .correction = N_("Since Node 12, awaiting a promise that is fulfilled takes one job.")},
    {.id = "timeout-always-first",
     .belief = N_("A zero timeout always beats an immediate."),
     .correction = N_("From the main script or an immediate they race, and either can come first."),
     .between = {TIMERS, IMMEDIATES},
     .picks_a_side = true},
    {.id = "immediate-always-first",
     .belief = N_("An immediate always beats a zero timeout."),
     .correction = N_(
         "The immediate is sure to win only from a timer or an I/O callback; elsewhere they race."),
     .between = {TIMERS, IMMEDIATES},
     .picks_a_side = true},
    {.id = "tick-preempts-jobs",
     .belief = N_("A tick that a promise job queues runs before the other jobs."),
     .correction = N_("Once begun, the promise queue is emptied before Node looks at ticks again."),
     .between = {TICKS, JOBS}},
    {.id = "jobs-after-each-tick",
     .belief = N_("Promise jobs run after every single tick."),
     .correction = N_("Once begun, the nextTick queue is emptied before any promise job runs."),
     .between = {TICKS, JOBS}},
    {.id = "drain-between-phases",
     .belief = N_("Ticks and promise jobs run only between the phases of the loop."),
     .correction = N_("Since Node 11 they run after each timer and each immediate."),
     .between = {TICKS | JOBS, TIMERS | IMMEDIATES | IO}},
    {.id = "promise-before-tick",
     .belief = N_("Promise jobs go ahead of ticks."),
     .correction = N_("After a script or a callback, Node empties the nextTick queue first."),
     .between = {TICKS, JOBS}},
    {.id = "first-written-wins",
     .belief = N_("Of ticks and promise jobs, the kind that is queued first goes first."),
     .correction = N_("The order of queueing counts only within one queue; the nextTick queue is "
                      "emptied first."),
     .between = {TICKS, JOBS}},
    {.id = "shared-microtask-fifo",
     .belief = N_("Ticks and promise jobs wait in one queue."),
     .correction = N_("They wait in two queues, and each is emptied whole in its turn."),
     .between = {TICKS, JOBS}},
    {.id = "timers-in-creation-order",
     .belief = N_("Timers fire in the order in which they are set."),
     .correction =
         N_("The timer that falls due first fires first; only equal delays keep their order.")},
    {.id = "timeout-before-microtasks",
     .belief = N_("A zero timeout goes ahead of ticks and promise jobs."),
     .correction =
         N_("Node empties the nextTick queue and the promise queue before any timer fires."),
     .between = {TIMERS, TICKS | JOBS}},
    {.id = "immediate-before-ticks",
     .belief = N_("An immediate comes sooner than a tick."),
     .correction = N_("Despite the names, ticks and promise jobs run before any immediate."),
     .between = {IMMEDIATES, TICKS | JOBS}},
    {.id = "timeout-zero-sync",
     .belief = N_("setTimeout with a delay of 0 calls its callback at once."),
     .correction = N_("A delay of 0 counts as 1 ms, and the callback waits for a timers phase.")},
    {.id = "immediate-sync",
     .belief = N_("setImmediate calls its callback at once."),
     .correction = N_("An immediate waits for the check phase of the loop.")},
    {.id = "source-order",
     .belief = N_("Callbacks run at the place where they are written."),
     .correction = N_("The running code always finishes before a scheduled callback starts.")},
};

const Misconception *misconception_named(const char *id) {
    for (size_t i = 0; i < G_N_ELEMENTS(MISCONCEPTIONS); i++) {
        if (g_strcmp0(MISCONCEPTIONS[i].id, id) == 0) {
            return &MISCONCEPTIONS[i];
        }
    }
    return NULL;
}

const char *misconception_belief(const char *id) {
    return translate(misconception_named(id)->belief);
}

const char *misconception_correction(const char *id) {
    return translate(misconception_named(id)->correction);
}

/* Two callbacks wait together if the one is still there when the other is queued. */
static void add_grounds(Grounds *grounds, const Trace *trace) {
    int waits_until[TASK_KINDS] = {0}; // the step in which the last so far leaves
    for (int i = 0; i < (int)trace->tasks->len; i++) {
        const TraceTask *task = trace_task(trace, i);
        bool is_nodes_own = task->kind == TASK_TICK && task->line == 0; // as inside a stream
        if (task->queued_in == NO_STEP || is_nodes_own) {
            continue;
        }
        for (TaskKind kind = 0; kind < TASK_KINDS; kind++) {
            if (waits_until[kind] > task->queued_in) {
                grounds->beside[kind] |= 1U << task->kind;
                grounds->beside[task->kind] |= 1U << kind;
            }
        }
        // One that is cleared was still there for part of that step.
        int leaves =
            task->left_in == NO_STEP ? G_MAXINT : task->left_in + (task->ran_in == NO_STEP);
        waits_until[task->kind] = MAX(waits_until[task->kind], leaves);
    }
}

Grounds grounds_of(const Key *key) {
    Grounds grounds = {0};
    bool has_trace = false;
    for (guint i = 0; i < key->orders->len; i++) {
        const Order *order = key->orders->pdata[i];
        if (order->trace) {
            add_grounds(&grounds, order->trace);
            has_trace = true;
        }
    }
    for (TaskKind kind = 0; !has_trace && kind < TASK_KINDS; kind++) {
        grounds.beside[kind] = G_MAXUINT;
    }
    return grounds;
}

const Misconception *grounded_misconception(const Grounds *grounds, const char *id) {
    const Misconception *misconception = misconception_named(id);
    if (!misconception) {
        return NULL;
    }
    const guint *between = misconception->between;
    bool is_allowed = between[0] == 0;
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++) {
        is_allowed |= (between[0] & 1U << kind) && (between[1] & grounds->beside[kind]);
    }
    return is_allowed ? misconception : NULL;
}
