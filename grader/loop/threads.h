/* The threads of a run, each with a loop of its own. One runs at a time, in steps: a step ends
 * where the thread could affect another or be affected, and the world chooses who takes the next.
 * They take turns on the one C stack, and a thread that waits keeps its copy in the run's heap.
 *
 * Their clocks are not compared, so only causes order what different threads do. */
#pragma once

#include "loop/runtime.h"
#include "machine/stack.h"

/* A Runtime's part in this. */
typedef struct {
    GList link;
    SavedStack stack; // while another runs; it has no bytes before the thread begins
    Callback on_end;
    bool asleep;
} Thread;

typedef struct {
    GQueue living; // of Runtime; the main thread is the first
    Runtime *current;
    int started; // beside the main one
    char *stack_base;
    sigjmp_buf *start; // where each thread begins
} Threads;

/* A new thread, which begins at some later step. Give it a Program, and handles if it needs any,
 * before the caller next yields. It keeps no other thread alive. `on_end` runs on it, after its
 * exit event, and must not call the program. The run owns it. */
Runtime *thread_start(Runtime *parent, Callback on_end);

/* Ends a step. Call it before reading or changing anything that another thread can reach. */
void threads_yield(Runtime *runtime);

/* The rest is for the loop. */

G_GNUC_NORETURN void threads_run(Runtime *main_thread);
/* Returns when another thread has given one of this one's handles something to do. If none ever
 * can, the run never ends. */
void thread_sleep(Runtime *runtime);
/* The end of the main thread is that of the run. */
G_GNUC_NORETURN void thread_end(Runtime *runtime);
