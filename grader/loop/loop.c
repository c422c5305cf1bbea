#include "loop/loop.h"

#include "loop/mail.h"
#include "loop/pool_jobs.h"
#include "loop/state.h"

enum { PENDING_ROUNDS_AFTER_POLL = 8 }; // libuv's limit

static bool is_alive(const Runtime *runtime) {
    if (wrong_rule_ends_loop(runtime)) {
        return false;
    }
    return runtime->timers.with_ref > 0 || runtime->immediates_with_ref > 0 ||
           runtime->requests.length > 0 || handles_keep_alive(&runtime->handles);
}

static bool has_nothing_ready(const Runtime *runtime) {
    return is_alive(runtime) && runtime->immediates_with_ref == 0 &&
           !handles_have_work(&runtime->handles);
}

/* An immediate without a ref does not stop the poll from blocking, but Node wakes up now and then
 * for reasons of its own. */
bool loop_is_idle(const Runtime *runtime) {
    return has_nothing_ready(runtime) && runtime->immediates.length == 0;
}

bool loop_would_block(const Runtime *runtime) {
    return loop_is_idle(runtime) && !runtime->thread.woken_by;
}

/* While a quick request is out, how long the poll takes is the world's to say. */
static void wait_if_idle(Runtime *runtime) {
    mail_begin_turn(runtime);
    if (!pool_is_slow(runtime) || !has_nothing_ready(runtime)) {
        return;
    }
    if (runtime->immediates.length > 0 && choose_number(runtime, CHOICE_WAKING, 2) == 0) {
        return;
    }
    const TimerList *soonest = timer_lists_soonest(&runtime->timers);
    Moment expiry = soonest ? timer_list_expiry(soonest) : (Moment){0};
    if (mail_wait(runtime, soonest ? &expiry : NULL)) {
        return;
    }
    if (runtime->pool_jobs.count > 0) {
        pool_jobs_wait(runtime, soonest ? &expiry : NULL);
    } else if (soonest) {
        clock_wait_until(runtime, expiry);
    } else {
        run_never_ends(runtime);
    }
}

/* It counts as turn 0, even if it runs inside the first. */
static void run_main_script(Runtime *runtime) {
    int turn = runtime->turn;
    runtime->has_begun = true;
    runtime->turn = 0;
    runtime->phase = PHASE_MAIN;
    wrong_rule_prepare(runtime);
    task_run_once(runtime, runtime->program.run_main,
                  (TaskOrigin){.kind = TASK_MAIN, .call = "main"});
    if (runtime->program.is_module && !runtime->run->rule->modules_are_scripts) {
        jobs_run_all(runtime); // a module's body is itself a job
    }
    drain(runtime);
    runtime->turn = turn;
}

/* It is a callback of that phase, so a worker's handles may follow. */
static void run_script_in_poll(Runtime *runtime) {
    handles_begin_poll(runtime);
    run_main_script(runtime);
    runtime->phase = PHASE_POLL;
    handles_deliver_wakeup(runtime);
}

/* The phases */

static void run_timers(Runtime *runtime) {
    const WrongRule *rule = runtime->run->rule;
    runtime->turn++;
    runtime->phase = PHASE_TIMERS;
    if (!rule->skips_timers || !rule->skips_timers(runtime)) {
        timers_run_due(runtime);
    }
    runtime->in_first_pass = false;
}

static void run_pending(Runtime *runtime, int rounds) {
    for (; rounds > 0 && runtime->handles.pending.length > 0; rounds--) {
        runtime->phase = PHASE_PENDING;
        handles_run_pending(runtime);
    }
}

static void run_poll(Runtime *runtime) {
    if (!runtime->has_begun) {
        run_script_in_poll(runtime);
        return;
    }
    runtime_rest(runtime, BEFORE_POLL);
    work_count_turn(runtime);
    wait_if_idle(runtime);
    runtime->phase = PHASE_POLL;
    handles_begin_poll(runtime);
    pool_begin_poll(runtime);

    handles_deliver_before_wakeup(runtime);
    pool_deliver_finished(runtime);
    mail_deliver_ends(runtime);
    handles_deliver_wakeup(runtime);
    handles_deliver_after_wakeup(runtime);
}

static void run_check(Runtime *runtime) {
    if (runtime->run->rule->before_check) {
        runtime->run->rule->before_check(runtime);
    }
    if (runtime->run->version->drains_before_check) {
        drain(runtime);
    }
    drain_by_chance(runtime);
    runtime->phase = PHASE_CHECK;
    mail_deliver_ends(runtime);
    immediates_run_batch(runtime);
}

static void run_closing(Runtime *runtime) {
    runtime->phase = PHASE_CLOSE;
    handles_run_closing(runtime);
}

/* Node's event loop. */
static void run_loop(Runtime *runtime) {
    run_timers(runtime);
    do {
        run_pending(runtime, 1);
        run_poll(runtime);
        run_pending(runtime, PENDING_ROUNDS_AFTER_POLL);
        run_check(runtime);
        run_closing(runtime);
        run_timers(runtime);
    } while (is_alive(runtime));
}

bool loop_run_nested(Runtime *runtime) {
    Phase phase = runtime->phase;
    bool has_work = is_alive(runtime);
    if (has_work) {
        run_loop(runtime);
    }
    runtime->phase = phase;
    return has_work;
}

bool loop_reads_script(const Runtime *runtime) {
    return runtime->program.is_module && runtime->run->version->module_runs_in_poll;
}

void loop_run(Runtime *runtime) {
    if (runtime_is_main(runtime) && !loop_reads_script(runtime)) {
        run_main_script(runtime);
    }
    do {
        if (is_alive(runtime) || !runtime->has_begun) {
            runtime->in_first_pass = true;
            run_loop(runtime);
        }
        runtime->phase = PHASE_EXIT;
        drain_after(runtime,
                    task_run_once(runtime, runtime->program.emit_before_exit,
                                  (TaskOrigin){.kind = TASK_BEFORE_EXIT, .call = "beforeExit"}));
    } while (is_alive(runtime));
    exit_naturally(runtime);
}
