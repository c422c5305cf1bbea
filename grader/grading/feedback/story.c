#include "grading/feedback/story.h"

const TraceTask *task_of_step(const Story *story, int step) {
    return trace_task(story->trace, trace_step(story->trace, step)->task);
}

const TraceTask *task_parent(const Story *story, const TraceTask *task) {
    return task->queued_in == NO_STEP ? NULL : task_of_step(story, task->queued_in);
}

int drain_owner(const Story *story, int step) {
    while (step > 0 && (is_microtask(task_of_step(story, step)->kind) ||
                        task_of_step(story, step)->kind == TASK_REJECTION)) {
        step--;
    }
    return step;
}

bool has_gap(const Story *story, int last_step) {
    for (int step = 0; step <= last_step; step++) {
        if (trace_step(story->trace, step)->skipped > 0) {
            return true;
        }
    }
    return false;
}

bool story_is_module(const Story *story) {
    return g_str_has_suffix(story->key->source_name, ".mjs");
}

const char *at_line(const Story *story, int line) {
    return line > 0 ? phrase(story->pool, " (line %d)", line) : "";
}

static const char *task_noun(const Story *story, const TraceTask *task) {
    static const char *const NOUNS[TASK_KINDS] = {
        [TASK_MAIN] = "main script",     [TASK_MESSAGE] = "message listener",
        [TASK_CLOSE] = "close listener", [TASK_BEFORE_EXIT] = "beforeExit listener",
        [TASK_EXIT] = "exit listener",
    };
    if (NOUNS[task->kind]) {
        return NOUNS[task->kind];
    }
    if (task->kind == TASK_REJECTION) {
        return phrase(story->pool, "%s listener", task->call);
    }
    if (g_str_equal(task->call, "createReadStream")) {
        return "read stream's next event";
    }
    if (g_str_equal(task->call, "await")) {
        return "code after the await";
    }
    if (task->kind == TASK_JOB && task->line == 0) {
        return "promise job";
    }
    return phrase(story->pool, "%s callback", task->call);
}

const char *task_name(const Story *story, const TraceTask *task) {
    return phrase(story->pool, "the %s%s", task_noun(story, task),
                  task->kind == TASK_MAIN ? "" : at_line(story, task->line));
}

const char *name_printer(const Tutor *tutor, const Legal *legal, guint index) {
    if (!legal_has_origin(legal, index)) {
        return NULL;
    }
    Story story = {tutor->rubric->key, legal->trace, tutor->pool};
    const TraceTask *task = task_of_step(&story, legal->origins[index].step);
    // A callback is known by the call that queued it. Without one, point at the printing.
    return task->kind == TASK_MAIN || task->line == 0
               ? phrase(tutor->pool, "%s%s", task_name(&story, task),
                        at_line(&story, legal->origins[index].source_line))
               : task_name(&story, task);
}
