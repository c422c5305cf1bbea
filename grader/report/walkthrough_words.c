#include "report/walkthrough_words.h"

#include "report/text.h"

enum { MAX_LABEL_CHARACTERS = 24, MAX_QUOTE_CHARACTERS = 60 };

static const char *const RULES[TASK_KINDS] = {
    [TASK_MAIN] = "The script runs first, and no callback can interrupt it.",
    [TASK_TICK] = "When a callback or the script returns, Node first empties the nextTick queue.",
    [TASK_JOB] = "The nextTick queue is empty, so the promise queue runs, oldest first.",
    [TASK_TIMER] = "The timers phase runs the timers that are due, starting with the earliest.",
    [TASK_IMMEDIATE] = "The check phase follows poll, and runs the immediates set before it began.",
    [TASK_IO] = "The poll phase delivers I/O, but only what has finished.",
    [TASK_MESSAGE] = "A port's messages are delivered in the poll phase.",
    [TASK_CLOSE] = "A handle's close event comes in the close phase, the last of a turn.",
    [TASK_REJECTION] = "Node reports on rejections once the nextTick and promise queues are empty.",
    [TASK_BEFORE_EXIT] = "The loop has run dry. A beforeExit listener can still give it work.",
    [TASK_EXIT] = "The process is ending: no timer, immediate or I/O will run after this.",
};

const char *queue_name(Queue queue) {
    static const char *const names[QUEUES] = {"nextTick", "promises",   "timers",
                                              "I/O",      "immediates", "close"};
    return names[queue];
}

char *describe_place(const TraceStep *step) {
    if (step->phase == PHASE_MAIN || step->phase == PHASE_EXIT) {
        return g_strdup(step->phase == PHASE_MAIN ? "Before the loop" : "Leaving the loop");
    }
    return g_strdup_printf("Turn %d, %s phase", step->turn, phase_name(step->phase));
}

static void append_delay(GString *text, const TraceTask *task) {
    if (task->kind == TASK_TIMER) {
        g_string_append_printf(text, " (%d ms)", task->delay_ms);
    }
}

char *describe_task(const TraceTask *task) {
    GString *text = g_string_new(task->kind == TASK_MAIN ? "main script" : task->call);
    if (task->kind == TASK_JOB) {
        g_string_printf(text, "promise job (%s)", task->line > 0 ? task->call : "internal");
    }
    append_delay(text, task);
    if (task->line > 0 && task->kind != TASK_MAIN) {
        g_string_append_printf(text, ", line %d", task->line);
    }
    return g_string_free(text, FALSE);
}

static void append_quote(GString *text, const char *before, const char *line, long characters) {
    g_autofree char *start = shortened(line, characters);
    g_string_append_printf(text, "%s`%s`", before, g_strstrip(start));
}

/* People know a waiting callback by what it goes on to print. */
static char *label_task(const Order *order, const TraceTask *task) {
    GString *text = g_string_new(task->kind == TASK_JOB ? "internal" : task->call);
    if (task->line > 0) {
        g_string_printf(text, "line %d", task->line);
    }
    append_delay(text, task);
    const TraceStep *step = task->ran_in == NO_STEP ? NULL : trace_step(order->trace, task->ran_in);
    if (step && step->line_count > 0 && *order->lines[step->first_line]) {
        append_quote(text, " ", order->lines[step->first_line], MAX_LABEL_CHARACTERS);
    }
    return g_string_free(text, FALSE);
}

char **describe_tasks(const Order *order, const TaskList *list) {
    char **labels = g_new0(char *, MAX_LISTED_TASKS + 2);
    for (int i = 0; i < MIN(list->count, MAX_LISTED_TASKS); i++) {
        labels[i] = label_task(order, trace_task(order->trace, list->first[i]));
    }
    if (list->count > MAX_LISTED_TASKS) {
        labels[MAX_LISTED_TASKS] = g_strdup_printf("%d more", list->count - MAX_LISTED_TASKS);
    }
    return labels;
}

static TaskKind kind_of_step(const Trace *trace, int step) {
    return step < 0 ? TASK_MAIN : trace_task(trace, trace_step(trace, step)->task)->kind;
}

/* Whether a tick that was queued before this step is still waiting after it. */
static bool overtakes_tick(const Trace *trace, const Moment *moment) {
    const TaskList *ticks = &moment->waiting[QUEUE_TICKS];
    return ticks->count > 0 && trace_task(trace, ticks->first[0])->queued_in < moment->index;
}

/* The general rule for a kind of callback, unless this is one of the cases that surprise. */
static const char *find_rule(const Walkthrough *walkthrough, const Moment *moment) {
    const Trace *trace = walkthrough->order->trace;
    TaskKind kind = moment->task->kind;
    TaskKind before = moment->step->skipped > 0 ? kind : kind_of_step(trace, moment->index - 1);
    if (kind == TASK_JOB && overtakes_tick(trace, moment)) {
        return before == TASK_MAIN && g_str_has_suffix(walkthrough->key->source_name, ".mjs")
                   ? "An ES module runs inside a promise job, so its jobs come before its ticks."
                   : "Once begun, the promise queue is emptied before Node goes back to ticks.";
    }
    if (kind == TASK_TICK && before == TASK_JOB) {
        return "The promise queue is empty, so Node goes back to the nextTick queue.";
    }
    if (kind == TASK_TICK && before == TASK_TICK) {
        return "The nextTick queue is emptied to its end, ticks that it gains meanwhile included.";
    }
    if (is_microtask(kind) && (before == TASK_TIMER || before == TASK_IMMEDIATE)) {
        return "Ticks, then promise jobs, run after each single timer or immediate.";
    }
    if (kind == TASK_IMMEDIATE && kind_of_step(trace, moment->task->queued_in) == TASK_IO) {
        return "Check follows poll, so an immediate set in an I/O callback comes before any timer.";
    }
    return RULES[kind];
}

char *describe_rule(const Walkthrough *walkthrough, guint index) {
    const Moment *moment = walkthrough_moment(walkthrough, index);
    const TraceTask *task = moment->task;
    GString *text = g_string_new(find_rule(walkthrough, moment));
    if (task->kind == TASK_TIMER && task->delay_ms == 1) {
        g_string_append(text, " The shortest delay is 1 ms, even where 0 is asked for.");
    } else if (task->kind == TASK_TIMER && task->queued_ms > 0) {
        g_string_append_printf(text, " This one was set at %d ms, so it is due at %ld ms.",
                               task->queued_ms, (long)task->queued_ms + task->delay_ms);
    } else if (task->kind == TASK_IO && task->trips > 1) {
        g_string_append_printf(text,
                               " This call makes %d trips to the thread pool, and each takes a "
                               "turn of the loop or more.",
                               task->trips);
    }
    return g_string_free(text, FALSE);
}

char *describe_ending(const Walkthrough *walkthrough) {
    const Order *order = walkthrough->order;
    if (order->ending == ENDING_NEVER) {
        return g_strdup("The program never ends: it keeps running callbacks that print nothing.");
    }
    const char *gap = order->trace->truncated ? "The rest of the run is too long to show. " : "";
    if (order->ending == ENDING_CRASH) {
        return g_strdup_printf("%sThe program crashes: %s", gap,
                               order->crash ? order->crash : "an error was not caught.");
    }
    const Moment *last = walkthrough_moment(walkthrough, walkthrough->moments->len - 1);
    int waiting = 0;
    for (Queue queue = 0; queue < QUEUES && !order->trace->truncated; queue++) {
        waiting += last->waiting[queue].count;
    }
    return g_strdup_printf("%sThe program ends with exit code %d.%s", gap, order->exit_code,
                           waiting > 0 ? " What is still waiting never runs." : "");
}

char *describe_fold(const Moment *moment) {
    if (moment->folded_steps == 0) {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d step%s left out, printing ", moment->folded_steps,
                    plural(moment->folded_steps));
    if (moment->folded_lines > 0) {
        g_string_append_printf(text, "%d line%s", moment->folded_lines,
                               plural(moment->folded_lines));
    } else {
        g_string_append(text, "nothing");
    }
    return g_string_free(text, FALSE);
}

char *describe_race(const Walkthrough *walkthrough, const Moment *moment) {
    enum { MAX_RIVALS = 3 };
    const TraceStep *step = moment->step;
    const GPtrArray *orders = walkthrough->key->orders;
    g_autoptr(GString) rivals = g_string_new(NULL);
    const char *previous = NULL; // orders are sorted, so equal rivals are neighbours
    bool is_open = false;        // once one order is left, timing decides nothing that is printed
    for (guint i = 0, count = 0; i < orders->len && count < MAX_RIVALS; i++) {
        const Order *other = orders->pdata[i];
        int fork = (int)lines_shared_start(walkthrough->order->lines, other->lines);
        if (fork < step->first_line || order_compare(other, walkthrough->order) == 0) {
            continue;
        }
        is_open = true;
        const char *line = fork < step->first_line + step->line_count ? other->lines[fork] : NULL;
        if (line && g_strcmp0(line, previous) != 0) {
            append_quote(rivals, count++ ? " or " : "Here another run can print ", line,
                         MAX_QUOTE_CHARACTERS);
            g_string_append_printf(rivals, " (order %u)", i + 1);
            previous = line;
        }
    }
    if (!previous) {
        return is_open ? g_strdup(step->race) : NULL;
    }
    return g_strchug(g_strdup_printf("%s %s.", step->race ? step->race : "", rivals->str));
}

char *describe_departure(const Grade *grade) {
    const Comparison *comparison = discussed_comparison(grade);
    if (!comparison || comparison->first_wrong < 0) {
        return NULL;
    }
    char **predicted = grade->read_as->pdata[grade->discussed];
    int at = comparison->first_differs;
    GString *text = g_string_new(predicted[at] ? "" : "The prediction stops here");
    if (predicted[at]) {
        append_quote(text, "The prediction has ", predicted[at], MAX_QUOTE_CHARACTERS);
        g_string_append_printf(text, " as its line %d", at + 1);
    }
    if (comparison->nearest[at]) {
        append_quote(text, ", but this run has ", comparison->nearest[at], MAX_QUOTE_CHARACTERS);
        g_string_append_c(text, '.');
    } else {
        g_string_append(text, ", but this run is over.");
    }
    if (at < comparison->first_wrong) {
        g_string_append_printf(text, " Another run can do that, but none fits at line %d.",
                               comparison->first_wrong + 1);
    }
    return g_string_free(text, FALSE);
}
