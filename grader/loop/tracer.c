/* An engine queues its jobs unseen. To learn when, the tracer puts a marker in the engine's queue
 * after each step and before each other task: a job was queued just before the marker that follows
 * it. */
#include "key/trace_folding.h"
#include "loop/state.h"

enum { MAX_RECORDED_STEPS = 50000 };

typedef struct {
    int step;
    int tasks_before;
    int ideal_ms;
} Marker;

typedef struct {
    int rank; // in the order of queueing
    Race race;
} TaskNotes;

struct Tracer {
    Trace *trace;
    GArray *notes;   // of TaskNotes, one for each task
    GArray *markers; // of Marker
    guint next_marker;
    Race race; // for the next step of the loop
    bool in_step, expects_engine_job;
};

Tracer *tracer_new(void) {
    Tracer *tracer = g_new0(Tracer, 1);
    tracer->trace = trace_new();
    tracer->notes = g_array_new(FALSE, FALSE, sizeof(TaskNotes));
    tracer->markers = g_array_new(FALSE, FALSE, sizeof(Marker));
    return tracer;
}

Trace *tracer_finish(Tracer *tracer, bool cut_short) {
    Trace *trace = tracer->trace;
    g_autofree int *ranks = g_new(int, tracer->notes->len);
    for (guint i = 0; i < tracer->notes->len; i++) {
        ranks[i] = g_array_index(tracer->notes, TaskNotes, i).rank;
    }
    trace->truncated |= cut_short;
    trace_sort_tasks(trace, ranks);
    trace_hide_plumbing(trace);
    trace_fold(trace);
    g_array_unref(tracer->notes);
    g_array_unref(tracer->markers);
    g_free(tracer);
    return trace;
}

bool runtime_is_tracing(const Runtime *runtime) {
    return runtime->run->tracer && !runtime->run->tracer->trace->truncated;
}

static int last_step(const Tracer *tracer) {
    return (int)tracer->trace->steps->len - 1;
}

static int ideal_ms(const Runtime *runtime) {
    return (int)MIN(runtime->clock.ideal_ms, INT32_MAX);
}

static int current_line(const Runtime *runtime) {
    return runtime->run->tracer->in_step ? runtime->program.current_line(runtime->program.data) : 0;
}

static int add_task(Tracer *tracer, TraceTask task, int rank) {
    task.ran_in = task.left_in = NO_STEP;
    g_array_append_val(tracer->trace->tasks, task);
    g_array_append_vals(tracer->notes, &(TaskNotes){.rank = rank}, 1);
    return (int)tracer->notes->len - 1;
}

static Outcome pass_marker(void *data) {
    Tracer *tracer = data;
    tracer->next_marker++;
    tracer->expects_engine_job = false;
    return RETURNED;
}

static Marker marker_now(Runtime *runtime) {
    return (Marker){last_step(runtime->run->tracer), (int)runtime->run->tracer->notes->len,
                    ideal_ms(runtime)};
}

static void add_marker(Runtime *runtime) {
    Tracer *tracer = runtime->run->tracer;
    if (runtime->program.queue_job && jobs_are_waiting(runtime)) {
        Marker marker = marker_now(runtime);
        g_array_append_val(tracer->markers, marker);
        runtime->program.queue_job(runtime->program.data, (Callback){pass_marker, NULL, tracer});
    }
}

/* Whether there is a trace to add to. The first sign of life from an engine's job opens its step.
 */
static bool is_recording(Runtime *runtime) {
    Tracer *tracer = runtime->run->tracer;
    if (runtime_is_tracing(runtime) && tracer->expects_engine_job) {
        Marker marker = marker_now(runtime);
        if (tracer->next_marker < tracer->markers->len) {
            marker = g_array_index(tracer->markers, Marker, tracer->next_marker);
        }
        TraceTask job = {.kind = TASK_JOB,
                         .call = g_intern_static_string("then"),
                         .queued_in = marker.step,
                         .queued_ms = marker.ideal_ms};
        tracer_begin_step(runtime, add_task(tracer, job, 2 * marker.tasks_before - 1));
    }
    return runtime_is_tracing(runtime);
}

/* Node's own code does much of a call's work on ticks: this is that call's line, or 0. */
static int line_behind(const Tracer *tracer) {
    const Trace *trace = tracer->trace;
    for (int step = last_step(tracer); step != NO_STEP;) {
        const TraceTask *task = trace_task(trace, trace_step(trace, step)->task);
        if (task->kind != TASK_TICK || task->line > 0) {
            return task->kind == TASK_TICK ? task->line : 0;
        }
        step = task->queued_in;
    }
    return 0;
}

int tracer_note_queued(Runtime *runtime, TaskOrigin origin) {
    if (!origin.call || !is_recording(runtime)) {
        return UNTRACED;
    }
    Tracer *tracer = runtime->run->tracer;
    bool unqueued =
        origin.kind == TASK_MAIN || origin.kind == TASK_BEFORE_EXIT || origin.kind == TASK_EXIT;
    add_marker(runtime);
    TraceTask task = {.kind = origin.kind,
                      .call = g_intern_string(origin.call),
                      .line = unqueued ? 0 : current_line(runtime),
                      .queued_in = unqueued ? NO_STEP : last_step(tracer),
                      .delay_ms = origin.delay_ms,
                      .queued_ms = ideal_ms(runtime),
                      .trips = origin.trips,
                      .threads = origin.trips > 0 ? runtime->run->pool_size : 0,
                      .least_ms = origin.duration.least_ms,
                      .most_ms = origin.duration.most_ms};
    if (task.line == 0 && (task.kind == TASK_SOCKET || task.kind == TASK_SHUTDOWN)) {
        task.line = line_behind(tracer);
    }
    return add_task(tracer, task, 2 * (int)tracer->notes->len);
}

void tracer_note_repeat(Runtime *runtime, int task, int last_beat) {
    if (runtime->run->tracer && task != UNTRACED) {
        const Trace *trace = runtime->run->tracer->trace;
        const TraceTask *beat = trace_task(trace, last_beat);
        trace_task(trace, task)->line = beat->line;
        trace_task(trace, task)->queued_ms = trace_step(trace, beat->ran_in)->clock_ms;
    }
}

void tracer_note_cancelled(Runtime *runtime, int task) {
    if (task != UNTRACED && is_recording(runtime)) {
        trace_task(runtime->run->tracer->trace, task)->left_in = last_step(runtime->run->tracer);
    }
}

void tracer_begin_step(Runtime *runtime, int task) {
    if (!runtime_is_tracing(runtime) || task == UNTRACED) {
        return;
    }
    Tracer *tracer = runtime->run->tracer;
    tracer->expects_engine_job = false;
    if (tracer->trace->steps->len == MAX_RECORDED_STEPS) {
        tracer->trace->truncated = true;
        return;
    }
    TraceTask *traced = trace_task(tracer->trace, task);
    TraceStep step = {.task = task,
                      .phase = runtime->phase,
                      .turn = runtime->turn,
                      .clock_ms = ideal_ms(runtime),
                      .first_line = (int)tracer->trace->print_lines->len,
                      .race = g_array_index(tracer->notes, TaskNotes, task).race};
    if (!is_microtask(traced->kind)) {
        step.race = step.race.kind != NO_RACE ? step.race : tracer->race;
        tracer->race = (Race){.kind = NO_RACE};
    }
    g_array_append_val(tracer->trace->steps, step);
    traced->ran_in = traced->left_in = last_step(tracer);
    tracer->in_step = true;
}

void tracer_expect_engine_job(Runtime *runtime) {
    if (runtime->run->tracer) {
        runtime->run->tracer->expects_engine_job = true;
    }
}

void tracer_end_step(Runtime *runtime) {
    if (is_recording(runtime) && runtime->run->tracer->in_step) {
        runtime->run->tracer->in_step = false;
        add_marker(runtime);
    }
}

static TraceStep *current_step(const Tracer *tracer) {
    return trace_step(tracer->trace, last_step(tracer));
}

void runtime_label_job(Runtime *runtime, const char *call, int line) {
    if (is_recording(runtime)) {
        TraceTask *task =
            trace_task(runtime->run->tracer->trace, current_step(runtime->run->tracer)->task);
        if (task->kind == TASK_JOB) {
            task->call = g_intern_string(call);
            task->line = line;
        }
    }
}

void tracer_note_line(Runtime *runtime) {
    if (!is_recording(runtime)) {
        return;
    }
    Tracer *tracer = runtime->run->tracer;
    int line = current_line(runtime);
    g_array_append_val(tracer->trace->print_lines, line);
    current_step(tracer)->line_count++;
    TraceTask *task = trace_task(tracer->trace, current_step(tracer)->task);
    if (task->kind == TASK_JOB && task->line == 0) {
        task->line = line;
    }
}

void tracer_note_throw(Runtime *runtime) {
    if (is_recording(runtime)) {
        current_step(runtime->run->tracer)->threw = true;
    }
}

const TraceTask *tracer_task(const Runtime *runtime, int task) {
    return task == UNTRACED ? NULL : trace_task(runtime->run->tracer->trace, task);
}

void tracer_add_race(Runtime *runtime, int about, Race race) {
    Tracer *tracer = runtime->run->tracer;
    Race *noted =
        about == UNTRACED ? &tracer->race : &g_array_index(tracer->notes, TaskNotes, about).race;
    if (noted->kind == NO_RACE) {
        *noted = race;
    }
}

void tracer_replace_race(Runtime *runtime, Race race) {
    if (is_recording(runtime) && runtime->run->tracer->in_step) {
        current_step(runtime->run->tracer)->race = race;
    }
}
