#include "loop/pool_queue.h"

#include "loop/loop.h"
#include "loop/state.h"

void pool_fix_size(Runtime *runtime) {
    Run *run = runtime->run;
    if (run->pool_size > 0) {
        return;
    }
    const Program *program = &runtime_main(runtime)->program;
    bool loaded_by_pool = loop_reads_script(runtime_main(runtime));
    int size = program->pool_size && !loaded_by_pool ? program->pool_size(program->data)
                                                     : DEFAULT_POOL_SIZE;
    bool is_huge = size < 0 || run->rule->has_endless_threads; // libuv reads it as unsigned
    run->pool_size = is_huge ? MAX_POOL_SIZE : CLAMP(size, 1, MAX_POOL_SIZE);
}

/* A job of several trips lets go of its thread between them, at times that nothing here bounds. */
static void expect_a_thread_for_long_streams(const Runtime *runtime) {
    FOR_EACH_REQUEST(request, runtime) {
        if (request_is_job(request) && request->trips > 1) {
            refuse("zlib works on a large input while other calls wait for a thread of the pool, "
                   "which is not supported. Use an input of a few KiB, or let pbkdf2 be the load");
        }
    }
}

void pool_enqueue(Runtime *runtime, Request *request) {
    request->is_prompt = true;
    FOR_EACH_REQUEST(earlier, runtime) {
        request->is_prompt &= earlier->trips == 1 || earlier->polls == 0;
    }
    g_queue_push_tail_link(&runtime->requests, &request->task.link);
    int size = runtime->run->pool_size;
    if ((int)runtime->requests.length > size &&
        runtime->pool_jobs.count + request_is_job(request) >= size) {
        expect_a_thread_for_long_streams(runtime);
    }
}

/* Whether `other` finishes first if no trip overtakes another. */
static bool is_ahead(const Request *other, const Request *request, bool began_earlier) {
    return !other->gives_way && (began_earlier ? other->trips <= request->trips
                                               : other->is_prompt && other->trips < request->trips);
}

/* On each trip a call can overtake only those that hold the other threads. One that makes a single
 * trip holds its thread to the end. */
bool pool_is_behind_others(const Runtime *runtime, const Request *request) {
    int size = runtime->run->pool_size;
    if ((int)runtime->requests.length <= size) {
        return false;
    }
    int ahead = 0;
    int holding = 0;
    bool began_earlier = true;
    FOR_EACH_REQUEST(other, runtime) {
        began_earlier &= other != request;
        if (is_ahead(other, request, began_earlier)) {
            holding += other->trips == 1;
            if (holding == size || ++ahead > (size - 1) * request->trips) {
                return true;
            }
        }
    }
    return false;
}

bool pool_may_keep_waiting(const Runtime *runtime, const Request *request) {
    int size = runtime->run->pool_size;
    if (runtime->pool_jobs.count < size) {
        return false;
    }
    bool keeps_its_place = request->trips == 1 && !request->gives_way;
    int rivals = 0;
    FOR_EACH_REQUEST(other, runtime) {
        if (other == request && keeps_its_place) {
            break;
        }
        rivals += other != request && request_is_job(other);
    }
    return rivals >= size;
}
