/* How a run ends, and the callbacks that it leaves undone. */
#include "explain/story.h"

/* The callback that goes on for ever. The trace of such a run is cut off, so it is known only by
 * coming back several times in the last steps; NULL if none does. */
static const TraceTask *find_repeater(const Story *story) {
    enum { LAST_STEPS = 6, REPEATS = 3 };
    int last = (int)story->trace->steps->len - 1;
    const TraceTask *task = task_of_step(story, last);
    int repeats = 0;
    for (int step = MAX(0, last - LAST_STEPS + 1); step <= last; step++) {
        const TraceTask *other = task_of_step(story, step);
        if (is_microtask(task->kind) && !is_microtask(other->kind) && repeats > 0) {
            return NULL;
        }
        repeats += other->kind == task->kind && other->line == task->line;
    }
    return repeats >= REPEATS ? task : NULL;
}

static void explain_never(const Story *story, Explanation *why) {
    const TraceTask *repeater = story->trace ? find_repeater(story) : NULL;
    state(why, ENDS_NEVER);
    if (repeater) {
        because(why);
        state(why, is_microtask(repeater->kind) ? ENDS_DRAIN_FOR_EVER : ENDS_WORK_FOR_EVER,
              name_task(repeater));
    }
}

static void explain_exit(const Story *story, Explanation *why) {
    state(why, ENDS_NORMALLY);
    for (int step = 0; story->trace && step < (int)story->trace->steps->len; step++) {
        if (trace_step(story->trace, step)->threw) {
            because(why);
            state(why, ENDS_ERROR_TAKEN, name_task(task_of_step(story, step)));
            return;
        }
    }
}

void explain_ending(const Key *key, const Order *order, Explanation *why) {
    Story story = {key, order->trace};
    if (order->ending == ENDING_CRASH) {
        state(why, order->crash ? ENDS_CRASHING_WITH : ENDS_CRASHING,
              order->crash ? a_text(order->crash) : a_noun(NO_NOUN));
        because(why);
        state(why, ENDS_UNCAUGHT);
    } else if (order->ending == ENDING_NEVER) {
        explain_never(&story, why);
    } else {
        explain_exit(&story, why);
    }
}

/* The one callback that is queued on that source line, if it never runs and nothing is printed
 * from there. */
static const TraceTask *abandoned_at(const Trace *trace, int line) {
    const TraceTask *found = NULL;
    for (guint i = 0; i < trace->tasks->len; i++) {
        const TraceTask *task = trace_task(trace, (int)i);
        if (task->line == line && (found || task->ran_in != NO_STEP)) {
            return NULL;
        }
        found = task->line == line ? task : found;
    }
    return found;
}

bool explain_undone(const Key *key, const Order *order, int source_line, Explanation *why) {
    Story story = {key, order->trace};
    const TraceTask *task = abandoned_at(order->trace, source_line);
    if (!task) {
        return false;
    }
    if (task->left_in != NO_STEP) {
        // In a part that was left out, another from that line may have run.
        return !has_gap(&story, (int)order->trace->steps->len - 1) &&
               state(why, UNDONE_CLEARED, name_task(task),
                     name_task(task_of_step(&story, task->left_in)));
    }
    const TraceTask *repeater = find_repeater(&story);
    switch (order->ending) {
    case ENDING_CRASH:
        return state(why, UNDONE_BY_CRASH, name_task(task));
    case ENDING_NEVER:
        return repeater && is_microtask(repeater->kind) &&
               state(why, UNDONE_STARVED, name_task(task), name_task(repeater));
    default:
        return !order->trace->truncated && state(why, UNDONE_BY_EXIT, name_task(task));
    }
}
