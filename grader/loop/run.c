#include "base/problem.h"
#include "loop/footprint.h"
#include "loop/output.h"
#include "loop/state.h"
#include "machine/snapshot.h"
#include "machine/watchdog.h"

#include <limits.h>
#include <unistd.h>

static Runtime *the_runtime;

void run_stop(Runtime *runtime, RunStatus status) {
    runtime->run->status = status;
    siglongjmp(*runtime->run->escape, 1);
}

void run_never_ends(Runtime *runtime) {
    Runtime *main_thread = runtime_main(runtime);
    main_thread->ending = ENDING_NEVER;
    main_thread->exit_code = 0;
    run_stop(runtime, RUN_ENDED);
}

/* Calls `step`, and returns even if the run ends there. */
static void run_guarded(Runtime *runtime, void (*step)(Runtime *runtime, void *data), void *data) {
    sigjmp_buf escape;
    if (sigsetjmp(escape, false) == 0) {
        runtime->run->escape = &escape;
        step(runtime, data);
    }
    runtime->run->escape = NULL;
}

static void stop_as_refused(void) {
    if (the_runtime->run->escape) {
        run_stop(the_runtime, RUN_REFUSED);
    }
}

static char folder[PATH_MAX];

void run_set_folder(const char *path) {
    g_strlcpy(folder, path, sizeof folder);
}

const char *run_folder(void) {
    if (!folder[0] && !getcwd(folder, sizeof folder)) {
        refuse("its scratch folder is gone. Leave TMPDIR alone while loopgrade runs");
    }
    return folder;
}

typedef struct {
    void (*load)(Runtime *runtime, const void *data);
    const void *data;
} Loader;

static void call_loader(Runtime *runtime, void *data) {
    const Loader *loader = data;
    loader->load(runtime, loader->data);
}

Runtime *runtime_load(void (*load)(Runtime *runtime, const void *data), const void *data,
                      GError **error) {
    g_assert(!the_runtime);
    the_runtime = heap_new(Runtime);
    the_runtime->run = heap_new(Run);
    the_runtime->run->rule = wrong_rule_none();
    refusal_set_handler(stop_as_refused);
    run_guarded(the_runtime, call_loader, &(Loader){load, data});
    if (the_runtime->run->status == RUN_REFUSED) {
        problem(error, "%s", run_refusal());
        return NULL;
    }
    snapshot_push();
    return the_runtime;
}

void runtime_set_program(Runtime *runtime, Program program) {
    runtime->program = program;
}

bool runtime_is_module(const Runtime *runtime) {
    return runtime->program.is_module;
}

const NodeVersion *runtime_node_version(const Runtime *runtime) {
    return runtime->run->version;
}

static void run_program(Runtime *runtime, void *unused G_GNUC_UNUSED) {
    if (runtime->run->skewed) {
        heap_alloc(1000); // moves the blocks that follow
    }
    threads_run(runtime);
}

static void check_output(Runtime *runtime, void *unused G_GNUC_UNUSED) {
    output_check(runtime);
    runtime->run->status = RUN_ENDED;
}

RunStatus runtime_run(Runtime *runtime, const World *world, Conditions conditions) {
    snapshot_restore();
    watchdog_reset();
    runtime->run->world = world;
    runtime->run->version = node_version_find(conditions.node_version);
    runtime->run->rule = conditions.rule ? conditions.rule : wrong_rule_none();
    runtime->run->tracer = conditions.tracer;
    runtime->run->lag_ms = conditions.lag_ms;
    runtime->run->callback_limit = conditions.brief ? BRIEF_CALLBACKS : MAX_CALLBACKS;
    runtime->run->slow_io = conditions.slow_io;
    runtime->run->skewed = conditions.skewed;
    runtime->run->never_ends = conditions.never_ends;
    runtime->run->chance = conditions.chance;
    runtime->run->pace = conditions.pace;

    run_guarded(runtime, run_program, NULL);
    footprint_end_line();
    if (runtime->run->status == RUN_ENDED) {
        runtime->run->status = RUN_GOING;
        run_guarded(runtime, check_output, NULL);
    }
    return runtime->run->status;
}

Order *run_order(const Runtime *runtime) {
    Order *order = g_new0(Order, 1);
    order->lines = output_lines(runtime);
    order->ending = runtime->ending;
    order->exit_code = runtime->exit_code & 0xff; // as the operating system reports it
    if (order->ending == ENDING_CRASH) {
        order->crash = g_utf8_make_valid(runtime->crash, -1);
    }
    return order;
}
