#include "explain/walkthrough_words.h"

#include "base/layout.h"
#include "base/phrases.h"
#include "base/translate.h"
#include "key/own_tasks.h"

enum { MAX_LABEL_CHARACTERS = 24 };

static bool is_outside_loop(const TraceStep *step) {
    return step->phase == PHASE_MAIN || step->phase == PHASE_EXIT;
}

bool is_same_place(const TraceStep *left, const TraceStep *right) {
    return left->thread == right->thread && left->phase == right->phase &&
           (left->turn == right->turn || is_outside_loop(left));
}

static char *describe_phase(const TraceStep *step) {
    if (is_outside_loop(step)) {
        return g_strdup(step->phase == PHASE_MAIN ? _("Before the loop") : _("Leaving the loop"));
    }
    return g_strdup_printf(_("Turn %1$d, %2$s phase"), step->turn, phase_name(step->phase));
}

char *describe_place(const TraceStep *step) {
    g_autofree char *phase = describe_phase(step);
    return step->thread == 0 ? g_steal_pointer(&phase)
                             : g_strdup_printf(_("Worker %1$d: %2$s"), step->thread, phase);
}

static const char *with_delay(Phrases *pool, const char *label, const TraceTask *task) {
    return task->kind == TASK_TIMER ? phrase(pool, _("%1$s (%2$d ms)"), label, task->delay_ms)
                                    : label;
}

static const char *name_of_call(Phrases *pool, const TraceTask *task) {
    if (task->kind == TASK_JOB) {
        return task->line > 0 ? phrase(pool, _("promise job (%s)"), task->call)
                              : _("promise job (internal)");
    }
    if (is_own_tick(task)) {
        return is_own_task(task) ? _("a tick of Node's own")
                                 : phrase(pool, _("%s event, on a tick"), task->call);
    }
    return with_delay(pool, task->call, task);
}

char *describe_task(const TraceTask *task) {
    if (task->kind == TASK_MAIN) {
        return g_strdup(task->thread > 0 ? _("script of the worker") : _("main script"));
    }
    g_autoptr(Phrases) pool = phrases_new();
    const char *label = name_of_call(pool, task);
    return task->line > 0 ? g_strdup_printf(_("%1$s, line %2$d"), label, task->line)
                          : g_strdup(label);
}

/* People know a waiting callback by what it goes on to print. */
static char *label_task(const Order *order, const TraceTask *task) {
    g_autoptr(Phrases) pool = phrases_new();
    const char *label = task->line > 0 ? phrase(pool, _("line %d"), task->line)
                        : task->kind == TASK_JOB || is_own_task(task) ? _("internal")
                                                                      : task->call;
    label = with_delay(pool, label, task);
    const TraceStep *step = task->ran_in == NO_STEP ? NULL : trace_step(order->trace, task->ran_in);
    if (!step || step->line_count == 0 || !*order->lines[step->first_line]) {
        return g_strdup(label);
    }
    g_autofree char *start = shortened(order->lines[step->first_line], MAX_LABEL_CHARACTERS);
    return g_strdup_printf("%s `%s`", label, g_strstrip(start));
}

char **describe_tasks(const Order *order, const TaskList *list) {
    char **labels = g_new0(char *, MAX_LISTED_TASKS + 2);
    for (int i = 0; i < MIN(list->count, MAX_LISTED_TASKS); i++) {
        labels[i] = label_task(order, trace_task(order->trace, list->first[i]));
    }
    if (list->count > MAX_LISTED_TASKS) {
        labels[MAX_LISTED_TASKS] = g_strdup_printf(_("%d more"), list->count - MAX_LISTED_TASKS);
    }
    return labels;
}

static bool leaves_work(const Walkthrough *walkthrough) {
    const Frame *last = walkthrough_frame(walkthrough, walkthrough->frames->len - 1);
    int waiting = 0;
    for (Queue queue = 0; queue < QUEUES; queue++) {
        waiting += last->waiting[queue].count;
    }
    return waiting > 0 && !walkthrough->order->trace->truncated;
}

char *describe_ending(const Walkthrough *walkthrough) {
    const Order *order = walkthrough->order;
    g_autoptr(Explanation) why = explanation_new();
    if (order->trace->truncated && order->ending != ENDING_NEVER) {
        state(why, ENDS_UNSHOWN);
    }
    if (order->ending == ENDING_EXIT) {
        state(why, ENDS_WITH_CODE, a_number(order->exit_code));
    } else {
        explain_ending(walkthrough->key, order, why);
    }
    if (order->ending == ENDING_EXIT && leaves_work(walkthrough)) {
        state(why, ENDS_LEAVING_WORK);
    }
    return explanation_text(why);
}

char *describe_fold(const Frame *frame) {
    guint steps = (guint)frame->folded_steps;
    guint lines = (guint)frame->folded_lines;
    if (steps == 0) {
        return NULL;
    }
    if (lines == 0) {
        return g_strdup_printf(translate_plural("%u step left out, printing nothing",
                                                "%u steps left out, printing nothing", steps),
                               steps);
    }
    g_autofree char *printed =
        g_strdup_printf(translate_plural("%u line", "%u lines", lines), lines);
    return g_strdup_printf(translate_plural("%1$u step left out, printing %2$s",
                                            "%1$u steps left out, printing %2$s", steps),
                           steps, printed);
}

/* Whether the step only makes up for having missed an earlier turn, in which nothing ran. */
static bool has_raced_itself(const Frame *frame) {
    const Race *race = &frame->step->race;
    CallSite own = task_call_site(frame->task);
    return race->kind == RACE_NOT_YET_DUE && race->calls[0].line == own.line &&
           race->calls[0].delay_ms == own.delay_ms && frame->task->kind == TASK_TIMER;
}

char *describe_race(const Walkthrough *walkthrough, const Frame *frame) {
    static const Sentence BY_COUNT[] = {RIVALS_ONE, RIVALS_TWO, RIVALS_THREE};
    const TraceStep *step = frame->step;
    const GPtrArray *orders = walkthrough->key->orders;
    Statement rivals = {0};
    const char *previous = NULL; // orders are sorted, so equal rivals are neighbours
    // Once one order is left, timing decides nothing that is printed.
    bool is_open = !walkthrough->key->complete;
    for (size_t i = 0, count = 0; i < orders->len && count < G_N_ELEMENTS(BY_COUNT); i++) {
        const Order *other = orders->pdata[i];
        int fork = (int)lines_shared_start(walkthrough->order->lines, other->lines);
        if (fork < step->first_line || order_compare(other, walkthrough->order) == 0) {
            continue;
        }
        is_open = true;
        const char *line = fork < step->first_line + step->line_count ? other->lines[fork] : NULL;
        if (line && g_strcmp0(line, previous) != 0) {
            rivals.arguments[2 * count] = a_quote(line);
            rivals.arguments[2 * count + 1] = a_number((gint64)i + 1);
            rivals.sentence = BY_COUNT[count++];
            previous = line;
        }
    }
    g_autoptr(Explanation) why = explanation_new();
    if (is_open && !has_raced_itself(frame)) {
        explain_race(&step->race, why);
    }
    if (rivals.sentence != NO_SENTENCE) {
        explanation_add(why, &rivals);
    }
    return why->len > 0 ? explanation_text(why) : NULL;
}
