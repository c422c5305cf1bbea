#include "loop/pool_jobs.h"

#include "loop/pool_queue.h"
#include "loop/state.h"

static Moment after(Moment moment, int64_t ms) {
    return (Moment){moment.from, moment.plus_ms + ms};
}

/* `moment.from` may be NULL. */
static void hold(Runtime *runtime, Moment *held, Moment moment) {
    Reading *old = (Reading *)held->from;
    *held = moment;
    if (moment.from) {
        reading_hold((Reading *)moment.from);
    }
    if (old) {
        reading_drop(runtime, old);
    }
}

static bool has_thread(const Request *request) {
    return request->latest.from != NULL;
}

static bool not_after(Runtime *runtime, Moment left, Moment right) {
    return runtime->run->world->not_after(runtime, left, right, NOWHERE);
}

/* Jobs that begin within the lag of each other share a reading, which saves the search a race for
 * each pair of them. The caller holds the result. */
static Reading *read_for_job(Runtime *runtime) {
    const Clock *clock = &runtime->clock;
    FOR_EACH_REQUEST(other, runtime) {
        if (other->queued && other->queued->ideal_ms == clock->ideal_ms && clock->slack_ms == 0) {
            return reading_hold(other->queued);
        }
    }
    return clock_read(runtime);
}

static void give_thread(Runtime *runtime, Request *job, Moment at_the_latest) {
    hold(runtime, &job->latest, after(at_the_latest, job->duration.most_ms + runtime->run->lag_ms));
}

void pool_job_begin(Runtime *runtime, Request *job) {
    Reading *now = job->queued = read_for_job(runtime);
    runtime->pool_jobs.count++;
    hold(runtime, &job->earliest, (Moment){now, job->duration.least_ms});
    if (!pool_may_keep_waiting(runtime, job)) {
        give_thread(runtime, job, (Moment){now, 0});
    }
}

/* In a poll phase, for a job that has a thread. */
static void check_time(Runtime *runtime, Request *job) {
    Moment now = {runtime->pool_jobs.now, 0};
    job->is_ripe = job->is_ripe || not_after(runtime, job->earliest, now);
    job->overdue = moment_is_surely_before(runtime, job->latest, now);
}

/* The thread came free after the last poll phase began, or `finished` would have come then. And an
 * idle loop wakes at once. */
static void hand_thread_on(Runtime *runtime, const Request *finished, Request *job) {
    Moment now = {runtime->pool_jobs.now, 0};
    Moment freed = after(now, -runtime->pool_jobs.busy_before_ms - runtime->run->lag_ms);
    if (moment_is_surely_before(runtime, freed, finished->earliest)) {
        freed = finished->earliest;
    }
    Moment earliest = after(freed, job->duration.least_ms);
    if (!moment_is_surely_before(runtime, earliest, job->earliest)) {
        hold(runtime, &job->earliest, earliest);
    }
    Moment queued = {job->queued, 0};
    Moment latest = finished->overdue ? finished->latest : now;
    if (!moment_is_surely_before(runtime, queued, latest)) {
        latest = job->polls == 0 ? queued : now;
    }
    give_thread(runtime, job, latest);
    check_time(runtime, job);
}

void pool_job_end(Runtime *runtime, Request *job) {
    runtime->pool_jobs.count--;
    FOR_EACH_REQUEST(next, runtime) {
        if (request_is_job(next) && !has_thread(next) && !pool_may_keep_waiting(runtime, next)) {
            hand_thread_on(runtime, job, next);
        }
    }
    clock_note_job_done(runtime, job->earliest);
    hold(runtime, &job->earliest, (Moment){0});
    hold(runtime, &job->latest, (Moment){0});
    reading_drop(runtime, job->queued);
}

bool pool_job_could_be_next(const Runtime *runtime, const Request *job) {
    if (!job->is_ripe) {
        return false;
    }
    bool outlasts_quick_trips = job->duration.least_ms > runtime->run->lag_ms;
    bool began_earlier = true;
    FOR_EACH_REQUEST(other, runtime) {
        began_earlier &= other != job;
        bool is_quick_trip = !request_is_job(other) && !other->gives_way && began_earlier;
        bool is_first = has_thread(other)
                            ? moment_is_surely_before(runtime, other->latest, job->earliest)
                            : is_quick_trip && outlasts_quick_trips;
        if (is_first && other->trips == 1) {
            return false;
        }
    }
    return true;
}

static void take_if_sooner(Runtime *runtime, Moment *soonest, Moment moment) {
    if (!soonest->from || !not_after(runtime, *soonest, moment)) {
        *soonest = moment;
    }
}

void pool_jobs_wait(Runtime *runtime, const Moment *timer) {
    Moment earliest = {0};
    Moment latest = {0};
    Reading *now = clock_read(runtime);
    FOR_EACH_REQUEST(request, runtime) {
        if (has_thread(request)) {
            take_if_sooner(runtime, &earliest, request->earliest);
            take_if_sooner(runtime, &latest, request->latest);
        } else if (!request_is_job(request) && !pool_is_behind_others(runtime, request)) {
            take_if_sooner(runtime, &earliest, (Moment){now, 0});
        }
    }
    if (timer && not_after(runtime, *timer, earliest)) {
        clock_wait_until(runtime, *timer);
    } else {
        if (timer) {
            take_if_sooner(runtime, &latest, *timer);
        }
        bool is_late = earliest.from == now && !not_after(runtime, earliest, latest);
        clock_wait_between(runtime, is_late ? latest : earliest, latest);
    }
    reading_drop(runtime, now);
    runtime->pool_jobs.has_waited = true;
}

void pool_jobs_begin_poll(Runtime *runtime) {
    PoolJobs *jobs = &runtime->pool_jobs;
    if (jobs->count == 0) {
        return;
    }
    jobs->now = clock_read(runtime);
    jobs->busy_before_ms = jobs->busy_ms;
    jobs->busy_ms = 0;
    FOR_EACH_REQUEST(job, runtime) {
        if (has_thread(job)) {
            check_time(runtime, job);
        }
    }
}

void pool_jobs_end_poll(Runtime *runtime) {
    PoolJobs *jobs = &runtime->pool_jobs;
    if (jobs->now) {
        reading_drop(runtime, jobs->now);
        *jobs = (PoolJobs){.count = jobs->count, .busy_ms = jobs->count > 0 ? jobs->busy_ms : 0};
    }
}

static uint64_t moment_hash(Moment moment) {
    return moment.from ? HASH(moment.from->rank, moment.plus_ms) : 0;
}

uint64_t pool_jobs_hash(const Runtime *runtime) {
    const PoolJobs *jobs = &runtime->pool_jobs;
    uint64_t hash = HASH(jobs->busy_ms, jobs->busy_before_ms, jobs->has_waited);
    hash = hash_add(hash, moment_hash((Moment){jobs->now, 0}));
    FOR_EACH_REQUEST(job, runtime) {
        hash = hash_add(hash, moment_hash((Moment){job->queued, 0}));
        hash = hash_add(hash_add(hash, moment_hash(job->earliest)), moment_hash(job->latest));
    }
    return hash;
}
