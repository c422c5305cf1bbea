/* Timeouts and intervals. */
#pragma once

#include "loop/task.h"

typedef struct Timer Timer;

/* The caller owns a Timer, and keeps it in the run's heap while the runtime holds its callback.
 * It may read the first four fields. */
struct Timer {
    int delay_ms;
    bool repeats, has_ref, cleared;

    bool running;
    Task task;
    struct TimerList *list; // NULL unless armed
    struct Reading *start;
};

/* `delay` is coerced as Node does: outside 1 to 2^31 - 1 it is 1, and a fraction is cut off. */
void timer_start(Runtime *runtime, Timer *timer, Callback callback, double delay, bool repeats);
/* One that is the system's, not the program's: it has no ref, and no trace shows it. */
void timer_start_hidden(Runtime *runtime, Timer *timer, Callback callback, int delay_ms);
/* Starts the delay again, also after the timer has fired, with `callback` in place of the old. */
void timer_refresh(Runtime *runtime, Timer *timer, Callback callback);
void timer_clear(Runtime *runtime, Timer *timer);
void timer_set_ref(Runtime *runtime, Timer *timer, bool has_ref);
