#include "explore/wrong_rules.h"

#include "loop/loop.h"
#include "loop/state.h"

/* Callbacks that do not wait */

static bool run_at_once(Runtime *runtime, Callback callback, TaskOrigin origin) {
    if (origin.repeats) { // the program has no handle to clear it by yet
        return false;
    }
    task_count(runtime);
    callback.run(callback.data);
    callback_release(callback);
    return true;
}

static bool run_zero_timeout_at_once(Runtime *runtime, Callback callback, TaskOrigin origin) {
    return origin.no_delay && run_at_once(runtime, callback, origin);
}

static bool run_immediate_at_once(Runtime *runtime, Callback callback, TaskOrigin origin) {
    return origin.kind == TASK_IMMEDIATE && run_at_once(runtime, callback, origin);
}

/* An engine queues its jobs unseen. Running them before the next print comes to the same. */
static void run_engine_jobs(Runtime *runtime) {
    if (!runtime->in_early_job && runtime->program.run_job) {
        runtime->in_early_job = true;
        jobs_run_all(runtime);
        runtime->in_early_job = false;
    }
}

static Outcome run_engine_jobs_first(Runtime *runtime) {
    run_engine_jobs(runtime);
    return RETURNED;
}

/* Other drains. Each runs first, and leaves the real drain what it has not dealt with. */

static Outcome zero_timeouts_first(Runtime *runtime) {
    timers_run_shortest(runtime, NULL);
    return RETURNED;
}

static Outcome immediates_first(Runtime *runtime) {
    immediates_run_early(runtime);
    return RETURNED;
}

static Outcome jobs_first(Runtime *runtime) {
    jobs_run_all(runtime);
    return RETURNED;
}

static bool note_which_came_first(Runtime *runtime, Callback callback G_GNUC_UNUSED,
                                  TaskOrigin origin) {
    if (origin.kind == TASK_TICK && runtime->ticks.length == 0) {
        runtime->job_came_first = jobs_are_waiting(runtime);
    }
    return false;
}

static Outcome older_queue_first(Runtime *runtime) {
    return runtime->job_came_first ? jobs_first(runtime) : RETURNED;
}

static bool queue_tick_as_job(Runtime *runtime, Callback callback, TaskOrigin origin) {
    if (origin.kind == TASK_TICK) {
        runtime_queue_job(runtime, origin.call, callback);
    }
    return origin.kind == TASK_TICK;
}

static Outcome ticks_after_each_job(Runtime *runtime) {
    while (ticks_run_all(runtime) == RETURNED) {
        if (!jobs_are_waiting(runtime)) {
            return RETURNED;
        }
        jobs_run_one(runtime);
    }
    return THREW;
}

static Outcome jobs_after_each_tick(Runtime *runtime) {
    do {
        if (runtime->ticks.length > 0 && tasks_finish_first(runtime, &runtime->ticks) == THREW) {
            return THREW;
        }
        jobs_run_all(runtime);
    } while (runtime->ticks.length > 0);
    return RETURNED;
}

/* Other loops */

static bool make_zero_timeouts_due(Runtime *runtime) {
    const TimerList *shortest = timer_lists_find(&runtime->timers, 1);
    runtime_work(runtime, shortest && shortest->timers.length > 0);
    return false;
}

static bool new_timers_yield_to_immediates(Runtime *runtime) {
    bool has_new_timers = runtime->clock.timer_starts > runtime->timer_starts_seen;
    runtime->timer_starts_seen = runtime->clock.timer_starts;
    return has_new_timers && runtime->immediates.length > 0;
}

static void zero_timeouts_after_io(Runtime *runtime) {
    if (runtime->last_io_turn == runtime->turn) {
        timers_run_shortest(runtime, drain_after);
    }
}

static void finish_in_next_poll(Request *request) {
    request->trips = 1;
    request->trip_began_ms = INT32_MIN; // overdue from the start
}

/* A timer that is no shorter than any other cannot overtake one. */
static int longest_pending_delay(const Runtime *runtime, int delay_ms) {
    for (size_t i = 0; i < runtime->timers.queued; i++) {
        delay_ms = MAX(delay_ms, runtime->timers.queue[i]->delay_ms);
    }
    return delay_ms;
}

static const WrongRule RULES[] = {
    {"source-order", .takes = run_at_once, .before_print = run_engine_jobs,
     .before_drain = run_engine_jobs_first},
    {"timeout-zero-sync", .takes = run_zero_timeout_at_once},
    {"timeout-before-microtasks", .before_drain = zero_timeouts_first},
    {"immediate-sync", .takes = run_immediate_at_once},
    {"immediate-before-ticks", .before_drain = immediates_first},
    {"promise-before-tick", .before_drain = jobs_first},
    {"first-written-wins", .takes = note_which_came_first, .before_drain = older_queue_first},
    {"shared-microtask-fifo", .takes = queue_tick_as_job},
    {"tick-preempts-jobs", .before_drain = ticks_after_each_job},
    {"jobs-after-each-tick", .before_drain = jobs_after_each_tick},
    {"drain-between-phases", .drains_between_phases_only = true},
    {"timeout-always-first", .skips_timers = make_zero_timeouts_due},
    {"immediate-always-first", .skips_timers = new_timers_yield_to_immediates},
    {"timeout-first-in-io", .before_check = zero_timeouts_after_io},
    {"io-before-immediate", .adjust_request = finish_in_next_poll},
    {"never-waits-for-thread", .has_endless_threads = true},
    {"timers-in-creation-order", .adjust_delay = longest_pending_delay},
    {"emit-async", .defers_listeners = true},
    {"close-in-close-phase", .postpones_close = true},
    {"worker-starts-at-once", .workers_start_at_once = true},
    {"esm-like-commonjs", .modules_are_scripts = true},
    {"executor-async", .rewriting = DEFER_EXECUTORS},
    {"async-body-deferred", .rewriting = DEFER_ASYNC_BODIES},
    {"await-blocks-caller", .rewriting = BLOCK_AT_AWAIT},
    {"await-three-jobs", .rewriting = AWAIT_NEW_PROMISES},
};

const WrongRule *wrong_rule_at(size_t index) {
    return index < G_N_ELEMENTS(RULES) ? &RULES[index] : NULL;
}
