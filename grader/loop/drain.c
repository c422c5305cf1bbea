#include "key/own_tasks.h"
#include "loop/own_tasks.h"
#include "loop/state.h"

static void queue_tick(Runtime *runtime, const char *call, Callback callback) {
    TaskOrigin origin = {.kind = TASK_TICK, .call = call};
    if (runtime->exit_cause != NOT_EXITING) {
        callback_release(callback);
    } else if (!wrong_rule_takes(runtime, callback, origin)) {
        tasks_add(runtime, &runtime->ticks, callback, origin);
    }
}

void runtime_next_tick(Runtime *runtime, Callback callback) {
    queue_tick(runtime, PROGRAM_TICK, callback);
}

void runtime_own_tick(Runtime *runtime, Callback callback) {
    queue_tick(runtime, OWN_TASK, callback);
}

static Outcome finish_first_job(void *data) {
    Runtime *runtime = data;
    tasks_finish_first(runtime, &runtime->jobs);
    return RETURNED;
}

/* With an engine the job waits here all the same, and a stand-in holds its place among the engine's
 * own. */
void runtime_queue_job(Runtime *runtime, const char *call, Callback callback) {
    TaskOrigin origin = {.kind = TASK_JOB, .call = call};
    if (wrong_rule_takes(runtime, callback, origin)) {
        return;
    }
    tasks_add(runtime, &runtime->jobs, callback, origin);
    if (runtime->program.queue_job) {
        runtime->program.queue_job(runtime->program.data,
                                   (Callback){finish_first_job, NULL, runtime});
    }
}

Outcome ticks_run_all(Runtime *runtime) {
    while (runtime->ticks.length > 0) {
        runtime_rest(runtime, BEFORE_TICK);
        runtime_count(runtime, EFFORT_MICROTASK, 1);
        if (tasks_finish_first(runtime, &runtime->ticks) == THREW) {
            return THREW;
        }
    }
    return RETURNED;
}

bool jobs_are_waiting(const Runtime *runtime) {
    const Program *program = &runtime->program;
    return program->has_job ? program->has_job(program->data) : runtime->jobs.length > 0;
}

void jobs_run_one(Runtime *runtime) {
    task_count(runtime);
    runtime_count(runtime, EFFORT_MICROTASK, 1);
    if (!runtime->program.run_job) {
        finish_first_job(runtime);
        return;
    }
    tally_note(&runtime->run->tally, 0);
    tracer_expect_engine_job(runtime);
    runtime->program.run_job(runtime->program.data);
    tracer_end_step(runtime);
}

void jobs_run_all(Runtime *runtime) {
    while (jobs_are_waiting(runtime)) {
        runtime_rest(runtime, BEFORE_JOB);
        jobs_run_one(runtime);
    }
}

Outcome drain(Runtime *runtime) {
    runtime->run->tally.drains++;
    if (runtime->run->rule->before_drain && runtime->run->rule->before_drain(runtime) == THREW) {
        return THREW;
    }
    for (;;) {
        do {
            if (ticks_run_all(runtime) == THREW) {
                return THREW;
            }
            jobs_run_all(runtime);
        } while (runtime->ticks.length > 0);
        if (!rejections_are_waiting(runtime)) {
            return RETURNED;
        }
        if (rejections_report(runtime) == THREW) {
            return THREW;
        }
    }
}

void drain_after(Runtime *runtime, Outcome outcome) {
    if (outcome == RETURNED) {
        drain(runtime);
    }
}

static bool has_stranded(const Runtime *runtime) {
    return runtime->ticks.length > 0 || jobs_are_waiting(runtime) ||
           rejections_are_waiting(runtime);
}

void drain_by_chance(Runtime *runtime) {
    while (has_stranded(runtime) && choose_number(runtime, CHOICE_STRANDED, 2) == 1) {
        drain(runtime);
    }
}

Outcome drain_between(Runtime *runtime) {
    return runtime->run->rule->drains_between_phases_only ? RETURNED : drain(runtime);
}
