#include "explain/story.h"

const TraceTask *task_of_step(const Story *story, int step) {
    return trace_task(story->trace, trace_step(story->trace, step)->task);
}

const TraceTask *task_parent(const Story *story, const TraceTask *task) {
    return task->queued_in == NO_STEP ? NULL : task_of_step(story, task->queued_in);
}

int drain_owner(const Story *story, int step) {
    while (step > 0 && (is_microtask(task_of_step(story, step)->kind) ||
                        task_of_step(story, step)->kind == TASK_REJECTION)) {
        step = MAX(step_before_on_thread(story, step), 0);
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

Argument name_printer(const Story *story, Origin origin) {
    const TraceTask *task = task_of_step(story, origin.step);
    Argument name = name_task(task);
    // A callback is known by the call that queued it. Without one, point at the printing.
    return name.line > 0 ? name : at_line(name, origin.source_line);
}
