#include "naive.h"

#include "loop/loop.h"
#include "loop/state.h"

enum { DEEPEST = 4096 };

static struct {
    int taken[DEEPEST], counts[DEEPEST];
    int depth, known;
    int64_t least_ms; // the real clock, less the declared work, is at least this
} naive;

static int choose(Runtime *runtime, int count) {
    (void)runtime;
    g_assert(count > 0 && naive.depth < DEEPEST);
    if (naive.depth == naive.known) {
        naive.counts[naive.known] = count;
        naive.taken[naive.known++] = 0;
    }
    return naive.taken[naive.depth++];
}

static bool next_schedule(void) {
    while (naive.known > 0 && ++naive.taken[naive.known - 1] == naive.counts[naive.known - 1]) {
        naive.known--;
    }
    return naive.known > 0;
}

static void begin(Runtime *runtime) {
    (void)runtime;
    naive.depth = 0;
    naive.least_ms = 0;
}

static void stamp(Runtime *runtime, Reading *reading) {
    int64_t least = naive.least_ms + reading->work_ms;
    int64_t most = reading->ideal_ms + runtime->run->lag_ms;
    reading->real_ms = least + choose(runtime, (int)(most - least + 1));
    naive.least_ms = reading->real_ms - reading->work_ms;
}

static void wait_until(Runtime *runtime, Moment expiry) {
    naive.least_ms =
        MAX(naive.least_ms, expiry.from->real_ms + expiry.plus_ms - runtime->clock.work_ms);
}

static bool timer_can_be_due(Runtime *runtime) {
    const TimerList *soonest = timer_lists_soonest(&runtime->timers);
    return soonest && soonest->keyed_at->real_ms + soonest->delay_ms <=
                          clock_ideal_ms(runtime) + runtime->run->lag_ms;
}

static void poll_pool(Runtime *runtime) {
    bool blocks = runtime->requests.length > 0 && loop_would_block(runtime);
    pool_begin_poll(runtime);
    Request *out[64] = {0};
    bool late[64] = {0};
    int count = 0;
    FOR_EACH_REQUEST(request, runtime) {
        late[count] = clock_ideal_ms(runtime) > request->trip_began_ms + runtime->run->lag_ms;
        out[count++] = request;
    }
    for (;; blocks = false) {
        bool may_end = !blocks || timer_can_be_due(runtime);
        for (int i = 0; i < count; i++) {
            may_end &= !late[i];
        }
        int option = choose(runtime, count + may_end);
        if (option >= count) {
            break;
        }
        Request *request = out[option];
        out[option] = out[--count];
        late[option] = late[count];
        request->trip_began_ms = clock_ideal_ms(runtime);
        if (++request->trips_done == request->trips) {
            pool_deliver(runtime, request);
        }
    }
    if (blocks) {
        wait_until(runtime, timer_list_expiry(timer_lists_soonest(&runtime->timers)));
    }
}

static void poll_check_close(Runtime *runtime) {
    poll_pool(runtime);
    loop_check(runtime);
    ports_run_closed(runtime);
}

GPtrArray *naive_orders(Runtime *runtime, Conditions conditions, int most_runs) {
    static const World WORLD = {.begin = begin,
                                .stamp = stamp,
                                .not_after = world_compare_numbers,
                                .wait_until = wait_until,
                                .choose = choose,
                                .poll_check_close = poll_check_close};
    g_autoptr(GPtrArray) orders = orders_new();
    naive.known = 0;
    for (int runs = 0; runs < most_runs; runs++) {
        RunStatus status = runtime_run(runtime, &WORLD, conditions);
        g_assert(status == RUN_ENDED);
        g_autoptr(Order) order = run_order(runtime);
        if (orders_find(orders, order) < 0) {
            g_ptr_array_add(orders, g_steal_pointer(&order));
            orders_sort(orders);
        }
        if (!next_schedule()) {
            return g_steal_pointer(&orders);
        }
    }
    return NULL;
}
