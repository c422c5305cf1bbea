#include "naive.h"

#include "loop/loop.h"
#include "loop/state.h"

enum { DEEPEST = 4096 };

static struct {
    int taken[DEEPEST], counts[DEEPEST];
    int depth, known;
} naive;

typedef struct {
    int64_t least_ms; // the real clock, less the declared work, is at least this

    // In a poll phase:
    Request *out[64]; // those whose trips may still end in it
    int count;
    bool blocks;
} NaiveThread;

static NaiveThread *thread_of(const Runtime *runtime) {
    return runtime->world_data;
}

static int any_below(int count) {
    g_assert(count > 0 && naive.depth < DEEPEST);
    if (naive.depth == naive.known) {
        naive.counts[naive.known] = count;
        naive.taken[naive.known++] = 0;
    }
    return naive.taken[naive.depth++];
}

static int choose(Runtime *runtime, Choice choice) {
    (void)runtime;
    return any_below(choice.count);
}

static bool next_schedule(void) {
    while (naive.known > 0 && ++naive.taken[naive.known - 1] == naive.counts[naive.known - 1]) {
        naive.known--;
    }
    return naive.known > 0;
}

static void begin(Runtime *runtime) {
    runtime->world_data = heap_new(NaiveThread);
}

static void stamp(Runtime *runtime, Reading *reading) {
    int64_t least = thread_of(runtime)->least_ms + reading->work_ms;
    int64_t most = clock_latest_ms(runtime);
    reading->real_ms = least + any_below((int)(most - least + 1));
    thread_of(runtime)->least_ms = reading->real_ms - reading->work_ms;
}

static void wait_until(Runtime *runtime, Moment expiry) {
    thread_of(runtime)->least_ms =
        MAX(thread_of(runtime)->least_ms,
            expiry.from->real_ms + expiry.plus_ms - runtime->clock.work_ms);
}

static bool timer_can_be_due(Runtime *runtime) {
    const TimerList *soonest = timer_lists_soonest(&runtime->timers);
    if (!soonest) {
        return false;
    }
    work_settle(runtime);
    return soonest->keyed_at->real_ms + soonest->delay_ms <= clock_latest_ms(runtime);
}

static void begin_poll(Runtime *runtime) {
    NaiveThread *thread = thread_of(runtime);
    thread->blocks = runtime->requests.length > 0 && loop_would_block(runtime);
    thread->count = 0;
    FOR_EACH_REQUEST(request, runtime) {
        thread->out[thread->count++] = request;
    }
}

/* Every trip is a choice. */
static Request *next_finished(Runtime *runtime) {
    NaiveThread *thread = thread_of(runtime);
    for (;;) {
        bool may_end = !thread->blocks || timer_can_be_due(runtime);
        int options[G_N_ELEMENTS(thread->out)];
        int count = 0;
        for (int i = 0; i < thread->count; i++) {
            const Request *request = thread->out[i];
            if (request->trips_done < request->trips - 1 || pool_lets_finish(runtime, request)) {
                options[count++] = i;
                may_end &= !request->overdue;
            }
        }
        if (count == 0) {
            return NULL;
        }
        int option = any_below(count + may_end);
        if (option >= count) {
            break;
        }
        Request *request = thread->out[options[option]];
        thread->out[options[option]] = thread->out[--thread->count];
        thread->blocks = false;
        request->trip_began_ms = clock_ideal_ms(runtime);
        if (++request->trips_done == request->trips) {
            return request;
        }
    }
    if (thread->blocks) {
        wait_until(runtime, timer_list_expiry(timer_lists_soonest(&runtime->timers)));
    }
    return NULL;
}

GPtrArray *naive_orders(Runtime *runtime, Conditions conditions, int most_runs) {
    static const World WORLD = {.begin = begin,
                                .stamp = stamp,
                                .not_after = world_compare_numbers,
                                .wait_until = wait_until,
                                .choose = choose,
                                .begin_poll = begin_poll,
                                .next_finished = next_finished};
    g_autoptr(GPtrArray) orders = orders_new();
    naive.known = 0;
    for (int runs = 0; runs < most_runs; runs++) {
        naive.depth = 0;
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
