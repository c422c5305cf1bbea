#include "loop/state.h"

Request *pool_start(Runtime *runtime, const char *path, Callback done, TaskOrigin origin) {
    Request *request = heap_new(Request);
    request->path = path;
    request->trips = origin.trips;
    request->trip_began_ms = clock_ideal_ms(runtime);
    if (runtime->run->rule->adjust_request) {
        runtime->run->rule->adjust_request(request);
    }
    task_init(runtime, &request->task, request, done, origin);
    g_queue_push_tail_link(&runtime->requests, &request->task.link);
    runtime->run->tally.turn_bound += request->trips;
    return request;
}

uint64_t pool_hash(const Runtime *runtime) {
    uint64_t hash = 0;
    FOR_EACH_REQUEST(request, runtime) {
        hash = hash_span(hash_add(hash, request->task.serial), request,
                         (Span)FIELDS_FROM(Request, trips));
    }
    return hash;
}

void pool_begin_poll(Runtime *runtime) {
    FOR_EACH_REQUEST(request, runtime) {
        request->polls = MIN(request->polls + 1, request->trips);
        request->overdue = clock_ideal_ms(runtime) - request->trip_began_ms > runtime->run->lag_ms;
    }
    if (runtime->run->world->begin_poll) {
        runtime->run->world->begin_poll(runtime);
    }
}

void pool_deliver_finished(Runtime *runtime) {
    for (Request *request = NULL; (request = runtime->run->world->next_finished(runtime));) {
        g_queue_unlink(&runtime->requests, &request->task.link);
        runtime->last_io_turn = runtime->turn;
        Outcome outcome = task_finish(runtime, &request->task);
        heap_free(request);
        drain_after(runtime, outcome);
    }
}
