/* Node's scheduling, as a language's front end sees it. The front end turns the program's calls
 * into these, and schedules nothing itself. Read heap.h first.
 *
 * Any call may be a point to which the search returns, more than once. Under a wrong rule, a call
 * that queues a callback may run it before returning. */
#pragma once

#include "key/order.h"
#include "key/versions.h"
#include "machine/heap.h"
#include "machine/refusal.h"

#include <stdint.h>

typedef struct Runtime Runtime;

/* THREW: an exception left the callback and an uncaughtException listener took it. Without a
 * listener the front end calls runtime_crash() instead. */
typedef enum { RETURNED, THREW } Outcome;

/* Each call that takes a Callback owns it, and calls `release`, unless that is NULL, exactly once:
 * after the last run, or when it is cancelled. */
typedef struct {
    Outcome (*run)(void *data);
    void (*release)(void *data);
    void *data;
} Callback;

static inline void callback_release(Callback callback) {
    if (callback.release) {
        callback.release(callback.data);
    }
}

/* What a wrong rule has a front end change in the program's text. */
typedef enum {
    AS_WRITTEN,
    DEFER_EXECUTORS,
    DEFER_ASYNC_BODIES,
    AWAIT_NEW_PROMISES,
    BLOCK_AT_AWAIT,
} Rewriting;

/* What a fingerprint needs of a front end that keeps more in the heap than the program's state.
 * See machine/fingerprint.h. */
typedef struct {
    void (*begin)(void *data); // just after the base is made
    void (*skip)(void *data);  // names what the next fingerprint leaves out
    void (*collect_garbage)(void *data);
} ProgramMemory;

/* A time that depends on the machine. */
typedef struct {
    int least_ms, most_ms;
} Duration;

enum { DEFAULT_POOL_SIZE = 4, MAX_POOL_SIZE = 1024 }; // libuv's

/* A loaded program. Every function gets `data`. The Node version is not known while loading. */
typedef struct {
    void *data;
    bool is_module;
    Outcome (*run_main)(void *data);
    Outcome (*emit_before_exit)(void *data);
    /* Calls the exit listeners. It may change the exit code first, as an unsettled await does.
     * After a crash it ignores what they throw. */
    Outcome (*emit_exit)(void *data);
    /* The source line that is calling the runtime now, or 0. Asked only for traces and refusals. */
    int (*current_line)(void *data);
    /* The number in UV_THREADPOOL_SIZE, or DEFAULT_POOL_SIZE. It may be NULL. */
    int (*pool_size)(void *data);
    /* An engine's own job queue. All three are NULL if the program uses the runtime's. */
    void (*queue_job)(void *data, Callback job);
    bool (*has_job)(void *data);
    void (*run_job)(void *data);
    /* Called before run_main. Fails if there is nothing to change; NULL if there never is. */
    bool (*rewrite)(void *data, Rewriting rewriting);
    const ProgramMemory *memory; // or NULL
    /* Of a worker, as it takes over from the main thread and as it gives way. It may be NULL. */
    void (*swap_memory)(void *data);
} Program;

/* The front end calls this once, when it has loaded the program. */
void runtime_set_program(Runtime *runtime, Program program);
bool runtime_is_module(const Runtime *runtime);
const NodeVersion *runtime_node_version(const Runtime *runtime);

/* The two queues. `call` is Node's name for what queues the job, and is static. */
void runtime_next_tick(Runtime *runtime, Callback callback);
void runtime_queue_job(Runtime *runtime, const char *call, Callback callback);

/* Whether this run is being traced. Tracing must not change what the program does. */
bool runtime_is_tracing(const Runtime *runtime);
/* From inside a job, says where it came from: "then" or "await", and that call's line. A job that
 * the engine queued itself is otherwise put at the first line that it prints. */
void runtime_label_job(Runtime *runtime, const char *call, int line);

/* True under the wrong rule by which `emit` queues each listener as a tick. */
bool runtime_defers_listeners(const Runtime *runtime);
/* True under the one by which each close event waits for the close phase, until that phase. */
bool runtime_postpones_close(const Runtime *runtime);

typedef struct {
    bool (*holds)(void *data);
    void *data;
} Condition;
/* For a wrong rule alone: runs ticks, jobs and then the loop, from inside a callback, until the
 * condition holds. Refuses if it never can. */
void runtime_block_until(Runtime *runtime, Condition condition);

/* Standard output. This never makes a choice, so libc may call it. */
void runtime_write(Runtime *runtime, const char *bytes, size_t size);
/* The same for standard error, which is no part of an order. */
void runtime_write_error(Runtime *runtime, const char *bytes, size_t size);

/* Declared work: holds the thread for `ms`, or for any time from `least_ms` to `most_ms`. */
void runtime_work(Runtime *runtime, int64_t ms);
void runtime_work_between(Runtime *runtime, int64_t least_ms, int64_t most_ms);

typedef enum {
    EFFORT_STEP,       // a call or a branch
    EFFORT_BARE_TURN,  // of a loop that does nothing but count
    EFFORT_ALLOCATION, // a block of memory,
    EFFORT_BYTE,       // and each byte of it
    EFFORT_ELEMENT,    // that a built-in function looks at or moves
    EFFORT_MICROTASK,
} Effort;
/* The program's own code has done so much, which takes an uncertain time. This only adds up, so an
 * allocator may call it. Tracing must not change the counts. */
void runtime_count(Runtime *runtime, Effort effort, int64_t count);

/* A loop that does nothing but wait, and perhaps count, is about to read the date. Returns how many
 * of its turns are left out. */
int runtime_spin(Runtime *runtime, bool counts);
/* Date.now(), and the milliseconds since the program began. Each is a reading of the date. */
int64_t runtime_date_now(Runtime *runtime);
int64_t runtime_uptime_ms(Runtime *runtime);

int runtime_exit_code(const Runtime *runtime);
bool runtime_has_exit_code(const Runtime *runtime); // false while process.exitCode is undefined
void runtime_set_exit_code(Runtime *runtime, int code);
void runtime_unset_exit_code(Runtime *runtime);

/* What began the exit event. */
typedef enum { NOT_EXITING, EXIT_RAN_DRY, EXIT_CALLED, EXIT_CRASHED } ExitCause;
ExitCause runtime_exit_cause(const Runtime *runtime);

/* An uncaughtException listener has taken an error, whether thrown or rejected. Node then queues an
 * immediate that does nothing, which keeps the loop alive for another turn. */
void runtime_survive_error(Runtime *runtime);

/* These end the run by a long jump. The first two emit the exit event unless it has begun, and
 * end with the exit code as its listeners leave it. `what` is "file:line: what was thrown". */
G_GNUC_NORETURN void runtime_exit(Runtime *runtime);
G_GNUC_NORETURN void runtime_crash(Runtime *runtime, const char *what);
/* For an uncaughtException listener that throws. */
G_GNUC_NORETURN void runtime_abort(Runtime *runtime, const char *what);
