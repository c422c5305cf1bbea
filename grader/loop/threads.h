/* The threads of a run: the main one and its workers, each with a loop and a clock of its own.
 *
 * One runs at a time. A worker runs in steps, which the main thread orders: mail.h says when. They
 * take turns on the one C stack, and a thread that waits keeps its copy in the run's heap. */
#pragma once

#include "loop/clock.h"
#include "loop/handle.h"
#include "machine/stack.h"

/* A worker's step ends wherever it could next hear from the main thread. */
typedef enum {
    THREAD_RUNNING,
    THREAD_AT_TURN,   // before a poll phase that need not wait
    THREAD_AT_WAIT,   // before one that must
    THREAD_AT_HANDLE, // about to look at `looks_at`
    THREAD_ENDED,
    THREAD_GONE, // and the main thread knows
} ThreadState;

/* Whoever has started a worker. These run on the worker. */
typedef struct {
    /* As runtime_write(), it makes no choice. */
    void (*print)(void *data, bool is_error, const char *bytes, size_t size);
    void (*end)(void *data); // after its exit event
    void *data;
} ThreadOwner;

/* A Runtime's part in this. */
typedef struct {
    GList link;
    int number;       // 0 for the main thread
    SavedStack stack; // while another runs; it has no bytes before the thread begins
    ThreadState state;
    Handle *looks_at;

    Handle *woken_by; // the main thread alone: mail for this has ended its wait

    // A worker alone.
    ThreadOwner owner;
    Handle *end;          // the main thread's, by which that hears of its end
    GQueue outbox;        // what it has sent, and has not arrived
    Period birth;         // when it begins
    Period heard;         // when the mail came that it has yet to read
    bool was_polled;      // the main thread has looked for its mail,
    bool has_shown;       // and some has arrived
    bool is_hard_to_stop; // it has made a long call of Node's own
    bool has_own_file;    // so its line numbers are not those of the exercise
} Thread;

/* What workers could share with the main thread, apart from mail. */
typedef enum { SHARED_FILES, SHARED_POOL, SHARED_THINGS } Shared;

typedef struct {
    GQueue all; // of Runtime; the main thread is the first
    Runtime *current;
    int started, working; // workers; and those that are not gone
    GQueue ends;          // that have arrived together
    struct {
        bool by_worker, disturbed;
    } uses[SHARED_THINGS];
    char *stack_base;
    sigjmp_buf *start; // where each thread begins
} Threads;

#define FOR_EACH_WORKER(worker, runtime)                                                   \
    for (Runtime * (worker) = thread_at((runtime)->run->threads.all.head->next); (worker); \
         (worker) = thread_at((worker)->thread.link.next))

static inline Runtime *thread_at(const GList *link) {
    return link ? link->data : NULL;
}

/* A new worker, which the run owns. Give it a Program, and then call mail_start(). */
Runtime *thread_new(Runtime *parent, ThreadOwner owner, Handle *end);

/* On the main thread: runs a worker's next step. */
void thread_step(Runtime *worker);
/* On a worker: ends its step. */
void thread_pause(Runtime *worker, ThreadState state);

/* Only mail orders threads. So this refuses a run in which a worker uses something that any thread
 * disturbs, as a write does a file, and a long job the pool. */
void threads_note_use(Runtime *runtime, Shared thing, bool disturbs);

/* The rest is for the loop. */

G_GNUC_NORETURN void threads_run(Runtime *main_thread);
/* The end of the main thread is that of the run. */
G_GNUC_NORETURN void thread_end(Runtime *runtime);
