/* Calls that are out at the thread pool.
 *
 * Most are quick: each of their trips takes no more than the lag. A job holds its thread for a time
 * that is known as an interval. pool_queue.c has the order that the pool's one queue imposes, and
 * pool_jobs.c the passing of time. */
#pragma once

#include "loop/clock.h"
#include "loop/task.h"

/* The pool owns it until it is delivered. */
typedef struct {
    Task task;
    const char *path; // of the file that it is about
    void *world_data;
    int polls; // poll phases since it began, up to `trips`. More of them rule nothing out

    /* When a job was asked for, and when it may finish. It holds these readings, but has no
     * `latest` until it has a thread. */
    Reading *queued;
    Moment earliest, latest;

    // Its state: every field from here on.
    int trips;
    Duration duration; // zero unless it is a job
    bool is_ripe;      // `earliest` has passed
    bool gives_way;    // later calls may pass it in the queue
    bool is_prompt;    // when it began, no earlier call can have come back for another trip
    bool overdue;      // its present trip must finish in this poll phase
    int trips_done;    // the world keeps this and the next
    int64_t trip_began_ms;
} Request;

/* What a thread knows of its jobs. It is all zero while there are none. */
typedef struct {
    int count;
    Reading *now;           // held through a poll phase
    int64_t busy_ms;        // the most that the thread has worked since the last one began,
    int64_t busy_before_ms; // and between the last two
    bool has_waited;        // for a job, and nothing has been delivered since
} PoolJobs;

#define FOR_EACH_REQUEST(request, runtime)                                           \
    for (Request * (request) = pool_request_at((runtime)->requests.head); (request); \
         (request) = pool_request_at((request)->task.link.next))

static inline Request *pool_request_at(const GList *link) {
    return link ? link->data : NULL;
}

static inline bool request_is_job(const Request *request) {
    return request->duration.most_ms > 0;
}

/* Borrows `path` until `done` is released. */
Request *pool_start(Runtime *runtime, const char *path, Callback done, TaskOrigin origin);

/* For a world: whether the queue and the clock let a request's last trip be the next to finish. */
bool pool_lets_finish(const Runtime *runtime, const Request *request);

/* Whether time would pass for the jobs if this poll phase ended and another began. */
bool pool_could_wait_again(const Runtime *runtime);

/* Of the state of each of a thread's requests. */
uint64_t pool_hash(const Runtime *runtime);

/* For the loop. */
/* Whether no request is about to finish, so that an idle poll lets time pass. */
bool pool_is_slow(const Runtime *runtime);
void pool_begin_poll(Runtime *runtime);
void pool_deliver_finished(Runtime *runtime);
