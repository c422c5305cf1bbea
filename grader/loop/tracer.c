/* An engine queues its jobs unseen. To learn when, the tracer puts a marker in the engine's queue
 * after each step and before each other task: a job was queued just before the marker that follows
 * it. */
#include "key/own_tasks.h"
#include "key/trace_folding.h"
#include "loop/own_tasks.h"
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

/* What there is one of for each thread. A worker's steps may come in the midst of the main one's.
 */
typedef struct {
    GArray *markers; // of Marker
    guint next_marker;
    int step;  // its latest
    Race race; // for the next step of the loop
    bool in_step, expects_engine_job;
} Lane;

struct Tracer {
    Trace *trace;
    GArray *notes;    // of TaskNotes, one for each task
    GPtrArray *lanes; // of Lane, by the thread's number
    bool io_is_slow;  // then its order is what the trace is to show
};

static void lane_free(void *lane) {
    g_array_unref(((Lane *)lane)->markers);
    g_free(lane);
}

/* A worker goes on from the step that starts it. */
static Lane *lane_of(const Runtime *runtime) {
    GPtrArray *lanes = runtime->run->tracer->lanes;
    while ((int)lanes->len <= runtime->thread.number) {
        Lane *lane = g_new0(Lane, 1);
        lane->markers = g_array_new(FALSE, FALSE, sizeof(Marker));
        lane->step = lanes->len > 0 ? ((const Lane *)lanes->pdata[0])->step : NO_STEP;
        g_ptr_array_add(lanes, lane);
    }
    return lanes->pdata[runtime->thread.number];
}

Tracer *tracer_new(void) {
    Tracer *tracer = g_new0(Tracer, 1);
    tracer->trace = trace_new();
    tracer->notes = g_array_new(FALSE, FALSE, sizeof(TaskNotes));
    tracer->lanes = g_ptr_array_new_with_free_func(lane_free);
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
    trace_fold(trace, tracer->io_is_slow);
    g_array_unref(tracer->notes);
    g_ptr_array_unref(tracer->lanes);
    g_free(tracer);
    return trace;
}

bool runtime_is_tracing(const Runtime *runtime) {
    return runtime->run->tracer && !runtime->run->tracer->trace->truncated;
}

static int last_step(const Runtime *runtime) {
    return lane_of(runtime)->step;
}

static int ideal_ms(const Runtime *runtime) {
    return (int)MIN(runtime->clock.ideal_ms, INT32_MAX);
}

int tracer_current_line(const Runtime *runtime) {
    bool is_known =
        runtime_is_tracing(runtime) && lane_of(runtime)->in_step && !runtime->thread.has_own_file;
    return is_known ? runtime->program.current_line(runtime->program.data) : 0;
}

static int add_task(Tracer *tracer, TraceTask task, int rank) {
    task.ran_in = task.left_in = NO_STEP;
    g_array_append_val(tracer->trace->tasks, task);
    g_array_append_vals(tracer->notes, &(TaskNotes){.rank = rank}, 1);
    return (int)tracer->notes->len - 1;
}

static Outcome pass_marker(void *data) {
    Lane *lane = data;
    lane->next_marker++;
    lane->expects_engine_job = false;
    return RETURNED;
}

static Marker marker_now(Runtime *runtime) {
    return (Marker){last_step(runtime), (int)runtime->run->tracer->notes->len, ideal_ms(runtime)};
}

static void add_marker(Runtime *runtime) {
    Lane *lane = lane_of(runtime);
    if (runtime->program.queue_job && jobs_are_waiting(runtime)) {
        Marker marker = marker_now(runtime);
        g_array_append_val(lane->markers, marker);
        runtime->program.queue_job(runtime->program.data, (Callback){pass_marker, NULL, lane});
    }
}

/* Whether there is a trace to add to. The first sign of life from an engine's job opens its step.
 */
static bool is_recording(Runtime *runtime) {
    Tracer *tracer = runtime->run->tracer;
    if (runtime_is_tracing(runtime) && lane_of(runtime)->expects_engine_job) {
        Marker marker = marker_now(runtime);
        if (lane_of(runtime)->next_marker < lane_of(runtime)->markers->len) {
            marker =
                g_array_index(lane_of(runtime)->markers, Marker, lane_of(runtime)->next_marker);
        }
        TraceTask job = {.kind = TASK_JOB,
                         .thread = runtime->thread.number,
                         .call = g_intern_static_string("then"),
                         .queued_in = marker.step,
                         .queued_ms = marker.ideal_ms};
        tracer_begin_step(runtime, add_task(tracer, job, 2 * marker.tasks_before - 1));
    }
    return runtime_is_tracing(runtime);
}

/* Node's own code does much of a call's work on ticks: this is that call's line, or 0. */
static int line_behind(const Runtime *runtime) {
    const Trace *trace = runtime->run->tracer->trace;
    for (int step = last_step(runtime); step != NO_STEP;) {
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
    bool unqueued = (origin.kind == TASK_MAIN && runtime_is_main(runtime)) ||
                    origin.kind == TASK_BEFORE_EXIT || origin.kind == TASK_EXIT;
    add_marker(runtime);
    TraceTask task = {.kind = origin.kind,
                      .thread = (origin.runs_on ? origin.runs_on : runtime)->thread.number,
                      .call = g_intern_string(origin.call),
                      .line = unqueued ? 0 : tracer_current_line(runtime),
                      .queued_in = unqueued ? NO_STEP : last_step(runtime),
                      .delay_ms = origin.delay_ms,
                      .queued_ms = ideal_ms(runtime),
                      .trips = origin.trips,
                      .threads = origin.trips > 0 ? runtime->run->pool_size : 0,
                      .least_ms = origin.duration.least_ms,
                      .most_ms = origin.duration.most_ms};
    task.line = origin.line > 0 ? origin.line : task.line;
    if (task.line == 0 && (task.kind == TASK_SOCKET || task.kind == TASK_SHUTDOWN)) {
        task.line = line_behind(runtime);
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
        trace_task(runtime->run->tracer->trace, task)->left_in = last_step(runtime);
    }
}

void tracer_begin_step(Runtime *runtime, int task) {
    if (!runtime_is_tracing(runtime) || task == UNTRACED) {
        return;
    }
    Tracer *tracer = runtime->run->tracer;
    lane_of(runtime)->expects_engine_job = false;
    if (tracer->trace->steps->len == MAX_RECORDED_STEPS) {
        tracer->trace->truncated = true;
        return;
    }
    TraceTask *traced = trace_task(tracer->trace, task);
    TraceStep step = {.task = task,
                      .thread = traced->thread,
                      .phase = runtime->phase,
                      .turn = runtime->turn,
                      .clock_ms = ideal_ms(runtime),
                      .first_line = (int)tracer->trace->print_lines->len,
                      .race = g_array_index(tracer->notes, TaskNotes, task).race};
    if (!is_microtask(traced->kind)) {
        step.race = step.race.kind != NO_RACE ? step.race : lane_of(runtime)->race;
        lane_of(runtime)->race = (Race){.kind = NO_RACE};
    }
    g_array_append_val(tracer->trace->steps, step);
    traced->ran_in = traced->left_in = lane_of(runtime)->step = (int)tracer->trace->steps->len - 1;
    lane_of(runtime)->in_step = true;
    tracer->io_is_slow = runtime->run->slow_io;
}

void tracer_expect_engine_job(Runtime *runtime) {
    if (runtime->run->tracer) {
        lane_of(runtime)->expects_engine_job = true;
    }
}

void tracer_end_step(Runtime *runtime) {
    if (is_recording(runtime) && lane_of(runtime)->in_step) {
        lane_of(runtime)->in_step = false;
        add_marker(runtime);
    }
}

static TraceStep *current_step(const Runtime *runtime) {
    return trace_step(runtime->run->tracer->trace, last_step(runtime));
}

void runtime_label_job(Runtime *runtime, const char *call, int line) {
    if (is_recording(runtime)) {
        TraceTask *task = trace_task(runtime->run->tracer->trace, current_step(runtime)->task);
        if (task->kind == TASK_JOB) {
            task->call = g_intern_string(call);
            task->line = runtime->thread.has_own_file ? 0 : line;
        }
    }
}

void runtime_label_event(Runtime *runtime, const char *event) {
    if (is_recording(runtime) && current_step(runtime)->line_count == 0) {
        TraceTask *task = trace_task(runtime->run->tracer->trace, current_step(runtime)->task);
        bool is_http = g_str_equal(event, "request") || g_str_equal(event, "response");
        if (is_own_tick(task) || (task->kind == TASK_SOCKET && is_http)) {
            task->call = g_intern_string(event);
        }
    }
}

void runtime_disown_timer(Runtime *runtime) {
    if (is_recording(runtime)) {
        const Trace *trace = runtime->run->tracer->trace;
        TraceTask *task = trace_task(trace, (int)trace->tasks->len - 1);
        task->call = task->kind == TASK_TIMER ? g_intern_static_string(OWN_TASK) : task->call;
    }
}

void tracer_note_line(Runtime *runtime) {
    if (!is_recording(runtime)) {
        return;
    }
    Tracer *tracer = runtime->run->tracer;
    TraceTask *task = trace_task(tracer->trace, current_step(runtime)->task);
    int line = task->kind == TASK_OUTPUT ? task->line : tracer_current_line(runtime);
    g_array_append_val(tracer->trace->print_lines, line);
    current_step(runtime)->line_count++;
    if (task->kind == TASK_JOB && task->line == 0) {
        task->line = line;
    }
}

void tracer_note_throw(Runtime *runtime) {
    if (is_recording(runtime)) {
        current_step(runtime)->threw = true;
    }
}

const TraceTask *tracer_task(const Runtime *runtime, int task) {
    return task == UNTRACED ? NULL : trace_task(runtime->run->tracer->trace, task);
}

void tracer_add_race(Runtime *runtime, int about, Race race) {
    Tracer *tracer = runtime->run->tracer;
    Race *noted = about == UNTRACED ? &lane_of(runtime)->race
                                    : &g_array_index(tracer->notes, TaskNotes, about).race;
    if (noted->kind == NO_RACE) {
        *noted = race;
    }
}

void tracer_replace_race(Runtime *runtime, Race race) {
    if (is_recording(runtime) && lane_of(runtime)->in_step) {
        current_step(runtime)->race = race;
    }
}
