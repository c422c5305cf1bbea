/* The runtime carries out file calls itself. Each of a call's trips is a real request about the
 * same file, which takes its chances in libuv's thread pool. */
#include "explore/live.h"

#include "explore/live_clock.h"
#include "loop/loop.h"

#include <uv.h>

struct Live {
    World world;
    Runtime *runtime;
    LiveClock clock;
    uv_loop_t loop;
    uv_check_t check;
    uv_idle_t closer; // closed to bring about a close phase
    int trips_out, trips_back;
};

static Live *live_of(const Runtime *runtime) {
    return (Live *)runtime->run->world;
}

static void begin(Runtime *runtime) {
    live_clock_start(&live_of(runtime)->clock, runtime);
}

static void stamp(Runtime *runtime, Reading *reading) {
    reading->real_ms = live_clock_read(&live_of(runtime)->clock, runtime);
    if (reading->real_ms > reading->ideal_ms + runtime->run->lag_ms) {
        run_stop(runtime, RUN_DROPPED);
    }
}

static void wait_until(Runtime *runtime, Moment expiry) {
    live_clock_skip_to(&live_of(runtime)->clock, runtime, expiry.from->real_ms + expiry.plus_ms);
}

static int choose(Runtime *runtime, int count) {
    return g_rand_int_range(live_of(runtime)->clock.random, 0, count);
}

/* A run may end in any callback, but must not jump out through libuv. */
static void enter_runtime(uv_loop_t *loop, void (*step)(Runtime *runtime, void *data), void *data) {
    Live *live = loop->data;
    live_clock_resume(&live->clock);
    run_guarded(live->runtime, step, data);
    live_clock_stop(&live->clock, live->runtime);
}

static void finish_trip(Runtime *runtime, void *data) {
    Request *request = data;
    request->world_data = NULL;
    request->overdue = false;
    request->trip_began_ms = clock_ideal_ms(runtime);
    if (++request->trips_done == request->trips) {
        pool_deliver(runtime, request);
    }
}

static void on_trip_back(uv_fs_t *trip) {
    Live *live = trip->loop->data;
    Request *request = trip->data;
    uv_fs_req_cleanup(trip);
    g_free(trip);
    live->trips_out--;
    live->trips_back++;
    enter_runtime(&live->loop, finish_trip, request);
}

static void send_trip(Live *live, Request *request) {
    uv_fs_t *trip = g_new(uv_fs_t, 1);
    trip->data = request;
    request->world_data = trip;
    live->trips_out++;
    uv_fs_access(&live->loop, trip, request->path, 0, on_trip_back);
}

/* Trips set out only here, so none can come back in the poll phase that asked for it. Some are held
 * back a turn, as a busy pool would. */
static void send_trips(Live *live, bool blocks) {
    do {
        FOR_EACH_REQUEST(request, live->runtime) {
            if (!request->world_data && (request->overdue || choose(live->runtime, 3) > 0)) {
                send_trip(live, request);
            }
        }
    } while (blocks && live->trips_out == 0);
}

static bool has_overdue_trip(const Runtime *runtime) {
    FOR_EACH_REQUEST(request, runtime) {
        if (request->overdue) {
            return true;
        }
    }
    return false;
}

static void close_phase(Runtime *runtime, void *unused G_GNUC_UNUSED) {
    ports_run_closed(runtime);
}

static void on_close(uv_handle_t *closer) {
    enter_runtime(closer->loop, close_phase, NULL);
}

static void check_phase(Runtime *runtime, void *unused G_GNUC_UNUSED) {
    loop_check(runtime);
}

static void on_check(uv_check_t *check) {
    Live *live = check->loop->data;
    uv_check_stop(check);
    enter_runtime(&live->loop, check_phase, NULL);
    if (live->runtime->closing_ports.length > 0) {
        uv_idle_init(&live->loop, &live->closer);
        uv_close((uv_handle_t *)&live->closer, on_close);
    }
}

/* The poll phase goes on over several turns of libuv's loop if it has a trip to wait for. A poll
 * that need not block sometimes does, as if the pool had been quick. */
static void poll_check_close(Runtime *runtime) {
    Live *live = live_of(runtime);
    bool blocks = runtime->requests.length > 0 && (loop_would_block(runtime) || choose(runtime, 2));
    pool_begin_poll(runtime);
    live_clock_begin_turn(&live->clock);
    live_clock_stop(&live->clock, runtime);
    send_trips(live, blocks);
    live->trips_back = 0;
    while (runtime->run->status == RUN_GOING &&
           ((blocks && live->trips_back == 0) || has_overdue_trip(runtime))) {
        uv_run(&live->loop, UV_RUN_ONCE);
    }
    uv_check_start(&live->check, on_check);
    uv_run(&live->loop, UV_RUN_NOWAIT);
    live_clock_resume(&live->clock);
    if (runtime->run->status != RUN_GOING) {
        run_stop(runtime, runtime->run->status);
    }
}

Live *live_new(uint32_t seed) {
    Live *live = g_new0(Live, 1);
    live->world = (World){.begin = begin,
                          .stamp = stamp,
                          .not_after = world_compare_numbers,
                          .wait_until = wait_until,
                          .choose = choose,
                          .poll_check_close = poll_check_close};
    live->clock.random = g_rand_new_with_seed(seed);
    int failure = uv_loop_init(&live->loop);
    if (failure) {
        g_error("cannot start an event loop: %s", uv_strerror(failure));
    }
    live->loop.data = live;
    uv_check_init(&live->loop, &live->check);
    return live;
}

void live_free(Live *live) {
    uv_close((uv_handle_t *)&live->check, NULL);
    uv_run(&live->loop, UV_RUN_DEFAULT);
    uv_loop_close(&live->loop);
    g_rand_free(live->clock.random);
    g_free(live);
}

RunStatus live_run(Live *live, Runtime *runtime, Conditions conditions) {
    live->runtime = runtime;
    RunStatus status = runtime_run(runtime, &live->world, conditions);
    while (live->trips_out > 0) {
        uv_run(&live->loop, UV_RUN_ONCE);
    }
    return status;
}
