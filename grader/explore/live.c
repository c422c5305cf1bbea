/* The runtime carries out file calls itself. Each of a call's trips is a real request about the
 * same file, which takes its chances in libuv's thread pool. So is a job, whose time passes on the
 * live clock without being spent. */
#include "explore/live.h"

#include "explore/live_clock.h"
#include "explore/live_wires.h"
#include "loop/loop.h"

#include <uv.h>

struct Live {
    World world;
    GRand *random;
    uv_loop_t loop;
    LiveWires *wires;
    GQueue back; // of Trip: those that the runtime has not heard of, in the order of their return
};

typedef struct {
    uv_fs_t call;
    Runtime *runtime;
    Request *request;
    bool is_back;
} Trip;

static Live *live_of(const Runtime *runtime) {
    return (Live *)runtime->run->world;
}

static LiveClock *clock_of(const Runtime *runtime) {
    return runtime->world_data;
}

static void begin(Runtime *runtime) {
    runtime->world_data = heap_new(LiveClock);
    clock_of(runtime)->random = live_of(runtime)->random;
    live_clock_start(clock_of(runtime), runtime);
}

static void resume(Runtime *runtime) {
    live_clock_resume(clock_of(runtime));
}

static void stamp(Runtime *runtime, Reading *reading) {
    reading->real_ms = live_clock_read(clock_of(runtime), runtime);
    if (reading->real_ms > clock_latest_ms(runtime)) {
        run_stop(runtime, RUN_DROPPED);
    }
}

static void wait_until(Runtime *runtime, Moment expiry) {
    live_clock_skip_to(clock_of(runtime), runtime, expiry.from->real_ms + expiry.plus_ms);
}

static int choose(Runtime *runtime, Choice choice) {
    return g_rand_int_range(live_of(runtime)->random, 0, choice.count);
}

static void on_trip_back(uv_fs_t *call) {
    Live *live = call->loop->data;
    Trip *trip = call->data;
    uv_fs_req_cleanup(call);
    trip->is_back = true;
    g_queue_push_tail(&live->back, trip);
}

static void send_trip(Runtime *runtime, Request *request) {
    Live *live = live_of(runtime);
    Trip *trip = g_new(Trip, 1);
    *trip = (Trip){.call.data = trip, .runtime = runtime, .request = request};
    request->world_data = trip;
    uv_fs_access(&live->loop, &trip->call, request->path, 0, on_trip_back);
}

static bool is_on_last_trip(const Request *request) {
    return request->trips_done == request->trips - 1;
}

/* A trip that is back too soon for the queue or the clock stays unheard of until they allow it. */
static bool could_end_a_wait(const Runtime *runtime, const Request *request) {
    return !is_on_last_trip(request) || pool_lets_finish(runtime, request);
}

/* Some are held back a turn, as a busy pool would. A poll that blocks needs one to wait for. */
static void send_trips(Runtime *runtime, bool blocks) {
    bool has_trip = false;
    do {
        FOR_EACH_REQUEST(request, runtime) {
            if (!request->world_data &&
                (request->overdue || g_rand_int_range(live_of(runtime)->random, 0, 3) > 0)) {
                send_trip(runtime, request);
            }
            has_trip |= request->world_data && could_end_a_wait(runtime, request);
        }
    } while (blocks && !has_trip);
}

static bool must_wait(const Runtime *runtime, bool blocks) {
    FOR_EACH_REQUEST(request, runtime) {
        const Trip *trip = request->world_data;
        bool is_back = trip && trip->is_back;
        if (request->overdue && !is_back) {
            return true;
        }
        blocks &= !is_back || !could_end_a_wait(runtime, request);
    }
    return blocks;
}

/* Trips set out only here, so none can come back in the poll phase that asked for it. A poll that
 * need not block sometimes does, as if the pool had been quick. */
static void begin_poll(Runtime *runtime) {
    Live *live = live_of(runtime);
    live_clock_begin_turn(clock_of(runtime));
    if (runtime->requests.length == 0) {
        return;
    }
    bool has_waited = runtime->pool_jobs.count > 0 && runtime->timers.armed > 0;
    bool could_block = false;
    FOR_EACH_REQUEST(request, runtime) {
        could_block |= could_end_a_wait(runtime, request);
    }
    bool blocks = (loop_would_block(runtime) && !has_waited) || g_rand_boolean(live->random);
    blocks &= could_block;
    live_clock_stop(clock_of(runtime), runtime);
    send_trips(runtime, blocks);
    while (must_wait(runtime, blocks)) {
        uv_run(&live->loop, UV_RUN_ONCE);
    }
    uv_run(&live->loop, UV_RUN_NOWAIT);
    live_clock_resume(clock_of(runtime));
}

static Request *next_finished(Runtime *runtime) {
    GQueue *back = &live_of(runtime)->back;
    for (GList *link = back->head, *next = NULL; link; link = next) {
        Trip *trip = link->data;
        Request *request = trip->request;
        next = link->next;
        if (trip->runtime != runtime || !could_end_a_wait(runtime, request)) {
            continue;
        }
        g_queue_delete_link(back, link);
        g_free(trip);
        request->world_data = NULL;
        if (++request->trips_done == request->trips) {
            return request;
        }
        request->overdue = false;
        request->trip_began_ms = clock_ideal_ms(runtime);
    }
    return NULL;
}

Live *live_new(uint32_t seed) {
    Live *live = g_new0(Live, 1);
    live->world = (World){.begin = begin,
                          .resume = resume,
                          .stamp = stamp,
                          .not_after = world_compare_numbers,
                          .wait_until = wait_until,
                          .choose = choose,
                          .begin_poll = begin_poll,
                          .next_finished = next_finished};
    live->wires = live_wires_new();
    live->world.carrier = live_wires_carrier(live->wires);
    live->random = g_rand_new_with_seed(seed);
    int failure = uv_loop_init(&live->loop);
    if (failure) {
        g_error("cannot start an event loop: %s", uv_strerror(failure));
    }
    live->loop.data = live;
    return live;
}

void live_free(Live *live) {
    uv_loop_close(&live->loop);
    live_wires_free(live->wires);
    g_rand_free(live->random);
    g_free(live);
}

RunStatus live_run(Live *live, Runtime *runtime, Conditions conditions) {
    RunStatus status = runtime_run(runtime, &live->world, conditions);
    uv_run(&live->loop, UV_RUN_DEFAULT); // for the trips that are still out
    g_queue_clear_full(&live->back, g_free);
    live_wires_close_all(live->wires);
    return status;
}
