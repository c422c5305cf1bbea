#include "key/trace.h"

#include "key/names.h"

static const char *const KIND_NAMES[TASK_KINDS] = {
    "main",     "tick",   "job",    "timer", "immediate", "io",          "message", "socket",
    "shutdown", "worker", "output", "close", "rejection", "before-exit", "exit"};
static const char *const PHASE_NAMES[PHASES] = {"main",  "timers", "poll",   "check",
                                                "close", "exit",   "pending"};

const char *task_kind_name(TaskKind kind) {
    return KIND_NAMES[kind];
}

const char *phase_name(Phase phase) {
    return PHASE_NAMES[phase];
}

Trace *trace_new(void) {
    Trace *trace = g_new0(Trace, 1);
    trace->tasks = g_array_new(FALSE, FALSE, sizeof(TraceTask));
    trace->steps = g_array_new(FALSE, FALSE, sizeof(TraceStep));
    trace->print_lines = g_array_new(FALSE, FALSE, sizeof(int));
    return trace;
}

void trace_free(Trace *trace) {
    if (trace) {
        g_array_unref(trace->tasks);
        g_array_unref(trace->steps);
        g_array_unref(trace->print_lines);
        g_free(trace);
    }
}

/* Most numbers are 0, and a trace has many. */
static void add_unless_zero(cJSON *json, const char *name, int value) {
    if (value != 0) {
        cJSON_AddNumberToObject(json, name, value);
    }
}

static void add_if_true(cJSON *json, const char *name, bool value) {
    if (value) {
        cJSON_AddTrueToObject(json, name);
    }
}

static void write_task(cJSON *json, const TraceTask *task) {
    cJSON_AddStringToObject(json, "kind", KIND_NAMES[task->kind]);
    cJSON_AddStringToObject(json, "call", task->call);
    add_unless_zero(json, "thread", task->thread);
    add_unless_zero(json, "line", task->line);
    add_unless_zero(json, "queued_in", task->queued_in);
    add_unless_zero(json, "ran_in", task->ran_in);
    add_unless_zero(json, "left_in", task->left_in);
    add_unless_zero(json, "delay_ms", task->delay_ms);
    add_unless_zero(json, "queued_ms", task->queued_ms);
    add_unless_zero(json, "trips", task->trips);
    add_unless_zero(json, "threads", task->threads);
    add_unless_zero(json, "least_ms", task->least_ms);
    add_unless_zero(json, "most_ms", task->most_ms);
    add_if_true(json, "queued_unseen", task->queued_unseen);
    add_if_true(json, "left_unseen", task->left_unseen);
}

static void write_step(cJSON *json, const TraceStep *step) {
    cJSON_AddStringToObject(json, "phase", PHASE_NAMES[step->phase]);
    add_unless_zero(json, "task", step->task);
    add_unless_zero(json, "thread", step->thread);
    add_unless_zero(json, "turn", step->turn);
    add_unless_zero(json, "clock_ms", step->clock_ms);
    add_unless_zero(json, "first_line", step->first_line);
    add_unless_zero(json, "line_count", step->line_count);
    add_unless_zero(json, "skipped", step->skipped);
    add_if_true(json, "threw", step->threw);
    if (step->race.kind != NO_RACE) {
        cJSON_AddItemToObject(json, "race", race_to_json(&step->race));
    }
}

cJSON *trace_to_json(const Trace *trace) {
    cJSON *json = cJSON_CreateObject();
    cJSON *tasks = cJSON_AddArrayToObject(json, "tasks");
    for (int i = 0; i < (int)trace->tasks->len; i++) {
        write_task(json_append_object(tasks), trace_task(trace, i));
    }
    cJSON *steps = cJSON_AddArrayToObject(json, "steps");
    for (int i = 0; i < (int)trace->steps->len; i++) {
        write_step(json_append_object(steps), trace_step(trace, i));
    }
    cJSON *print_lines = cJSON_AddArrayToObject(json, "print_lines");
    for (guint i = 0; i < trace->print_lines->len; i++) {
        cJSON_AddItemToArray(print_lines,
                             cJSON_CreateNumber(g_array_index(trace->print_lines, int, i)));
    }
    cJSON_AddBoolToObject(json, "truncated", trace->truncated);
    return json;
}

static bool is_step_or_none(int step, int step_count) {
    return step >= NO_STEP && step < step_count;
}

static bool read_task(Trace *trace, const cJSON *json, int step_count) {
    TraceTask task = {
        .kind = name_index(KIND_NAMES, TASK_KINDS, json_string(json, "kind")),
        .call = g_intern_string(json_string(json, "call")),
        .thread = json_int(json, "thread", 0),
        .line = json_int(json, "line", 0),
        .queued_in = json_int(json, "queued_in", 0),
        .ran_in = json_int(json, "ran_in", 0),
        .left_in = json_int(json, "left_in", 0),
        .delay_ms = json_int(json, "delay_ms", 0),
        .queued_ms = json_int(json, "queued_ms", 0),
        .trips = json_int(json, "trips", 0),
        .threads = json_int(json, "threads", 0),
        .least_ms = json_int(json, "least_ms", 0),
        .most_ms = json_int(json, "most_ms", 0),
        .queued_unseen = json_is_true(json, "queued_unseen"),
        .left_unseen = json_is_true(json, "left_unseen"),
    };
    g_array_append_val(trace->tasks, task);
    return task.kind < TASK_KINDS && task.call && is_step_or_none(task.queued_in, step_count) &&
           is_step_or_none(task.ran_in, step_count) && is_step_or_none(task.left_in, step_count);
}

static bool read_step(Trace *trace, const cJSON *json, int line_count) {
    TraceStep step = {
        .task = json_int(json, "task", 0),
        .phase = name_index(PHASE_NAMES, PHASES, json_string(json, "phase")),
        .thread = json_int(json, "thread", 0),
        .turn = json_int(json, "turn", 0),
        .clock_ms = json_int(json, "clock_ms", 0),
        .first_line = json_int(json, "first_line", 0),
        .line_count = json_int(json, "line_count", 0),
        .skipped = json_int(json, "skipped", 0),
        .threw = json_is_true(json, "threw"),
        .race = race_from_json(json_field(json, "race")),
    };
    g_array_append_val(trace->steps, step);
    return step.phase < PHASES && step.race.kind < RACE_KINDS && step.task >= 0 &&
           step.task < (int)trace->tasks->len && step.first_line >= 0 && step.line_count >= 0 &&
           step.line_count <= line_count - step.first_line;
}

Trace *trace_from_json(const cJSON *json, int line_count) {
    Trace *trace = trace_new();
    trace->truncated = json_is_true(json, "truncated");
    const cJSON *steps = json_field(json, "steps");
    int step_count = cJSON_GetArraySize(steps);
    bool valid = step_count > 0;

    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_field(json, "tasks")) {
        valid = valid && read_task(trace, item, step_count);
    }
    cJSON_ArrayForEach(item, steps) {
        valid = valid && read_step(trace, item, line_count);
    }
    cJSON_ArrayForEach(item, json_field(json, "print_lines")) {
        g_array_append_val(trace->print_lines, item->valueint);
    }
    if (!valid || (!trace->truncated && (int)trace->print_lines->len != line_count)) {
        trace_free(trace);
        return NULL;
    }
    return trace;
}
