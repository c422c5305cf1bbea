#include "loop/state.h"

void task_init(Runtime *runtime, Task *task, void *owner, Callback callback, TaskOrigin origin) {
    *task = (Task){.link.data = owner,
                   .callback = callback,
                   .kind = origin.kind,
                   .serial = label_of(++runtime->run->tally.serials)};
    task->traced = tracer_note_queued(runtime, origin);
}

void task_count(Runtime *runtime) {
    if (++runtime->run->tally.callbacks <= runtime->run->callback_limit) {
        return;
    }
    if (runtime->run->callback_limit < MAX_CALLBACKS) {
        run_stop(runtime, RUN_CUT_SHORT);
    }
    if (runtime->run->output.last_callback > MAX_CALLBACKS / 2) {
        refuse("it is still printing after %d million callbacks. Make it end, or fall silent",
               MAX_CALLBACKS / 1000000);
    }
    if (!runtime->run->never_ends) {
        refuse("it is still changing after %d million callbacks, so it may end later or never. "
               "Make it end sooner; or, if it truly never ends, put \"never_ends\": true in "
               "exercise.json",
               MAX_CALLBACKS / 1000000);
    }
    run_never_ends(runtime);
}

Outcome task_run(Runtime *runtime, const Task *task) {
    if (task->kind != TASK_JOB) { // jobs_run_one counts those, since it sees an engine's too
        task_count(runtime);
    }
    runtime->run->tally.turn_bound += !is_microtask(task->kind);
    tally_note(&runtime->run->tally, task->serial);
    tracer_begin_step(runtime, task->traced);
    Outcome outcome = task->callback.run(task->callback.data);
    if (outcome == THREW) {
        tracer_note_throw(runtime);
    }
    tracer_end_step(runtime);
    return outcome;
}

Outcome task_finish(Runtime *runtime, const Task *task) {
    Callback callback = task->callback;
    Outcome outcome = task_run(runtime, task);
    callback_release(callback);
    return outcome;
}

Outcome task_run_once(Runtime *runtime, Outcome (*run)(void *data), TaskOrigin origin) {
    Task task;
    task_init(runtime, &task, NULL, (Callback){run, NULL, runtime->program.data}, origin);
    return task_run(runtime, &task);
}

void task_cancel(Runtime *runtime, const Task *task) {
    tracer_note_cancelled(runtime, task->traced);
    callback_release(task->callback);
}

void tasks_add(Runtime *runtime, GQueue *tasks, Callback callback, TaskOrigin origin) {
    Task *task = heap_new(Task);
    task_init(runtime, task, task, callback, origin);
    g_queue_push_tail_link(tasks, &task->link);
}

static Task take_first(GQueue *tasks) {
    Task *block = g_queue_pop_head_link(tasks)->data;
    Task task = *block;
    heap_free(block);
    return task;
}

Outcome tasks_finish_first(Runtime *runtime, GQueue *tasks) {
    Task task = take_first(tasks);
    return task_finish(runtime, &task);
}

void tasks_cancel_all(Runtime *runtime, GQueue *tasks) {
    while (tasks->length > 0) {
        Task task = take_first(tasks);
        task_cancel(runtime, &task);
    }
}
