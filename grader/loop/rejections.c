#include "loop/rejections.h"

#include "loop/state.h"

typedef enum {
    WAITING,
    PICKED,             // for the report that is under way, which no handler can stop now
    PICKED_AND_HANDLED, //
    REPORTED,
    LOST, // a listener threw before its turn came
} Stage;

struct Rejection {
    GList link;
    Callback unhandled;
    Stage stage;
};

Rejection *rejection_track(Runtime *runtime, Callback unhandled) {
    Rejection *rejection = heap_new(Rejection);
    *rejection = (Rejection){.link.data = rejection, .unhandled = unhandled, .stage = WAITING};
    g_queue_push_tail_link(&runtime->rejections, &rejection->link);
    return rejection;
}

void rejection_handled(Runtime *runtime, Rejection *rejection, Callback handled_late) {
    Rejection was = *rejection;
    if (was.stage == PICKED) {
        rejection->stage = PICKED_AND_HANDLED;
    } else if (was.stage == WAITING) {
        g_queue_unlink(&runtime->rejections, &rejection->link);
        heap_free(rejection);
        callback_release(was.unhandled);
    } else {
        heap_free(rejection);
    }
    if (was.stage == REPORTED) {
        tasks_add(runtime, &runtime->late_handlers, handled_late,
                  (TaskOrigin){.kind = TASK_REJECTION, .call = "rejectionHandled"});
    } else {
        callback_release(handled_late);
    }
}

bool rejections_are_waiting(const Runtime *runtime) {
    return runtime->rejections.length > 0 || runtime->late_handlers.length > 0;
}

/* Returns its callback. */
static Callback settle(Rejection *rejection, Stage stage) {
    Callback unhandled = rejection->unhandled;
    if (rejection->stage == PICKED_AND_HANDLED) {
        heap_free(rejection);
    } else {
        rejection->stage = stage;
    }
    return unhandled;
}

Outcome rejections_report(Runtime *runtime) {
    while (runtime->late_handlers.length > 0) {
        if (tasks_finish_first(runtime, &runtime->late_handlers) == THREW) {
            return THREW;
        }
    }
    GQueue picked = runtime->rejections;
    g_queue_init(&runtime->rejections);
    for (GList *link = picked.head; link; link = link->next) {
        ((Rejection *)link->data)->stage = PICKED;
    }
    Outcome outcome = RETURNED;
    while (picked.length > 0) {
        Rejection *rejection = g_queue_pop_head_link(&picked)->data;
        if (outcome == THREW) {
            callback_release(settle(rejection, LOST));
            continue;
        }
        Task task;
        task_init(runtime, &task, NULL, settle(rejection, REPORTED),
                  (TaskOrigin){.kind = TASK_REJECTION, .call = "unhandledRejection"});
        outcome = task_finish(runtime, &task);
    }
    return outcome;
}
