/* Calls that are out at the thread pool. */
#pragma once

#include "loop/task.h"

/* The pool owns it until it is delivered. */
typedef struct {
    Task task;
    const char *path; // of the file that it is about
    void *world_data;
    int polls; // poll phases since it began, up to `trips`. More of them rule nothing out

    // Its state: every field from here on.
    int trips;
    bool overdue;   // its present trip must finish in this poll phase
    int trips_done; // the world keeps this and the next
    int64_t trip_began_ms;
} Request;

#define FOR_EACH_REQUEST(request, runtime)                                           \
    for (Request * (request) = pool_request_at((runtime)->requests.head); (request); \
         (request) = pool_request_at((request)->task.link.next))

static inline Request *pool_request_at(const GList *link) {
    return link ? link->data : NULL;
}

/* Borrows `path` until `done` is released. */
Request *pool_start(Runtime *runtime, const char *path, Callback done, TaskOrigin origin);

/* Of the state of each of a thread's requests. */
uint64_t pool_hash(const Runtime *runtime);

/* For the loop. */
void pool_begin_poll(Runtime *runtime);
void pool_deliver_finished(Runtime *runtime);
