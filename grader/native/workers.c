#include "native/workers.h"

#include "io/workers.h"
#include "native/events.h"
#include "native/process.h"
#include "native/promise.h"

/* What a thread has to itself is all that a run has outside its heap: the exercise's variables, and
 * `native`. These are the same in every run. */
static Region regions[MAX_REGIONS];
static char *first_contents[MAX_REGIONS];
static size_t region_count;

typedef struct {
    Worker *worker;
    Emitter *emitter, *parent_port;
    Promise *end; // once it is being terminated
    Closure script;
    char *memory[MAX_REGIONS]; // of whichever of the two threads is not running
    bool has_exited;
} NativeWorker;

void workers_remember_variables(void) {
    region_count = heap_regions(regions);
    for (size_t i = 1; i < region_count; i++) {
        first_contents[i] = g_memdup2(regions[i].start, regions[i].size);
    }
}

/* A copy keeps its pointers aligned, so that a fingerprint can follow them. */
static void copy_variables(NativeWorker *self) {
    for (size_t i = 1; i < region_count; i++) {
        size_t offset = (uintptr_t)regions[i].start % sizeof(void *);
        char *block = heap_alloc(offset + regions[i].size);
        self->memory[i] = memcpy(block + offset, first_contents[i], regions[i].size);
    }
}

/* Bytes that are equal may be read-only. */
static void swap_memory(void *data) {
    NativeWorker *self = data;
    for (size_t i = 1; i < region_count; i++) {
        for (size_t offset = 0; offset < regions[i].size; offset++) {
            char byte = regions[i].start[offset];
            if (byte != self->memory[i][offset]) {
                regions[i].start[offset] = self->memory[i][offset];
                self->memory[i][offset] = byte;
            }
        }
    }
}

static Port *port_of(const Emitter *emitter) {
    return worker_port(((const NativeWorker *)emitter->source)->worker, native.runtime);
}

static void on_listen(Emitter *emitter, const char *event) {
    NativeWorker *self = emitter->source;
    if (g_str_equal(event, "message") && emitter_count(emitter, event) == 1) {
        port_set_started(port_of(emitter), true);
        port_set_ref(port_of(emitter), true);
    }
    if (g_str_equal(event, "online") && !self->has_exited && !worker_expect_online(self->worker)) {
        native_refuse("\"online\" may have passed by now. Listen for it right after worker_new");
    }
}

static void on_last_gone(Emitter *emitter, const char *event) {
    if (g_str_equal(event, "message")) {
        port_set_started(port_of(emitter), false);
        port_set_ref(port_of(emitter), false);
    }
}

static const char *const WORKER_EVENTS[] = {"online", "message", "error", "exit", NULL};
static const EmitterKind WORKER = {.name = "a worker",
                                   .events = WORKER_EVENTS,
                                   .on_listen = on_listen,
                                   .on_last_gone = on_last_gone};

static const char *const PORT_EVENTS[] = {"message", "close", NULL};
static const EmitterKind PARENT_PORT = {.name = "the parent's port",
                                        .events = PORT_EVENTS,
                                        .on_listen = on_listen,
                                        .on_last_gone = on_last_gone,
                                        .is_event_target = true};

static const char *keep(const char *text) {
    return native_keep_text(heap_printf("%s", text));
}

static Outcome hear_in_worker(void *data, WorkerEvent event, const char *text) {
    const NativeWorker *self = data;
    return process_finish_callback(
        emitter_call(self->parent_port, worker_event_name(event), keep(text)));
}

static Outcome hear_in_parent(void *data, WorkerEvent event, const char *text) {
    NativeWorker *self = data;
    const char *value = keep(text);
    self->has_exited |= event == WORKER_EXIT;
    native.line = self->script.line; // where an error that has no listener is reported
    Completion completion = emitter_call(self->emitter, worker_event_name(event), value);
    native.line = 0;
    if (event != WORKER_EXIT && completion.threw) {
        throw_on_tick(completion);
        return RETURNED;
    }
    if (event == WORKER_EXIT && self->end && !completion.threw) {
        promise_complete(self->end, (Settlement){.value = value});
    }
    return process_finish_callback(completion);
}

static Outcome run_script(void *data) {
    NativeWorker *self = data;
    native.runtime = worker_thread(self->worker);
    native.parent_port = self->parent_port = emitter_create(&PARENT_PORT, self);
    process_init();
    Completion completion = closure_call(self->script, 0, worker_data(self->worker));
    if (completion.threw) {
        throw_on_tick(completion);
    }
    return RETURNED;
}

Emitter *lg_worker_new(int line, struct lg_handler script, const char *data) {
    NativeWorker *self = heap_new(NativeWorker);
    self->script = closure_of_handler(line, script, data ? heap_printf("%s", data) : NULL);
    self->emitter = emitter_create(&WORKER, self);
    self->worker =
        worker_new(native.runtime, (WorkerListener){hear_in_parent, self}, self->script.arg, false);
    worker_set_inner_listener(self->worker, (WorkerListener){hear_in_worker, self});
    copy_variables(self);

    Program program = native_program(run_script, self);
    program.swap_memory = swap_memory;
    runtime_set_program(worker_thread(self->worker), program);
    worker_start(self->worker);
    return self->emitter;
}

static NativeWorker *expect_worker(int line, const Emitter *emitter) {
    emitter_expect_kind(line, emitter, &WORKER);
    return emitter->source;
}

void lg_worker_post_message(int line, Emitter *emitter, const char *text) {
    native_expect_given(line, text, "the message");
    worker_post(expect_worker(line, emitter)->worker, native.runtime, text);
}

Promise *lg_worker_terminate(int line, Emitter *emitter) {
    NativeWorker *self = expect_worker(line, emitter);
    if (self->has_exited) {
        return promise_of(NULL);
    }
    self->end = self->end ? self->end : promise_create();
    worker_terminate(self->worker);
    return self->end;
}

void lg_worker_set_ref(int line, Emitter *emitter, bool has_ref) {
    worker_set_ref(expect_worker(line, emitter)->worker, has_ref);
}

Emitter *lg_parent_port(int line) {
    native.line = line;
    if (!native.parent_port) {
        native_refuse("only a worker has a parent's port; the main thread uses worker_on and "
                      "worker_post_message");
    }
    return native.parent_port;
}

void lg_parent_port_post_message(int line, const char *text) {
    const NativeWorker *self = lg_parent_port(line)->source;
    native_expect_given(line, text, "the message");
    worker_post(self->worker, native.runtime, text);
}

void lg_parent_port_close(int line) {
    port_close(port_of(lg_parent_port(line)));
}

int lg_thread_id(void) {
    const Worker *worker = worker_of(native.runtime);
    return worker ? worker_id(worker) : 0;
}
