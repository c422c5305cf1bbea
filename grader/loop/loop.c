#include "loop/loop.h"

#include "loop/state.h"

static bool is_alive(const Runtime *runtime) {
    return runtime->timers.with_ref > 0 || runtime->immediates_with_ref > 0 ||
           runtime->requests.length > 0 || ports_keep_alive(runtime);
}

static bool has_nothing_ready(const Runtime *runtime) {
    return is_alive(runtime) && runtime->immediates_with_ref == 0 &&
           runtime->closing_ports.length == 0 && !ports_have_messages(runtime);
}

/* An immediate without a ref does not stop the poll from blocking, but Node wakes up now and then
 * for reasons of its own. */
bool loop_would_block(const Runtime *runtime) {
    return has_nothing_ready(runtime) && runtime->immediates.length == 0;
}

static void wait_if_idle(Runtime *runtime) {
    if (runtime->requests.length > 0 || !has_nothing_ready(runtime)) {
        return;
    }
    const TimerList *soonest = timer_lists_soonest(&runtime->timers);
    if (runtime->immediates.length > 0 && runtime->run->world->choose(runtime, 2) == 0) {
        return;
    }
    if (!soonest) {
        run_never_ends(runtime); // an open port, and nothing that could send to it
    }
    clock_wait_until(runtime, timer_list_expiry(soonest));
}

void loop_check(Runtime *runtime) {
    ports_deliver(runtime);
    if (runtime->run->rule->before_check) {
        runtime->run->rule->before_check(runtime);
    }
    if (runtime->run->version->drains_before_check) {
        drain(runtime);
    }
    drain_by_chance(runtime);
    runtime->phase = PHASE_CHECK;
    immediates_run_batch(runtime);
}

static void timers_phase(Runtime *runtime) {
    runtime->turn++;
    runtime->phase = PHASE_TIMERS;
    if (!runtime->run->rule->skips_timers || !runtime->run->rule->skips_timers(runtime)) {
        timers_run_due(runtime);
    }
}

static void turn(Runtime *runtime) {
    clock_count_turn(runtime);
    wait_if_idle(runtime);
    runtime->run->world->poll_check_close(runtime);
    timers_phase(runtime);
}

/* libuv does not look again whether the loop is alive between its first timers and its first turn.
 */
static void run_until_dry(Runtime *runtime) {
    runtime->in_first_pass = true;
    timers_phase(runtime);
    runtime->in_first_pass = false;
    do {
        turn(runtime);
    } while (is_alive(runtime));
}

static void run_main_script(Runtime *runtime) {
    task_run_once(runtime, runtime->program.run_main,
                  (TaskOrigin){.kind = TASK_MAIN, .call = "main"});
    if (runtime->program.is_module && !runtime->run->rule->modules_are_scripts) {
        jobs_run_all(runtime); // a module's body is itself a job
    }
    drain(runtime);
}

static void finish_module_turn(Runtime *runtime) {
    runtime->turn++;
    loop_check(runtime);
    ports_run_closed(runtime);
    timers_phase(runtime);
    while (is_alive(runtime)) {
        turn(runtime);
    }
}

void loop_run(Runtime *runtime) {
    run_main_script(runtime);
    if (runtime->program.is_module && runtime->run->version->module_runs_in_poll) {
        finish_module_turn(runtime);
    }
    do {
        if (is_alive(runtime)) {
            run_until_dry(runtime);
        }
        runtime->phase = PHASE_EXIT;
        drain_after(runtime,
                    task_run_once(runtime, runtime->program.emit_before_exit,
                                  (TaskOrigin){.kind = TASK_BEFORE_EXIT, .call = "beforeExit"}));
    } while (is_alive(runtime));
    exit_naturally(runtime);
}
