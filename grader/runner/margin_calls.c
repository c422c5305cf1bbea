/* Naming the two calls that trade places after a stall. */
#include "runner/survey.h"

static const Order *nearest_order(const Key *key, const Order *stalled) {
    const Order *nearest = key->orders->pdata[0];
    for (guint i = 1; i < key->orders->len; i++) {
        const Order *order = key->orders->pdata[i];
        if (lines_shared_start(order->lines, stalled->lines) >
            lines_shared_start(nearest->lines, stalled->lines)) {
            nearest = order;
        }
    }
    return nearest;
}

/* The callback of the loop that printed a line, itself or through its drain. NULL if none did. */
static const TraceTask *cause_of_line(const Trace *trace, guint line) {
    const TraceTask *cause = NULL;
    for (int i = 0; i < (int)trace->steps->len; i++) {
        const TraceStep *step = trace_step(trace, i);
        cause = is_microtask(trace_task(trace, step->task)->kind) ? cause
                                                                  : trace_task(trace, step->task);
        if ((int)line < step->first_line + step->line_count) {
            return cause && cause->queued_in != NO_STEP ? cause : NULL;
        }
    }
    return NULL;
}

void find_margin_calls(Runtime *runtime, Conditions conditions, Key *key, const Order *stalled) {
    const Order *nearest = nearest_order(key, stalled);
    g_autoptr(Order) usual = run_again(runtime, conditions, nearest, true);
    guint line = lines_shared_start(nearest->lines, stalled->lines);
    const TraceTask *early = cause_of_line(stalled->trace, line);
    const TraceTask *late = usual ? cause_of_line(usual->trace, line) : NULL;
    key->margin_calls[0] = task_call_site(early ? early : late);
    key->margin_calls[1] = task_call_site(early ? late : NULL);
}
