#include "io/worker_output.h"

#include "loop/mail.h"
#include "loop/state.h"

struct WorkerOutput {
    Handle handle;
    Handle *to;
    GQueue held;    // of Task
    int owed, acks; // acknowledgements that the main thread will send; and those that have come
    bool is_error, is_waiting;
    /* The main thread also acknowledges once for no reason, as it starts to read. That may come at
     * any time before its first true one. */
    bool has_spare_ack;
    bool must_look; // for that one, before the worker may block
};

typedef struct {
    WorkerOutput *output;
    bool is_last; // of those that were sent together
    size_t size;
    char bytes[];
} Chunk;

static Outcome print_chunk(void *data) {
    const Chunk *chunk = data;
    WorkerOutput *output = chunk->output;
    if (!output->is_error) {
        runtime_write(output->to->runtime, chunk->bytes, chunk->size);
    }
    if (chunk->is_last && output->handle.runtime->thread.state < THREAD_ENDED) {
        mail_send(&output->handle, NULL);
    }
    return RETURNED;
}

void worker_output_flush(WorkerOutput *output) {
    const Task *last = g_queue_peek_tail(&output->held);
    output->is_waiting = last && runtime_exit_cause(output->handle.runtime) == NOT_EXITING;
    output->must_look = output->is_waiting && output->has_spare_ack;
    handle_set_ref(&output->handle, output->is_waiting);
    if (last) {
        ((Chunk *)last->callback.data)->is_last = true;
        output->owed++;
        mail_send(output->to, &output->held);
    }
}

void worker_output_write(WorkerOutput *output, const char *bytes, size_t size) {
    Runtime *worker = output->handle.runtime;
    Chunk *chunk = heap_alloc(sizeof(Chunk) + size);
    chunk->output = output;
    chunk->size = size;
    memcpy(chunk->bytes, bytes, size);
    TaskOrigin origin = {.kind = TASK_OUTPUT,
                         .call = output->is_error ? NULL : "output",
                         .runs_on = output->to->runtime};
    tasks_add(worker, &output->held, (Callback){print_chunk, heap_free, chunk}, origin);
    if (!output->is_waiting || runtime_exit_cause(worker) != NOT_EXITING) {
        worker_output_flush(output);
    }
}

static bool may_have_ack(const Handle *handle) {
    const WorkerOutput *output = (const WorkerOutput *)handle;
    return output->acks > 0 || output->must_look;
}

static bool is_owed_ack(const Handle *handle) {
    return ((const WorkerOutput *)handle)->owed > 0;
}

static void receive_ack(Handle *handle, GQueue *tasks G_GNUC_UNUSED) {
    WorkerOutput *output = (WorkerOutput *)handle;
    output->owed--;
    output->acks++;
}

static void look(Handle *handle) {
    WorkerOutput *output = (WorkerOutput *)handle;
    output->must_look = false;
    if (output->is_waiting && output->has_spare_ack &&
        choose_number(handle->runtime, CHOICE_THREAD, 2) == 0) {
        output->has_spare_ack = false;
        worker_output_flush(output);
    }
    mail_look(handle);
}

static void take_acks(Handle *handle) {
    WorkerOutput *output = (WorkerOutput *)handle;
    while (output->acks > 0) {
        output->acks--;
        output->has_spare_ack = false;
        worker_output_flush(output);
        mail_look(handle);
    }
}

WorkerOutput *worker_output_new(Runtime *worker, Handle *to, bool is_error) {
    static const HandleKind OUTPUT = {.source = BY_WAKEUP,
                                      .is_ready = may_have_ack,
                                      .deliver = take_acks,
                                      .listens = is_owed_ack,
                                      .look = look,
                                      .receive = receive_ack};
    WorkerOutput *output = heap_new(WorkerOutput);
    handle_open(worker, &output->handle, &OUTPUT, (Callback){0});
    output->handle.peer = to->runtime;
    output->to = to;
    output->is_error = is_error;
    output->has_spare_ack = true;
    return output;
}
