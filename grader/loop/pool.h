/* Calls that are out at the thread pool. */
#pragma once

#include "loop/task.h"

/* The pool owns it until it is delivered. */
typedef struct {
    Task task;
    const char *path; // of the file that it is about
    int trips;
    int polls;    // poll phases since it began, up to `trips`
    bool overdue; // its present trip must finish in this poll phase

    // The world keeps these, and starts from 0, the time of the call and NULL.
    int trips_done;
    int64_t trip_began_ms;
    void *world_data;
} Request;

#define FOR_EACH_REQUEST(request, runtime)                                           \
    for (Request * (request) = pool_request_at((runtime)->requests.head); (request); \
         (request) = pool_request_at((request)->task.link.next))

static inline Request *pool_request_at(const GList *link) {
    return link ? link->data : NULL;
}

/* Borrows `path` until `done` is released. */
Request *pool_start(Runtime *runtime, const char *path, Callback done, TaskOrigin origin);
void pool_begin_poll(Runtime *runtime);
/* Runs its callback and the drain, and frees it. */
void pool_deliver(Runtime *runtime, Request *request);
