#include "loop/state.h"

#define FOR_EACH_HANDLE(handle, handles)                               \
    for (Handle * (handle) = handle_at((handles)->all.head); (handle); \
         (handle) = handle_at((handle)->link.next))

static Handle *handle_at(const GList *link) {
    return link ? link->data : NULL;
}

/* libuv moves each of these to the back as it serves it. So one that is made meanwhile stays ahead
 * of those that are yet to be served. */
static GList *first_to_wake(const Handles *handles) {
    FOR_EACH_HANDLE(handle, handles) {
        if (handle->polled && handle->kind->source == BY_WAKEUP) {
            return &handle->link;
        }
    }
    return NULL;
}

void handle_open(Runtime *runtime, Handle *handle, const HandleKind *kind, Callback on_close) {
    handle->kind = kind;
    handle->runtime = runtime;
    handle->link.data = handle->pending_link.data = handle;
    handle->on_close = on_close;
    handle->serial = label_of(++runtime->run->tally.serials);
    bool cuts_in = runtime->handles.is_waking && kind->source == BY_WAKEUP;
    g_queue_insert_before_link(&runtime->handles.all,
                               cuts_in ? first_to_wake(&runtime->handles) : NULL, &handle->link);
}

void handle_set_ref(Handle *handle, bool has_ref) {
    if (!handle->closed) {
        handle->runtime->handles.with_ref += has_ref - handle->has_ref;
        handle->has_ref = has_ref;
    }
}

void handle_defer(Handle *handle) {
    if (!handle->deferred && !handle->closed) {
        handle->deferred = true;
        g_queue_push_tail_link(&handle->runtime->handles.pending, &handle->pending_link);
    }
}

static void stop_deferring(Handle *handle) {
    if (handle->deferred) {
        handle->deferred = false;
        g_queue_unlink(&handle->runtime->handles.pending, &handle->pending_link);
    }
}

void handle_close(Handle *handle) {
    if (handle->closed) {
        return;
    }
    handle_set_ref(handle, false);
    stop_deferring(handle);
    handle->closed = true;
    handle->polled = false;
    task_init(handle->runtime, &handle->closing, handle, handle->on_close,
              (TaskOrigin){.kind = TASK_CLOSE, .call = handle->on_close.run ? "close" : NULL});
    // Last in, first out.
    g_queue_push_head_link(&handle->runtime->handles.closing, &handle->closing.link);
}

void handle_drop(Handle *handle) {
    if (!handle->closed) {
        handle_set_ref(handle, false);
        handle->closed = true;
        handle->polled = false;
        g_queue_unlink(&handle->runtime->handles.all, &handle->link);
    }
}

uint64_t handles_hash(const Handles *handles) {
    uint64_t hash = 0;
    FOR_EACH_HANDLE(handle, handles) {
        hash = hash_span(hash, handle, (Span)FIELDS_FROM(Handle, serial));
        hash = hash_span(hash, handle, handle->kind->state);
    }
    return hash;
}

bool handles_keep_alive(const Handles *handles) {
    return handles->with_ref > 0 || handles->pending.length > 0 || handles->closing.length > 0;
}

static bool is_ready(const Handle *handle) {
    return !handle->closed && handle->kind->is_ready(handle);
}

bool handles_have_work(const Handles *handles) {
    if (handles->pending.length > 0 || handles->closing.length > 0) {
        return true;
    }
    FOR_EACH_HANDLE(handle, handles) {
        if (is_ready(handle)) {
            return true;
        }
    }
    return false;
}

/* What is deferred meanwhile waits for the next round. A handle of this round may be closed, and
 * so leave the queue, at any time: a marker shows where the round ends. */
void handles_run_pending(Runtime *runtime) {
    GQueue *pending = &runtime->handles.pending;
    GList *end = heap_new(GList);
    g_queue_push_tail_link(pending, end);
    while (pending->head != end) {
        Handle *handle = pending->head->data;
        stop_deferring(handle);
        handle->kind->run_pending(handle);
    }
    g_queue_unlink(pending, end);
    heap_free(end);
}

void handles_begin_poll(Runtime *runtime) {
    FOR_EACH_HANDLE(handle, &runtime->handles) {
        handle->polled = handle->kind->source == BY_WAKEUP ? !handle->closed : is_ready(handle);
        if (handle->kind->note_poll) {
            handle->kind->note_poll(handle);
        }
    }
}

static void deliver(Handle *handle) {
    handle->polled = false;
    if (is_ready(handle)) {
        drain_by_chance(handle->runtime);
        handle->kind->deliver(handle);
    }
}

static bool may_report_next(const void *item, const void *unused G_GNUC_UNUSED) {
    const Handle *handle = item;
    if (!handle->polled || handle->kind->source != BY_DESCRIPTOR) {
        return false;
    }
    FOR_EACH_HANDLE(other, &handle->runtime->handles) {
        if (other->polled && handle->kind->must_follow &&
            handle->kind->must_follow(handle, other)) {
            return false;
        }
    }
    return true;
}

static bool has_rival(const Handle *handle) {
    FOR_EACH_HANDLE(other, &handle->runtime->handles) {
        if (other != handle && may_report_next(other, NULL)) {
            return true;
        }
    }
    return false;
}

static void deliver_descriptors(Runtime *runtime, bool may_stop) {
    Options options = {&runtime->handles.all, may_report_next, NULL, may_stop};
    for (Handle *handle = NULL; (handle = choose_item(runtime, CHOICE_HANDLE, options));) {
        if (runtime_is_tracing(runtime) && has_rival(handle)) {
            tracer_note_race(runtime, RACE_READY_TOGETHER);
        }
        deliver(handle);
    }
}

/* If the wakeup can bring nothing, there is no telling before it from after it. */
void handles_deliver_before_wakeup(Runtime *runtime) {
    bool may_wake = runtime->requests.length > 0;
    FOR_EACH_HANDLE(handle, &runtime->handles) {
        may_wake |= handle->polled && handle->kind->source == BY_WAKEUP;
    }
    deliver_descriptors(runtime, may_wake);
    runtime->handles.is_waking = true;
}

void handles_deliver_wakeup(Runtime *runtime) {
    FOR_EACH_HANDLE(handle, &runtime->handles) {
        if (handle->polled && handle->kind->source == BY_WAKEUP) {
            if (handle->kind->look) {
                handle->kind->look(handle);
            }
            deliver(handle);
        }
    }
}

void handles_deliver_after_wakeup(Runtime *runtime) {
    runtime->handles.is_waking = false;
    deliver_descriptors(runtime, false);
}

/* A handle that is closed meanwhile waits for the next turn. */
void handles_run_closing(Runtime *runtime) {
    GQueue batch = runtime->handles.closing;
    g_queue_init(&runtime->handles.closing);
    while (batch.length > 0) {
        Handle *handle = g_queue_pop_head_link(&batch)->data;
        g_queue_unlink(&runtime->handles.all, &handle->link);
        if (handle->kind->finish_closing) {
            handle->kind->finish_closing(handle);
        }
        if (handle->on_close.run) {
            drain_after(runtime, task_finish(runtime, &handle->closing));
        }
    }
}
