/* What passes between the main thread and a worker, and when. docs/workers.md has the rules.
 *
 * Trying every way to interleave two threads would be hopeless, and nearly all come to the same. So
 * a worker runs ahead, for as long as nothing that the main thread may yet do could change its
 * course. What it sends waits in its outbox, in order, each with the period in which it can arrive.
 * The choices are all the main thread's: what has arrived when it looks at a handle; and, where it
 * matters, whether a worker takes its next step before that, or before mail for it is sent. */
#pragma once

#include "loop/clock.h"
#include "loop/handle.h"

/* Runs a new worker's first steps. */
void mail_start(Runtime *worker);

/* To a handle of another thread, whose `receive` gets the tasks. It empties `tasks`. A worker's
 * call makes no choice. */
void mail_send(Handle *to, GQueue *tasks);
/* On the main thread: as if the worker had sent this before all else. Fails if it is too late. */
bool mail_send_first(Handle *to, GQueue *tasks);

/* A handle has nothing waiting: lets mail for it arrive, if any may. */
void mail_look(Handle *handle);

typedef enum {
    STOP_TOO_LATE, // it has ended by itself
    STOP_RUNNING,
    STOP_UNBORN, // it had not begun
} Stopping;
/* Ends a worker at any point that it may have reached. */
Stopping mail_stop(Runtime *worker);

/* The rest is for the loop. */

void mail_begin_turn(Runtime *runtime);
/* In place of a wait for `timer`, which may be NULL, or for the pool. Says if mail has ended it. */
bool mail_wait(Runtime *runtime, const Moment *timer);
/* Calls `deliver` on the handle for the end of each worker that has ended, and then drains. */
void mail_deliver_ends(Runtime *runtime);
void mail_send_end(Runtime *worker);
