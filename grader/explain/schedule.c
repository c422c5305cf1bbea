#include "explain/schedule.h"

#include "base/phrases.h"
#include "base/translate.h"
#include "explain/explain.h"

enum { MOST_CONDITIONS = 3, NO_TASK = -1 };

/* TRANSLATORS: %s is a call such as readFile, in the order in which the calls were made. */
static const char *const ORDINALS[] = {
    N_("the first %s"), N_("the second %s"), N_("the third %s"),   N_("the fourth %s"),
    N_("the fifth %s"), N_("the sixth %s"),  N_("the seventh %s"), N_("the eighth %s")};

static const char *count_call(Phrases *pool, const Trace *trace, int index) {
    const char *call = trace_task(trace, index)->call;
    guint before = 0;
    guint all = 0;
    for (int i = 0; i < (int)trace->tasks->len; i++) {
        bool is_alike = trace_task(trace, i)->kind == TASK_IO && trace_task(trace, i)->call == call;
        before += is_alike && i < index;
        all += is_alike;
    }
    return all == 1 ? call
           : before < G_N_ELEMENTS(ORDINALS)
               ? phrase(pool, translate(ORDINALS[before]), call)
               : phrase(pool, _("%1$s number %2$u"), call, before + 1);
}

static const char *name_of(Phrases *pool, const Trace *trace, int index) {
    const TraceTask *task = trace_task(trace, index);
    const char *name = task->kind == TASK_IO ? count_call(pool, trace, index)
                       : task->kind == TASK_TIMER
                           ? phrase(pool, _("the timer of %d ms"), task->delay_ms)
                           : phrase(pool, _("the %s callback"), task->call);
    return task->line > 0 ? phrase(pool, _("%1$s (line %2$d)"), name, task->line) : name;
}

/* The oldest I/O call that is still out when a step runs, and that the step overtakes. */
static int overtaken_by(const Trace *trace, int index) {
    const TraceStep *step = trace_step(trace, index);
    bool is_io = trace_task(trace, step->task)->kind == TASK_IO;
    if (step->race.kind == NO_RACE || (!is_io && step->race.kind != RACE_IO_NOT_DONE &&
                                       trace_task(trace, step->task)->kind != TASK_TIMER)) {
        return NO_TASK;
    }
    for (int i = 0; i < (is_io ? step->task : (int)trace->tasks->len); i++) {
        const TraceTask *task = trace_task(trace, i);
        if (task->kind == TASK_IO && task_waits_after(task, index - 1)) {
            return i;
        }
    }
    return NO_TASK;
}

/* To outlast the last of many timers is more than to outlast one. */
static const char *condition_of(Phrases *pool, const Trace *trace, int early, int late) {
    const TraceTask *timer = trace_task(trace, early);
    int waited_ms = timer->queued_ms - trace_task(trace, late)->queued_ms;
    if (timer->kind == TASK_TIMER && waited_ms >= timer->delay_ms) {
        return phrase(pool, _("%1$s takes longer than %2$u ms"), name_of(pool, trace, late),
                      (guint)waited_ms + (guint)timer->delay_ms);
    }
    const char *first = name_of(pool, trace, early);
    const char *second = name_of(pool, trace, late);
    return trace_task(trace, early)->kind == TASK_IO
               ? phrase(pool, _("%1$s finishes before %2$s"), first, second)
               : phrase(pool, _("%1$s takes longer than %2$s"), second, first);
}

/* Of all that overtake one call in a row, the last says the most. */
static const char *list_conditions(Phrases *pool, const Trace *trace) {
    int early[MOST_CONDITIONS];
    int late[MOST_CONDITIONS];
    int count = 0;
    for (int i = 1; i < (int)trace->steps->len; i++) {
        int overtaken = overtaken_by(trace, i);
        bool is_new = count == 0 || late[count - 1] != overtaken;
        if (overtaken != NO_TASK && count + is_new <= MOST_CONDITIONS) {
            count += is_new;
            early[count - 1] = trace_step(trace, i)->task;
            late[count - 1] = overtaken;
        }
    }
    const char *text = NULL;
    for (int i = 0; i < count; i++) {
        const char *condition = condition_of(pool, trace, early[i], late[i]);
        /* TRANSLATORS: two conditions, such as "readFile finishes before stat". */
        text = text ? phrase(pool, _("%1$s, and %2$s"), text, condition) : condition;
    }
    return text;
}

char *describe_schedule(const Trace *trace) {
    g_autoptr(Phrases) pool = phrases_new();
    const char *conditions = list_conditions(pool, trace);
    if (conditions) {
        return g_strdup_printf(_("It happens if %s."), conditions);
    }
    g_autoptr(Explanation) why = explanation_new();
    for (int i = 0; i < (int)trace->steps->len && why->len == 0; i++) {
        const Race *race = &trace_step(trace, i)->race;
        if (race->kind != RACE_IO_DONE && race->calls[0].call) {
            explain_race(race, why);
        }
    }
    g_autofree char *race = explanation_text(why);
    return *race ? g_strconcat(_("It depends on timing."), " ", race, NULL)
                 : g_strdup(_("It happens if I/O finishes in the order in which it began."));
}
