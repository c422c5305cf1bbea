#include "explore/outlook.h"

#include "loop/timers.h"

void outlook_begin(Runtime *runtime) {
    fingerprint_begin();
    for (const GList *link = runtime->run->threads.all.head; link; link = link->next) {
        const Program *program = &thread_at(link)->program;
        if (program->memory) {
            program->memory->begin(program->data);
        }
    }
}

/* Each of these skips some fields, and returns a hash of what matters about them. */

static uint64_t skip_clock(const Clock *clock) {
    FINGERPRINT_SKIP(clock->ideal_ms);
    FINGERPRINT_SKIP(clock->work_ms);
    FINGERPRINT_SKIP(clock->fired_ms);
    FINGERPRINT_SKIP(clock->turns);
    FINGERPRINT_SKIP(clock->use);
    FINGERPRINT_SKIP(clock->timer_starts);
    FINGERPRINT_SKIP(clock->ranks);
    FINGERPRINT_SKIP(clock->skew_ms);
    FINGERPRINT_SKIP(clock->meter);
    FINGERPRINT_SKIP(clock->held_hash);
    uint64_t hash = HASH(MAX(clock->fired_ms - clock->ideal_ms, 0));
    for (const Reading *reading = clock->latest; reading; reading = reading->earlier) {
        FINGERPRINT_SKIP(reading->rank);
        FINGERPRINT_SKIP(reading->ideal_ms);
        FINGERPRINT_SKIP(reading->work_ms);
        hash = hash_add(
            hash, HASH(clock->ideal_ms - reading->ideal_ms, clock->work_ms - reading->work_ms));
    }
    return hash;
}

static uint64_t skip_requests(const Runtime *runtime) {
    uint64_t hash = 0;
    FOR_EACH_REQUEST(request, runtime) {
        FINGERPRINT_SKIP(request->polls);
        FINGERPRINT_SKIP(request->trip_began_ms);
        int64_t age_ms =
            runtime->run->slow_io ? 0 : runtime->clock.ideal_ms - request->trip_began_ms;
        hash = hash_add(hash, (uint64_t)MIN(age_ms, runtime->run->lag_ms + 1));
    }
    return hash;
}

/* The order of the queue follows from its lists' keys and ages. */
static void skip_timer_queue(const Timers *timers) {
    FINGERPRINT_SKIP(timers->births);
    FINGERPRINT_SKIP(timers->hash);
    fingerprint_skip((const void *)&timers->queue, sizeof(TimerList **));
    for (size_t i = 0; i < timers->queued; i++) {
        FINGERPRINT_SKIP(timers->queue[i]->position);
    }
    if (timers->queue) {
        fingerprint_skip((const void *)timers->queue, heap_block_size((const void *)timers->queue));
    }
}

static uint64_t skip_counts(const Runtime *runtime) {
    const Run *run = runtime->run;
    FINGERPRINT_SKIP(run->tally);
    FINGERPRINT_SKIP(run->output.last_callback);
    FINGERPRINT_SKIP(runtime->turn);
    FINGERPRINT_SKIP(runtime->last_io_turn);
    FINGERPRINT_SKIP(runtime->timer_starts_seen);
    return HASH(run->rule->before_check && runtime->last_io_turn == runtime->turn,
                run->rule->skips_timers &&
                    runtime->clock.timer_starts > runtime->timer_starts_seen);
}

static uint64_t skip_bookkeeping(const Runtime *runtime) {
    FINGERPRINT_SKIP(runtime->thread.stack); // a worker's state says where it stands
    skip_timer_queue(&runtime->timers);
    if (runtime->program.memory) {
        runtime->program.memory->skip(runtime->program.data);
    }
    return skip_counts(runtime);
}

static void skip_all_time(const Runtime *runtime) {
    FINGERPRINT_SKIP(runtime->clock);
    for (const Reading *reading = runtime->clock.latest; reading; reading = reading->earlier) {
        FINGERPRINT_SKIP(*reading);
    }
}

static uint64_t skip_worker(const Runtime *worker, Viewpoint from) {
    uint64_t hash = hash_add(skip_bookkeeping(worker), skip_requests(worker));
    hash = hash_add(hash, steered_skip_zone(worker));
    if (worker->thread.state >= THREAD_ENDED) {
        skip_all_time(worker);
        return 0;
    }
    FOR_EACH_REQUEST(request, worker) {
        hash = hash_add(hash, (uint64_t)request->polls);
    }
    g_autofree Zone *zone = outlook_zone(worker);
    hash = hash_span(hash_add(hash, skip_clock(&worker->clock)), zone, (Span){0, zone_size(zone)});
    Period now = clock_now(worker);
    return hash_add(hash, HASH(now.earliest_ms, now.latest_ms, worker->clock.work_ms,
                               from.with_turns ? worker->clock.turns : 0));
}

/* Threads compare times, and not ages. */
static uint64_t skip_workers(const Runtime *runtime, Viewpoint from) {
    uint64_t hash = runtime->run->threads.working > 0 ? HASH(runtime->clock.ideal_ms) : 0;
    FOR_EACH_WORKER(worker, runtime) {
        hash = hash_add(hash, skip_worker(worker, from));
    }
    return hash;
}

/* `hash` stands for what has been skipped so far. */
static Fingerprint take(const Runtime *runtime, uint64_t hash) {
    hash = hash_add(hash, skip_bookkeeping(runtime));
    Fingerprint fingerprint = fingerprint_take();
    fingerprint.hash = hash_add(hash, fingerprint.hash);
    return fingerprint;
}

Fingerprint outlook_of(const Runtime *runtime, Viewpoint from) {
    uint64_t hash = hash_add(from.place, skip_clock(&runtime->clock));
    hash = hash_add(hash_add(hash, skip_requests(runtime)), steered_skip_zone(runtime));
    hash = hash_add(hash, skip_workers(runtime, from));
    return take(runtime,
                hash_add(hash, from.with_turns ? HASH(true, runtime->clock.turns)
                                               : HASH(false, runtime->run->tally.turn_bound)));
}

static uint64_t skip_times_of(const TimerList *list, const Reading *pass) {
    uint64_t hash = 0;
    fingerprint_skip((const void *)&list->keyed_at,
                     offsetof(TimerList, is_current) - offsetof(TimerList, keyed_at));
    for (const GList *link = list->timers.head; link; link = link->next) {
        const Timer *timer = link->data;
        FINGERPRINT_SKIP(timer->start);
        hash = hash_add(hash, pass && timer->start->rank > pass->rank);
    }
    return hash;
}

Fingerprint outlook_without_time(const Runtime *runtime, const Reading *pass, Place place) {
    uint64_t hash = place;
    skip_all_time(runtime);
    FINGERPRINT_SKIP(runtime->timers.youngest);
    FOR_EACH_TIMER_LIST(list, &runtime->timers) {
        hash = hash_add(hash, skip_times_of(list, pass));
    }
    FOR_EACH_REQUEST(request, runtime) {
        FINGERPRINT_SKIP(request->polls);
        FINGERPRINT_SKIP(request->overdue);
        FINGERPRINT_SKIP(request->trip_began_ms);
        hash = hash_add(hash, request->polls > 0);
    }
    return take(runtime, hash);
}

uint64_t outlook_by_history(const Runtime *runtime, Viewpoint from) {
    uint64_t hash =
        hash_add(hash_add(runtime->run->tally.history, from.place), runtime->timers.hash);
    hash = hash_add(hash, clock_hash(&runtime->clock));
    hash = hash_add(hash_add(hash, pool_hash(runtime)), handles_hash(&runtime->handles));
    return from.with_turns ? hash_add(hash, (uint64_t)runtime->clock.turns) : hash;
}

Zone *outlook_zone(const Runtime *runtime) {
    Zone *zone = g_memdup2(steered_zone(runtime), zone_size(steered_zone(runtime)));
    const Reading *reading = runtime->clock.latest;
    while (reading && reading->earlier) {
        reading = reading->earlier;
    }
    for (int64_t place = 1; reading; reading = reading->later) {
        zone_rename(zone, reading->rank, place++);
    }
    return zone;
}
