/* A run's whole state, for the runtime's own files and for the worlds. It is in the run's heap. */
#pragma once

#include "loop/drain.h"
#include "loop/handle.h"
#include "loop/pool.h"
#include "loop/run.h"
#include "loop/tally.h"
#include "loop/threads.h"
#include "loop/timer_lists.h"
#include "loop/tracer.h"

#include <setjmp.h>

typedef struct {
    char *text;
    size_t size;
    int lines;
    int last_callback; // the one that printed last
} Output;

/* What the threads of a run share. */
typedef struct {
    // Its conditions.
    const World *world;
    const NodeVersion *version;
    const WrongRule *rule; // never NULL: one that changes nothing stands for Node's own rules
    Tracer *tracer;        // or NULL
    int lag_ms;
    int callback_limit;
    bool skewed, never_ends, slow_io;
    Chance chance;
    Pace pace;

    struct Disk *disk;
    int pool_size; // 0 until the pool is first used
    struct Loopback *loopback;

    // How far it has come.
    Output output;
    uint32_t random_numbers;
    Threads threads;
    Tally tally;
    sigjmp_buf *escape;
    RunStatus status;
} Run;

/* One thread of Node: a program, its loop and its clock. */
struct Runtime {
    Run *run;
    Thread thread;
    Program program;
    void *world_data; // what the world knows of this thread

    // What waits.
    GQueue ticks, jobs;
    GQueue rejections, late_handlers;
    Timers timers;
    GQueue immediates, immediate_batch;
    int immediates_with_ref;
    GQueue requests;
    PoolJobs pool_jobs;
    Handles handles;

    // How far it has come.
    Clock clock;
    Phase phase;
    int turn;
    bool has_begun; // its script
    bool in_first_pass;
    bool survived_error; // so ticks and jobs may be stranded

    // For wrong rules alone.
    int last_io_turn;
    int64_t timer_starts_seen;
    bool job_came_first, in_early_job;
    Condition blocker; // of the innermost runtime_block_until

    // How it ends.
    Ending ending;
    int exit_code;
    const char *crash;
    bool has_exit_code;
    ExitCause exit_cause;
};

static inline void runtime_rest(Runtime *runtime, Rest rest) {
    if (runtime->run->world->rest) {
        runtime->run->world->rest(runtime, rest);
    }
}

static inline bool runtime_is_main(const Runtime *runtime) {
    return runtime->thread.number == 0;
}

static inline Runtime *runtime_main(const Runtime *runtime) {
    return runtime->run->threads.all.head->data;
}
