#include "loop/loop.h"
#include "loop/state.h"

const WrongRule *wrong_rule_none(void) {
    static const WrongRule NONE = {0};
    return &NONE;
}

bool wrong_rule_takes(Runtime *runtime, Callback callback, TaskOrigin origin) {
    const WrongRule *rule = runtime->run->rule;
    return rule->takes && rule->takes(runtime, callback, origin);
}

bool runtime_postpones_close(const Runtime *runtime) {
    return runtime->run->rule->postpones_close && runtime->phase != PHASE_CLOSE;
}

bool runtime_defers_listeners(const Runtime *runtime) {
    return runtime->run->rule->defers_listeners;
}

void wrong_rule_prepare(Runtime *runtime) {
    const Program *program = &runtime->program;
    Rewriting rewriting = runtime->run->rule->rewriting;
    bool is_idle = rewriting != AS_WRITTEN &&
                   !(program->rewrite && program->rewrite(program->data, rewriting));
    if (is_idle && runtime_is_main(runtime)) {
        refuse("the wrong rule has nothing to change in it");
    }
}

bool wrong_rule_ends_loop(const Runtime *runtime) {
    return runtime->blocker.holds && runtime->blocker.holds(runtime->blocker.data);
}

void runtime_block_until(Runtime *runtime, Condition condition) {
    Condition outer = runtime->blocker;
    runtime->blocker = condition;
    task_count(runtime); // so that a loop of awaits meets the limit
    while (!condition.holds(condition.data)) {
        if (runtime->ticks.length > 0) {
            tasks_finish_first(runtime, &runtime->ticks);
        } else if (jobs_are_waiting(runtime)) {
            jobs_run_one(runtime);
        } else if (!loop_run_nested(runtime)) {
            refuse("it waits for something that never comes");
        }
    }
    runtime->blocker = outer;
}
