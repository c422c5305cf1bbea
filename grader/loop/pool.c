#include "loop/pool_jobs.h"
#include "loop/pool_queue.h"
#include "loop/state.h"

Request *pool_start(Runtime *runtime, const char *path, Callback done, TaskOrigin origin) {
    pool_fix_size(runtime);
    threads_note_use(runtime, SHARED_POOL, origin.duration.most_ms > 0);
    Request *request = heap_new(Request);
    request->path = path;
    request->trips = origin.trips;
    request->duration = runtime->run->slow_io ? (Duration){0} : origin.duration; // any time
    request->gives_way = origin.gives_way;
    request->trip_began_ms = clock_ideal_ms(runtime);
    if (runtime->run->rule->adjust_request) {
        runtime->run->rule->adjust_request(request);
    }
    task_init(runtime, &request->task, request, done, origin);
    pool_enqueue(runtime, request);
    if (request_is_job(request)) {
        pool_job_begin(runtime, request);
    }
    runtime->run->tally.turn_bound += request->trips;
    return request;
}

bool pool_lets_finish(const Runtime *runtime, const Request *request) {
    return !pool_is_behind_others(runtime, request) &&
           (!request_is_job(request) || pool_job_could_be_next(runtime, request));
}

bool pool_could_wait_again(const Runtime *runtime) {
    return runtime->pool_jobs.count > 0 && !runtime->pool_jobs.has_waited && pool_is_slow(runtime);
}

uint64_t pool_hash(const Runtime *runtime) {
    const PoolJobs *jobs = &runtime->pool_jobs;
    uint64_t hash = jobs->count > 0 || jobs->now ? pool_jobs_hash(runtime) : 0;
    FOR_EACH_REQUEST(request, runtime) {
        hash = hash_span(hash_add(hash, request->task.serial), request,
                         (Span)FIELDS_FROM(Request, trips));
    }
    return hash;
}

bool pool_is_slow(const Runtime *runtime) {
    FOR_EACH_REQUEST(request, runtime) {
        bool is_slow = request_is_job(request) || pool_may_keep_waiting(runtime, request);
        if (!is_slow || request->polls < request->trips - 1) {
            return false;
        }
    }
    return true;
}

/* A trip that waits for a thread has not begun. */
static void hold_back_waiting_trips(Runtime *runtime) {
    FOR_EACH_REQUEST(request, runtime) {
        if (request_is_job(request) || pool_may_keep_waiting(runtime, request)) {
            request->trip_began_ms = clock_ideal_ms(runtime);
        }
    }
}

void pool_begin_poll(Runtime *runtime) {
    if (runtime->pool_jobs.count > 0) {
        hold_back_waiting_trips(runtime);
    }
    FOR_EACH_REQUEST(request, runtime) {
        request->polls = MIN(request->polls + 1, request->trips);
        int64_t age_ms = clock_ideal_ms(runtime) - request->trip_began_ms;
        request->overdue = !runtime->run->slow_io && age_ms > runtime->run->lag_ms;
    }
    pool_jobs_begin_poll(runtime);
    if (runtime->run->world->begin_poll) {
        runtime->run->world->begin_poll(runtime);
    }
}

void pool_deliver_finished(Runtime *runtime) {
    for (Request *request = NULL; (request = runtime->run->world->next_finished(runtime));) {
        g_queue_unlink(&runtime->requests, &request->task.link);
        if (request_is_job(request)) {
            pool_job_end(runtime, request);
        }
        runtime->pool_jobs.has_waited = false;
        runtime->last_io_turn = runtime->turn;
        Outcome outcome = task_finish(runtime, &request->task);
        heap_free(request);
        drain_after(runtime, outcome);
    }
    pool_jobs_end_poll(runtime);
}
