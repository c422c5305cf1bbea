#include "loop/mail.h"

#include "loop/loop.h"
#include "loop/outbox.h"

/* A worker can do one of two things next, as far as the main thread can tell. */
typedef struct {
    Runtime *worker; // NULL if none does anything
    Parcel *parcel;  // which arrives; NULL if the worker takes a step
} Move;

typedef enum { AT_HANDLE, AT_ENDS, AT_WAIT, AT_REQUESTS } Lookout;

/* What the main thread is looking for. */
typedef struct {
    Lookout lookout;
    int64_t horizon_ms; // nothing that is surely later can be next
    bool may_pass;
} Look;

static bool is_looked_for(const Handle *handle, Lookout lookout) {
    switch (lookout) {
    case AT_HANDLE:
        return handle == handle->runtime->thread.looks_at;
    case AT_ENDS:
        return handle == handle->peer->thread.end;
    default:
        return handle_listens(handle);
    }
}

static bool could_be_next(const Parcel *parcel, Lookout lookout) {
    return is_looked_for(parcel->to, lookout) && outbox_first_for(parcel->to) == parcel;
}

static bool could_step_matter(const Runtime *runtime, const Runtime *worker, Lookout lookout) {
    const Handle *handle = runtime->thread.looks_at;
    return lookout != AT_HANDLE || (handle->peer == worker && !outbox_first_for(handle));
}

/* Returns how many moves there are, and fills in `found` with the one at `index`. */
static int find_moves(const Runtime *runtime, Look look, int index, Move *found) {
    int count = 0;
    FOR_EACH_WORKER(worker, runtime) {
        FOR_EACH_PARCEL(parcel, worker) {
            if (parcel->period.earliest_ms <= look.horizon_ms &&
                could_be_next(parcel, look.lookout) && count++ == index) {
                *found = (Move){worker, parcel};
            }
        }
        if (worker_next_step(worker).earliest_ms <= MIN(look.horizon_ms, NEVER_MS - 1) &&
            could_step_matter(runtime, worker, look.lookout) && count++ == index) {
            *found = (Move){worker, NULL};
        }
    }
    return count;
}

/* By when some move must have been made. */
static int64_t deadline_ms(const Runtime *runtime, Lookout lookout) {
    int64_t latest_ms = NEVER_MS;
    FOR_EACH_WORKER(worker, runtime) {
        latest_ms = MIN(latest_ms, worker_next_step(worker).latest_ms);
        FOR_EACH_PARCEL(parcel, worker) {
            if (could_be_next(parcel, lookout)) {
                latest_ms = MIN(latest_ms, parcel->period.latest_ms);
            }
        }
    }
    return latest_ms + runtime->run->lag_ms;
}

static int choose_for_threads(Runtime *runtime, int count, Place place) {
    if (count > 1) {
        tracer_note_race(runtime, RACE_THREADS);
    }
    return choose_at(runtime, CHOICE_THREAD, count, place);
}

static Move choose_move(Runtime *runtime, Look look) {
    Move move = {0};
    int count = find_moves(runtime, look, -1, &move);
    Place place = HASH(CHOICE_THREAD, look.lookout, runtime->phase, look.may_pass, 0);
    find_moves(runtime, look, choose_for_threads(runtime, count + look.may_pass, place), &move);
    return move;
}

static void catch_up_all(Runtime *runtime) {
    FOR_EACH_WORKER(worker, runtime) {
        worker_catch_up(worker);
    }
}

/* Whether the thread would do nothing until it waits. What it could find on the way there, it can
 * as well find then, so there is nothing to choose yet. */
static bool is_quiet(const Runtime *runtime) {
    return loop_is_idle(runtime) && runtime->timers.queued == 0 && runtime->requests.length == 0;
}

/* Sending */

void mail_start(Runtime *worker) {
    const Runtime *runtime = runtime_main(worker);
    worker->thread.birth = period_after(clock_now(runtime), BIRTH_MS);
    worker->clock.skew_ms = runtime->clock.skew_ms;
    thread_step(worker);
    worker_catch_up(worker);
}

static void arrive_prior(Runtime *worker) {
    Parcel *last = NULL;
    FOR_EACH_PARCEL(parcel, worker) {
        last = parcel->is_prior ? parcel : last;
    }
    if (last && worker->thread.was_polled) {
        outbox_arrive(last);
    }
}

static void send_to_worker(Runtime *runtime, Handle *to, GQueue *tasks) {
    Runtime *worker = to->runtime;
    worker_catch_up(worker);
    while (worker_next_step(worker).earliest_ms <= reach_ms(runtime) &&
           choose_for_threads(runtime, 2, NOWHERE) == 1) {
        worker_take_step(worker);
        worker_catch_up(worker);
    }
    arrive_prior(worker);
    if (worker->thread.state < THREAD_ENDED) {
        worker->thread.heard = period_after(clock_now(runtime), TRANSIT_MS);
        clock_note_heard(worker, worker->thread.heard);
    }
    to->kind->receive(to, tasks);
    worker_catch_up(worker);
}

static void add_parcel(Handle *to, GQueue *tasks, Period period) {
    g_queue_push_tail_link(&to->peer->thread.outbox, &parcel_new(to, tasks, period)->link);
}

void mail_send(Handle *to, GQueue *tasks) {
    if (runtime_is_main(to->peer)) {
        send_to_worker(to->peer, to, tasks);
    } else {
        add_parcel(to, tasks, period_after(clock_now(to->peer), TRANSIT_MS));
    }
}

bool mail_send_first(Handle *to, GQueue *tasks) {
    Thread *thread = &to->peer->thread;
    if (thread->was_polled || thread->has_shown) {
        return false;
    }
    g_queue_push_head_link(&thread->outbox, &parcel_new(to, tasks, thread->birth)->link);
    return true;
}

static void send_end(Runtime *worker, Period period) {
    worker->thread.state = THREAD_ENDED;
    worker->thread.looks_at = NULL;
    worker->thread.heard = (Period){0};
    add_parcel(worker->thread.end, NULL, period_after(period, END_MS));
}

void mail_send_end(Runtime *worker) {
    send_end(worker, clock_now(worker));
}

/* Stopping */

/* How many of its parcels a worker had sent. Having run ahead, it may have more. */
static guint choose_sent(Runtime *runtime, const Runtime *worker) {
    int count = 0;
    FOR_EACH_PARCEL(parcel, worker) {
        if (period_is_over(runtime, parcel->period)) { // which only an end can still be
            return worker->thread.outbox.length;
        }
        count += parcel->period.earliest_ms <= reach_ms(runtime);
    }
    return (guint)choose_for_threads(runtime, count + 1, NOWHERE);
}

Stopping mail_stop(Runtime *worker) {
    Runtime *runtime = runtime_main(worker);
    Thread *thread = &worker->thread;
    worker_catch_up(worker);
    arrive_prior(worker);
    while (worker_next_step(worker).earliest_ms <= reach_ms(runtime)) {
        thread_step(worker);
    }
    thread->was_polled = true;
    guint sent = choose_sent(runtime, worker);
    if (thread->state >= THREAD_ENDED && sent == thread->outbox.length) {
        return STOP_TOO_LATE;
    }
    while (thread->outbox.length > sent) {
        Parcel *parcel = g_queue_pop_tail_link(&thread->outbox)->data;
        tasks_cancel_all(runtime, &parcel->tasks);
        heap_free(parcel);
    }
    if (sent > 0) {
        outbox_arrive(g_queue_peek_tail(&thread->outbox));
    }
    Period now = clock_now(runtime);
    if (thread->is_hard_to_stop) {
        now.latest_ms = MAX(now.latest_ms, clock_now(worker).latest_ms);
    }
    send_end(worker, now);
    bool may_be_unborn = !thread->has_shown && !period_is_over(runtime, thread->birth);
    return may_be_unborn && choose_for_threads(runtime, 2, NOWHERE) == 0 ? STOP_UNBORN
                                                                         : STOP_RUNNING;
}

/* Looking */

static void pause_worker(Runtime *worker, ThreadState state, Handle *looks_at) {
    if (!handles_have_work(&worker->handles)) {
        worker->thread.heard = (Period){0};
    }
    worker->thread.looks_at = looks_at;
    thread_pause(worker, state);
    worker->thread.looks_at = NULL;
}

static bool look_again(Runtime *runtime, Handle *handle) {
    worker_catch_up(handle->peer);
    if (handle->kind->is_ready(handle) || is_quiet(runtime)) {
        return false;
    }
    Move move = choose_move(runtime, (Look){AT_HANDLE, reach_ms(runtime), true});
    if (move.parcel) {
        outbox_arrive(move.parcel);
    } else if (move.worker) {
        worker_take_step(move.worker);
    }
    return move.worker != NULL;
}

/* The parcel that has woken the thread, if it is for this handle and is still on its way. */
static Parcel *take_waker(Handle *handle) {
    Thread *thread = &handle->runtime->thread;
    if (thread->woken_by != handle) {
        return NULL;
    }
    thread->woken_by = NULL;
    return handle->kind->is_ready(handle) ? NULL : outbox_first_for(handle);
}

void mail_look(Handle *handle) {
    Runtime *runtime = handle->runtime;
    Parcel *waker = take_waker(handle);
    if (waker) {
        outbox_arrive(waker);
    }
    if (!handle_listens(handle) || handle->kind->is_ready(handle)) {
        return;
    }
    if (runtime_is_main(runtime)) {
        runtime->thread.looks_at = handle;
        while (look_again(runtime, handle)) {
        }
        runtime->thread.looks_at = NULL;
    } else if (!is_quiet(runtime) || listening_handles(runtime) > 1) {
        pause_worker(runtime, THREAD_AT_HANDLE, handle);
    }
}

static void take_end(Runtime *runtime, Parcel *parcel) {
    Runtime *worker = parcel->to->peer;
    GList *link = heap_new(GList);
    link->data = parcel->to;
    g_queue_push_tail_link(&runtime->run->threads.ends, link);
    outbox_arrive(parcel);
    worker->thread.state = THREAD_GONE;
}

static bool look_for_end(Runtime *runtime) {
    catch_up_all(runtime);
    if (runtime->run->threads.ends.length == 0 && is_quiet(runtime)) {
        return false;
    }
    int64_t deadline = deadline_ms(runtime, AT_ENDS);
    bool may_pass = deadline >= clock_now(runtime).earliest_ms;
    Move move = choose_move(runtime, (Look){AT_ENDS, MIN(deadline, reach_ms(runtime)), may_pass});
    if (move.parcel) {
        take_end(runtime, move.parcel);
    } else if (move.worker) {
        worker_take_step(move.worker);
    }
    return move.worker != NULL;
}

/* Node takes all that have come, and does not drain between them. */
void mail_deliver_ends(Runtime *runtime) {
    Threads *threads = &runtime->run->threads;
    if (threads->working == 0 || !runtime_is_main(runtime)) {
        return;
    }
    Handle *woken_by = runtime->thread.woken_by;
    if (woken_by && is_looked_for(woken_by, AT_ENDS)) {
        take_end(runtime, take_waker(woken_by));
    }
    while (look_for_end(runtime)) {
    }
    if (threads->ends.length == 0) {
        return;
    }
    while (threads->ends.length > 0) {
        GList *link = g_queue_pop_head_link(&threads->ends);
        Handle *end = link->data;
        heap_free(link);
        end->kind->deliver(end);
        threads->working--;
    }
    drain(runtime);
}

/* Waiting */

static bool take_decided_step(const Runtime *runtime, int64_t horizon_ms) {
    FOR_EACH_WORKER(worker, runtime) {
        if (worker_next_step(worker).earliest_ms <= MIN(horizon_ms, NEVER_MS - 1) &&
            worker_is_decided(worker)) {
            worker_take_step(worker);
            return true;
        }
    }
    return false;
}

/* The parcel that comes before the thread's own next event, which is due in that period; or NULL.
 */
static const Parcel *await_parcel(Runtime *runtime, Lookout lookout, Period own) {
    for (;;) {
        int64_t deadline = deadline_ms(runtime, lookout);
        int64_t horizon = MIN(deadline, own.latest_ms + runtime->run->lag_ms);
        bool may_pass = own.earliest_ms < NEVER_MS && own.earliest_ms <= deadline;
        Look look = {lookout, MAX(horizon, reach_ms(runtime)), may_pass};
        if (take_decided_step(runtime, look.horizon_ms)) {
            continue;
        }
        Move move = choose_move(runtime, look);
        if (!move.worker || move.parcel) {
            runtime->thread.woken_by = move.parcel ? move.parcel->to : NULL;
            return move.parcel;
        }
        worker_take_step(move.worker);
    }
}

void mail_begin_turn(Runtime *runtime) {
    runtime->thread.woken_by = NULL;
    if (runtime->run->threads.working == 0) {
        return;
    }
    if (!runtime_is_main(runtime)) {
        if (!loop_is_idle(runtime) || runtime->requests.length > 0) {
            pause_worker(runtime, THREAD_AT_TURN, NULL);
        }
        return;
    }
    FOR_EACH_WORKER(worker, runtime) {
        worker->thread.was_polled = true;
    }
    catch_up_all(runtime);
    if (!pool_is_slow(runtime) && loop_is_idle(runtime)) {
        await_parcel(runtime, AT_REQUESTS, clock_now(runtime));
    }
}

bool mail_wait(Runtime *runtime, const Moment *timer) {
    if (runtime->run->threads.working == 0) {
        return false;
    }
    if (!runtime_is_main(runtime)) {
        pause_worker(runtime, THREAD_AT_WAIT, NULL);
        bool has_mail = handles_have_work(&runtime->handles);
        if (has_mail) {
            clock_wait_for_thread(runtime, runtime->thread.heard, timer);
        }
        return has_mail;
    }
    Period own = timer ? moment_period(*timer) : (Period){NEVER_MS, NEVER_MS};
    if (runtime->pool_jobs.count > 0) {
        own.earliest_ms = 0;
    }
    const Parcel *parcel = await_parcel(runtime, AT_WAIT, own);
    if (parcel) {
        clock_wait_for_thread(runtime, parcel->period, timer);
    }
    return parcel != NULL;
}
