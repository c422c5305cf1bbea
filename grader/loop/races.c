/* The notes by which a trace tells its races. */
#include "loop/state.h"
#include "loop/timers.h"

static CallSite site_of(const Runtime *runtime, int task) {
    return task_call_site(tracer_task(runtime, task));
}

static int first_timer(const TimerList *list) {
    const Timer *timer = list->timers.head ? list->timers.head->data : NULL;
    return timer ? timer->task.traced : UNTRACED;
}

void tracer_note_race(Runtime *runtime, RaceKind kind) {
    if (runtime->run->tracer) {
        tracer_add_race(runtime, UNTRACED, (Race){.kind = kind});
    }
}

void tracer_note_slow_print(Runtime *runtime, int cost_ms) {
    if (runtime->run->tracer && cost_ms > 0) {
        tracer_add_race(runtime, UNTRACED, (Race){RACE_SLOW_PRINT, .ms = cost_ms});
    }
}

void tracer_note_nearly_due(Runtime *runtime, const TimerList *list, bool due) {
    int timer = runtime->run->tracer ? first_timer(list) : UNTRACED;
    if (timer != UNTRACED) {
        Race race = {due ? RACE_JUST_DUE : RACE_NOT_YET_DUE, .calls = {site_of(runtime, timer)}};
        tracer_add_race(runtime, due ? timer : UNTRACED, race);
    }
}

void tracer_note_close_timers(Runtime *runtime, const TimerList *first, const TimerList *second) {
    if (!runtime->run->tracer || first_timer(first) == UNTRACED ||
        first_timer(second) == UNTRACED) {
        return;
    }
    Race race = {RACE_CLOSE_TIMERS, .calls = {site_of(runtime, first_timer(first)),
                                              site_of(runtime, first_timer(second))}};
    tracer_add_race(runtime, first_timer(first), race);
}

void tracer_note_io(Runtime *runtime, const Request *request, bool finished) {
    if (runtime->run->tracer) {
        int task = request->task.traced;
        Race race = {finished ? RACE_IO_DONE : RACE_IO_NOT_DONE, .calls = {site_of(runtime, task)}};
        tracer_add_race(runtime, finished ? task : UNTRACED, race);
    }
}

void tracer_note_same_file(Runtime *runtime, const Request *intruder, const Request *other) {
    if (runtime->run->tracer && intruder && other) {
        Race race = {RACE_SAME_FILE, .calls = {site_of(runtime, intruder->task.traced),
                                               site_of(runtime, other->task.traced)}};
        tracer_replace_race(runtime, race);
    }
}
