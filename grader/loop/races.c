/* The sentences by which a trace explains its races. */
#include "loop/state.h"
#include "loop/timers.h"

static char *name_call(const Runtime *runtime, int index) {
    const TraceTask *task = tracer_task(runtime, index);
    return task ? trace_task_name(task) : g_strdup("a call");
}

static int first_timer(const TimerList *list) {
    const Timer *timer = list->timers.head ? list->timers.head->data : NULL;
    return timer ? timer->task.traced : UNTRACED;
}

void tracer_note_slow_print(Runtime *runtime, int cost_ms) {
    if (runtime->run->tracer && cost_ms > 0) {
        g_autofree char *sentence =
            g_strdup_printf("The first line that Node prints is slow: this time it took %d ms, "
                            "which counts towards the timers that were set before it.",
                            cost_ms);
        tracer_add_race(runtime, UNTRACED, sentence);
    }
}

void tracer_note_nearly_due(Runtime *runtime, const TimerList *list, bool due) {
    int timer = runtime->run->tracer ? first_timer(list) : UNTRACED;
    if (timer == UNTRACED) {
        return;
    }
    g_autofree char *name = name_call(runtime, timer);
    g_autofree char *sentence =
        due ? g_strdup_printf("The clock had just reached %s when the timers phase looked. A "
                              "little sooner, and it would have had to wait a turn.",
                              name)
            : g_strdup_printf("The clock had not quite reached %s when the timers phase looked. A "
                              "little later, and it would have gone first.",
                              name);
    tracer_add_race(runtime, due ? timer : UNTRACED, sentence);
}

void tracer_note_close_timers(Runtime *runtime, const TimerList *first, const TimerList *second) {
    if (!runtime->run->tracer || first_timer(first) == UNTRACED ||
        first_timer(second) == UNTRACED) {
        return;
    }
    g_autofree char *winner = name_call(runtime, first_timer(first));
    g_autofree char *loser = name_call(runtime, first_timer(second));
    g_autofree char *sentence =
        g_strdup_printf("This time %s fell due before %s. They are so close that it depends on how "
                        "far the clock moved between the two calls.",
                        winner, loser);
    tracer_add_race(runtime, first_timer(first), sentence);
}

void tracer_note_io(Runtime *runtime, const Request *request, bool finished) {
    if (!runtime->run->tracer) {
        return;
    }
    g_autofree char *name = name_call(runtime, request->task.traced);
    g_autofree char *sentence =
        finished ? g_strdup_printf("The thread pool happened to have finished %s by now. It could "
                                   "have taken longer.",
                                   name)
                 : g_strdup_printf("The thread pool had not finished %s when the poll phase "
                                   "looked. It could have, and then that would have come first.",
                                   name);
    tracer_add_race(runtime, finished ? request->task.traced : UNTRACED, sentence);
}
