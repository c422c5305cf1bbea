#include "loop/state.h"

const WrongRule *wrong_rule_none(void) {
    static const WrongRule NONE = {0};
    return &NONE;
}

bool wrong_rule_takes(Runtime *runtime, Callback callback, TaskOrigin origin) {
    const WrongRule *rule = runtime->run->rule;
    return rule->takes && rule->takes(runtime, callback, origin);
}

bool runtime_defers_listeners(const Runtime *runtime) {
    return runtime->run->rule->defers_listeners;
}
