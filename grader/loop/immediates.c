#include "loop/immediates.h"

#include "loop/loop.h"
#include "loop/state.h"

static void enqueue(Runtime *runtime, Immediate *immediate, GQueue *queue) {
    immediate->pending = true;
    immediate->queue = queue;
    g_queue_push_tail_link(queue, &immediate->task.link);
    runtime->immediates_with_ref += immediate->has_ref;
}

static void dequeue(Runtime *runtime, Immediate *immediate) {
    immediate->pending = false;
    g_queue_unlink(immediate->queue, &immediate->task.link);
    runtime->immediates_with_ref -= immediate->has_ref;
}

void immediate_start(Runtime *runtime, Immediate *immediate, Callback callback) {
    TaskOrigin origin = {.kind = TASK_IMMEDIATE, .call = "setImmediate"};
    *immediate = (Immediate){.has_ref = true};
    if (!wrong_rule_takes(runtime, callback, origin)) {
        task_init(runtime, &immediate->task, immediate, callback, origin);
        enqueue(runtime, immediate, &runtime->immediates);
    }
}

static Outcome do_nothing(void *unused G_GNUC_UNUSED) {
    return RETURNED;
}

void runtime_survive_error(Runtime *runtime) {
    runtime->survived_error = true;
    Immediate *idle = heap_new(Immediate);
    idle->has_ref = true;
    task_init(runtime, &idle->task, idle, (Callback){do_nothing, heap_free, idle},
              (TaskOrigin){.kind = TASK_IMMEDIATE});
    enqueue(runtime, idle, &runtime->immediates);
}

void immediate_clear(Runtime *runtime, Immediate *immediate) {
    if (immediate->pending) {
        dequeue(runtime, immediate);
        task_cancel(runtime, &immediate->task);
    }
}

void immediate_set_ref(Runtime *runtime, Immediate *immediate, bool has_ref) {
    if (immediate->pending) {
        runtime->immediates_with_ref += has_ref - immediate->has_ref;
    }
    immediate->has_ref = has_ref;
}

static void take_batch(Runtime *runtime) {
    while (runtime->immediates.length > 0) {
        Immediate *immediate = g_queue_peek_head(&runtime->immediates);
        dequeue(runtime, immediate);
        enqueue(runtime, immediate, &runtime->immediate_batch);
    }
}

static Outcome run_first(Runtime *runtime) {
    Immediate *immediate = g_queue_peek_head(&runtime->immediate_batch);
    dequeue(runtime, immediate);
    return task_finish(runtime, &immediate->task);
}

/* Immediates that are queued meanwhile wait for the next turn. After a throw Node starts over with
 * no drain, and takes a new batch if the old one is used up. */
void immediates_run_batch(Runtime *runtime) {
    const GQueue *batch = &runtime->immediate_batch;
    take_batch(runtime);
    if (batch->length == 0) {
        return;
    }
    while (batch->length > 0) {
        Outcome outcome = run_first(runtime);
        if (outcome == RETURNED && batch->length > 0) {
            outcome = drain_between(runtime);
        }
        if (outcome == THREW && batch->length == 0) {
            take_batch(runtime);
        }
    }
    drain(runtime);
}

void immediates_run_early(Runtime *runtime) {
    take_batch(runtime);
    while (runtime->immediate_batch.length > 0) {
        run_first(runtime);
    }
}
