#include "loop/outbox.h"

#include "loop/loop.h"

Parcel *parcel_new(Handle *to, GQueue *tasks, Period period) {
    Parcel *parcel = heap_new(Parcel);
    parcel->link.data = parcel;
    parcel->to = to;
    parcel->period = period;
    if (tasks) {
        parcel->tasks = *tasks;
        g_queue_init(tasks);
    }
    return parcel;
}

Parcel *outbox_first_for(const Handle *handle) {
    FOR_EACH_PARCEL(parcel, handle->peer) {
        if (parcel->to == handle) {
            return parcel;
        }
    }
    return NULL;
}

void outbox_arrive(Parcel *parcel) {
    Runtime *runtime = parcel->to->runtime;
    Runtime *worker = parcel->to->peer;
    worker->thread.has_shown = true;
    clock_note_heard(runtime, parcel->period);
    for (bool is_last = false; !is_last;) {
        Parcel *first = g_queue_pop_head_link(&worker->thread.outbox)->data;
        is_last = first == parcel;
        tally_note(&runtime->run->tally, first->to->serial);
        first->to->kind->receive(first->to, &first->tasks);
        heap_free(first);
    }
}

bool period_is_over(const Runtime *runtime, Period period) {
    return period.latest_ms + runtime->run->lag_ms < clock_now(runtime).earliest_ms;
}

int64_t reach_ms(const Runtime *runtime) {
    return clock_now(runtime).latest_ms + runtime->run->lag_ms;
}

int listening_handles(const Runtime *runtime) {
    int count = 0;
    for (const GList *link = runtime->handles.all.head; link; link = link->next) {
        count += handle_listens(link->data);
    }
    return count;
}

static bool has_to_wait(const Runtime *worker) {
    return worker->thread.state == THREAD_AT_WAIT && !handles_have_work(&worker->handles);
}

Period worker_next_step(const Runtime *worker) {
    const TimerList *soonest = timer_lists_soonest(&worker->timers);
    if (worker->thread.state >= THREAD_ENDED || (has_to_wait(worker) && !soonest)) {
        return (Period){NEVER_MS, NEVER_MS};
    }
    Period cause =
        has_to_wait(worker) ? moment_period(timer_list_expiry(soonest)) : worker->thread.heard;
    return period_after(later_period(clock_now(worker), cause), TRANSIT_MS);
}

bool worker_is_decided(const Runtime *worker) {
    const Handle *handle = worker->thread.looks_at;
    if (handle) {
        return handle->kind->is_ready(handle) || !handle_listens(handle);
    }
    return !(has_to_wait(worker) || loop_is_idle(worker)) || listening_handles(worker) == 0;
}

void worker_take_step(Runtime *worker) {
    if (!worker_is_decided(worker)) {
        FOR_EACH_PARCEL(parcel, worker) {
            parcel->is_prior = true;
        }
    }
    thread_step(worker);
}

static bool must_step(const Runtime *runtime, const Runtime *worker) {
    Period step = worker_next_step(worker);
    return step.earliest_ms <= reach_ms(runtime) &&
           (worker_is_decided(worker) || period_is_over(runtime, step));
}

/* The order in which overdue ends arrive is a choice, so they wait. */
void worker_catch_up(Runtime *worker) {
    const Runtime *runtime = runtime_main(worker);
    while (must_step(runtime, worker)) {
        worker_take_step(worker);
    }
    Parcel *overdue = NULL;
    FOR_EACH_PARCEL(parcel, worker) {
        if (!parcel_is_end(parcel) && period_is_over(runtime, parcel->period)) {
            overdue = parcel;
        }
    }
    if (overdue) {
        outbox_arrive(overdue);
    }
}
