/* How a run ends, and the callbacks that it leaves undone. */
#include "grading/feedback/story.h"

#include "grading/literals.h"

static const Order *order_of(const Tutor *tutor, const Legal *legal) {
    return legal->key_order >= 0 ? tutor->rubric->key->orders->pdata[legal->key_order] : NULL;
}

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

static const char *why_it_never_ends(const Story *story, const TraceTask *repeater) {
    return phrase(story->pool, "%s is queued again and again, %s", task_name(story, repeater),
                  is_microtask(repeater->kind)
                      ? "and the event loop cannot go on until the nextTick and "
                        "promise queues are empty"
                      : "so the loop always has work left");
}

static const char *explain_exit(const Story *story) {
    for (guint i = 0; story->trace && i < story->trace->steps->len; i++) {
        if (trace_step(story->trace, (int)i)->threw) {
            return phrase(story->pool,
                          "The program ends normally: %s throws, but a listener takes the error.",
                          task_name(story, task_of_step(story, (int)i)));
        }
    }
    return "The program ends normally.";
}

const char *explain_ending(const Tutor *tutor, const Legal *legal) {
    const Order *order = order_of(tutor, legal);
    bool has_steps = legal->trace && legal->trace->steps->len > 0;
    Story story = {tutor->rubric->key, has_steps ? legal->trace : NULL, tutor->pool};
    if (!order) {
        return "The program ends otherwise.";
    }
    if (order->ending == ENDING_CRASH) {
        g_autofree char *what =
            order->crash ? g_strdelimit(g_strdup(order->crash), "\r\n", ' ') : NULL;
        return phrase(tutor->pool,
                      "The program crashes%s%s%s: nothing catches the error, so no callback that "
                      "is still waiting ever runs.",
                      what ? " (" : "", what ? what : "", what ? ")" : "");
    }
    if (order->ending == ENDING_NEVER) {
        const TraceTask *repeater = has_steps ? find_repeater(&story) : NULL;
        return repeater ? phrase(tutor->pool, "The program never ends: %s.",
                                 why_it_never_ends(&story, repeater))
                        : "The program never ends.";
    }
    return explain_exit(&story);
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

const char *explain_unprinted(const Tutor *tutor, const Legal *legal, const char *line) {
    const Literal *literal = g_hash_table_lookup(tutor->rubric->literals, line);
    const TraceTask *task = literal && literal->count == 1 && legal->trace
                                ? abandoned_at(legal->trace, literal->line)
                                : NULL;
    if (!task) {
        return NULL;
    }
    Story story = {tutor->rubric->key, legal->trace, tutor->pool};
    const char *name = task_name(&story, task);
    if (has_gap(&story, (int)legal->trace->steps->len - 1) && task->left_in != NO_STEP) {
        return NULL; // it may have run in a part that was left out
    }
    if (task->left_in != NO_STEP) {
        return phrase(tutor->pool, "%s is cleared by %s before it can run", name,
                      task_name(&story, task_of_step(&story, task->left_in)));
    }
    const TraceTask *repeater = find_repeater(&story);
    switch (order_of(tutor, legal)->ending) {
    case ENDING_CRASH:
        return phrase(tutor->pool, "%s is still waiting when the program crashes", name);
    case ENDING_NEVER:
        return repeater && is_microtask(repeater->kind)
                   ? phrase(tutor->pool, "%s never gets its turn, because %s", name,
                            why_it_never_ends(&story, repeater))
                   : NULL;
    default:
        return legal->trace->truncated
                   ? NULL
                   : phrase(tutor->pool, "the process exits while %s is still waiting", name);
    }
}
