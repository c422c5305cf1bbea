#include "javascript/javascript.h"

#include "javascript/arrays.h"
#include "javascript/errors.h"
#include "javascript/globals.h"
#include "javascript/guard.h"
#include "javascript/hooks.h"
#include "javascript/io.h"
#include "javascript/modules.h"
#include "javascript/process.h"
#include "javascript/promises.h"
#include "javascript/reflection.h"
#include "javascript/scans.h"
#include "javascript/scenario.h"
#include "javascript/state.h"
#include "javascript/text.h"
#include "javascript/timers.h"
#include "javascript/unknowns.h"
#include "javascript/versions.h"
#include "javascript/warm_up.h"
#include "javascript/workers.h"
#include "javascript/wrong_rules.h"

static Outcome run_main(void *js) {
    engine_start(js);
    version_apply(js);
    scenario_guard_globals(js);
    engine_of(js)->is_in_script = true;
    Outcome outcome = modules_run_main(js);
    engine_of(js)->is_in_script = false;
    return outcome;
}

static int current_line(void *js) {
    return line_of_call(js);
}

void javascript_load_scenario(Runtime *runtime, const char *source, const char *student_file) {
    JSContext *js = engine_new(runtime, source);
    scenario_install(js, student_file);
    bool knows_layout = state_install(js);
    guards_install(js);
    errors_install(js);
    promises_install(js);
    process_install(js);
    timers_install(js);
    files_install(js);
    ports_install(js);
    computations_install(js);
    sockets_install(js);
    workers_install(js);
    hooks_install(js);
    arrays_install(js);
    text_install(js);
    unknowns_install(js);
    reflection_install(js);
    scans_install(js);
    globals_install(js);
    warm_up(js);
    runtime_set_program(runtime, (Program){.data = js,
                                           .is_module = modules_load_main(js),
                                           .run_main = run_main,
                                           .emit_before_exit = js_emit_before_exit,
                                           .emit_exit = js_emit_exit,
                                           .current_line = current_line,
                                           .pool_size = js_pool_size,
                                           .queue_job = promises_queue_job,
                                           .has_job = promises_have_job,
                                           .run_job = promises_run_job,
                                           .rewrite = wrong_rule_rewrite_program,
                                           .memory = knows_layout ? &ENGINE_MEMORY : NULL});
}

void javascript_load(Runtime *runtime, const char *source) {
    javascript_load_scenario(runtime, source, NULL);
}
