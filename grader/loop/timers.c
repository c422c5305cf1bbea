#include "loop/timers.h"

#include "loop/loop.h"
#include "loop/state.h"
#include "machine/hash.h"

/* Takes over `start`. A list that exists already keeps its expiry. */
static void arm(Runtime *runtime, Timer *timer, Reading *start) {
    Timers *timers = &runtime->timers;
    TimerList *list = timer_lists_find(timers, timer->delay_ms);
    bool is_new = !list;
    timer->list = is_new ? timer_lists_add(timers, timer->delay_ms) : list;
    timer->start = start;
    g_queue_push_tail_link(&timer->list->timers, &timer->task.link);
    timers->armed++;
    timers->with_ref += timer->has_ref;
    runtime->run->tally.turn_bound++; // the loop may wake for its list before it is due
    if (is_new) {
        timer_lists_enqueue(runtime, timer->list, start);
    }
}

static void disarm(Runtime *runtime, Timer *timer) {
    g_queue_unlink(&timer->list->timers, &timer->task.link);
    timer->list = NULL;
    reading_drop(runtime, g_steal_pointer(&timer->start));
    runtime->timers.armed--;
    runtime->timers.with_ref -= timer->has_ref;
}

static TaskOrigin origin_of(const Timer *timer) {
    return (TaskOrigin){.kind = TASK_TIMER,
                        .call = timer->repeats ? "setInterval" : "setTimeout",
                        .delay_ms = timer->delay_ms,
                        .repeats = timer->repeats};
}

void timer_start(Runtime *runtime, Timer *timer, Callback callback, double delay, bool repeats) {
    int delay_ms = delay >= 1 && delay <= INT32_MAX ? (int)delay : 1;
    if (runtime->run->rule->adjust_delay) {
        delay_ms = runtime->run->rule->adjust_delay(runtime, delay_ms);
    }
    *timer = (Timer){.delay_ms = delay_ms, .repeats = repeats, .has_ref = true};
    TaskOrigin origin = origin_of(timer);
    origin.no_delay = !(delay >= 1);
    if (!wrong_rule_takes(runtime, callback, origin)) {
        Reading *start = clock_read_for_timer(runtime);
        task_init(runtime, &timer->task, timer, callback, origin);
        arm(runtime, timer, start);
    }
}

void timer_start_hidden(Runtime *runtime, Timer *timer, Callback callback, int delay_ms) {
    *timer = (Timer){.delay_ms = delay_ms};
    Reading *start = clock_read_for_timer(runtime);
    task_init(runtime, &timer->task, timer, callback, (TaskOrigin){.kind = TASK_TIMER});
    arm(runtime, timer, start);
}

void timer_refresh(Runtime *runtime, Timer *timer, Callback callback) {
    if (timer->cleared) {
        callback_release(callback);
        return;
    }
    Task old = timer->task;
    bool was_armed = timer->list;
    if (was_armed) {
        disarm(runtime, timer);
    }
    Reading *start = clock_read_for_timer(runtime);
    task_init(runtime, &timer->task, timer, callback, origin_of(timer));
    arm(runtime, timer, start);
    if (was_armed) {
        task_cancel(runtime, &old);
    }
}

/* A list that the timers phase is working through is out of the queue, and the phase frees it. */
static void drop_if_empty(Runtime *runtime, int delay_ms) {
    TimerList *list = timer_lists_find(&runtime->timers, delay_ms);
    if (list && list->timers.length == 0) {
        timer_lists_retire(&runtime->timers, list);
        if (list->keyed_at) {
            timer_lists_dequeue(runtime, list);
            heap_free(list);
        }
    }
}

void timer_clear(Runtime *runtime, Timer *timer) {
    bool was_armed = timer->list;
    bool was_live = !timer->cleared && (was_armed || timer->running);
    timer->cleared = true;
    if (runtime->timers.picked == timer) {
        runtime->timers.picked = NULL;
    }
    if (was_armed) {
        disarm(runtime, timer);
    }
    if (was_live && timer->has_ref) { // Node leaves the list of one without a ref where it is
        drop_if_empty(runtime, timer->delay_ms);
    }
    if (was_armed) {
        task_cancel(runtime, &timer->task);
    }
}

void timer_set_ref(Runtime *runtime, Timer *timer, bool has_ref) {
    if (timer->list) {
        runtime->timers.with_ref += has_ref - timer->has_ref;
    }
    timer->has_ref = has_ref;
}

static Moment expiry_of(const Timer *timer) {
    return (Moment){timer->start, timer->delay_ms};
}

/* An interval counts from the start of its callback, even if the callback refreshed it. */
static void repeat(Runtime *runtime, Timer *timer, const Task *fired, Reading *start) {
    if (timer->list) {
        disarm(runtime, timer);
        callback_release(fired->callback);
    } else {
        task_init(runtime, &timer->task, timer, fired->callback, origin_of(timer));
        tracer_note_repeat(runtime, timer->task.traced, fired->traced);
    }
    arm(runtime, timer, start);
}

static Outcome fire(Runtime *runtime, Timer *timer) {
    if (runtime->timers.picked == timer) {
        runtime->timers.picked = NULL;
    }
    clock_note_fired(runtime, expiry_of(timer));
    disarm(runtime, timer);
    Task task = timer->task;
    Reading *start = timer->repeats ? clock_read_for_timer(runtime) : NULL;

    timer->running = true;
    runtime->timers.running++;
    Outcome outcome = task_run(runtime, &task);
    runtime->timers.running--;
    timer->running = false;

    if (start && !timer->cleared) {
        repeat(runtime, timer, &task, start);
        return outcome;
    }
    if (start) {
        reading_drop(runtime, start);
    }
    callback_release(task.callback);
    return outcome;
}

static bool is_due(Runtime *runtime, const TimerList *list, Moment expiry, const Reading *now,
                   Place place) {
    int races = runtime->run->tally.races;
    bool due = runtime->run->world->not_after(runtime, expiry, (Moment){now, 0},
                                              hash_add(place, runtime->in_first_pass));
    if (runtime->run->tally.races > races) {
        tracer_note_nearly_due(runtime, list, due);
    }
    return due;
}

/* Node picks the next timer before it drains, and after a throw starts over with no drain. */
static void run_list(Runtime *runtime, TimerList *list, const Reading *now) {
    Timers *timers = &runtime->timers;
    bool drains = false;
    while (list->timers.length > 0) {
        Timer *timer = g_queue_peek_head(&list->timers);
        if (!is_due(runtime, list, expiry_of(timer), now, HASH(list->delay_ms, drains))) {
            timer_lists_enqueue(runtime, list, timer->start);
            return;
        }
        timers->picked = timer;
        if (drains && drain_between(runtime) == THREW) {
            drains = false;
        } else if (timers->picked) {
            drains = fire(runtime, timer) == RETURNED;
        }
    }
    timer_lists_retire(timers, list);
    heap_free(list);
}

static TimerList *next_due_list(Runtime *runtime, const Reading *now, Place place) {
    if (runtime->run->world->any_due_list) {
        return runtime->run->world->any_due_list(runtime, now, place);
    }
    TimerList *list = timer_lists_soonest(&runtime->timers);
    return list && is_due(runtime, list, timer_list_expiry(list), now, place) ? list : NULL;
}

/* The clock is read once, so a timer that is set or falls due meanwhile waits for the next turn. */
void timers_run_due(Runtime *runtime) {
    if (runtime->timers.queued == 0) {
        return;
    }
    Reading *now = clock_read_for_pass(runtime);
    bool drains = false;
    TimerList *list = NULL;
    while ((list = next_due_list(runtime, now, HASH(0, drains)))) {
        timer_lists_dequeue(runtime, list);
        if (drains) {
            drain_between(runtime);
        }
        drains = true;
        run_list(runtime, list, now);
    }
    reading_drop(runtime, now);
    if (drains) {
        drain(runtime);
    }
}

void timers_run_shortest(Runtime *runtime, void (*after_each)(Runtime *runtime, Outcome outcome)) {
    TimerList *list = timer_lists_find(&runtime->timers, 1);
    for (guint left = list ? list->timers.length : 0; left > 0; left--) {
        list = timer_lists_find(&runtime->timers, 1);
        if (list && list->timers.length > 0) {
            Outcome outcome = fire(runtime, g_queue_peek_head(&list->timers));
            if (after_each) {
                after_each(runtime, outcome);
            }
        }
    }
}
