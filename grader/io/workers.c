#include "io/workers.h"

#include "io/worker_output.h"
#include "loop/mail.h"
#include "loop/state.h"

/* The most that the constructor holds the parent for; and that a worker's first print takes. */
enum { CONSTRUCTION_MS = 20, FIRST_PRINT_MS = 12 };
enum { MOST_WORKERS = 64 };

struct Worker {
    Handle end;
    Runtime *parent, *thread;
    Port *notices, *outer_port, *inner_port;
    WorkerOutput *output, *error_output;
    WorkerListener outer, inner;
    GQueue exit; // its task, once there is one
    const char *data, *failure;
    int line; // of the constructor's call, in a traced run
    bool expects_online, has_printed, is_terminated;
};

typedef struct {
    const WorkerListener *listener;
    WorkerEvent event;
    char text[];
} Notice;

const char *worker_event_name(WorkerEvent event) {
    static const char *const NAMES[] = {"online", "message", "error", "exit", "close"};
    return NAMES[event];
}

static Outcome tell(void *data) {
    const Notice *notice = data;
    return notice->listener->hear(notice->listener->data, notice->event, notice->text);
}

static Callback telling(const WorkerListener *listener, WorkerEvent event, const char *text) {
    Notice *notice = heap_alloc(sizeof(Notice) + strlen(text) + 1);
    notice->listener = listener;
    notice->event = event;
    memcpy(notice->text, text, strlen(text) + 1);
    return (Callback){tell, heap_free, notice};
}

/* A task for the parent, which the running thread queues. */
static void add_event(Worker *worker, GQueue *tasks, WorkerEvent event, const char *text) {
    TaskOrigin origin = {.kind = TASK_WORKER,
                         .call = worker_event_name(event),
                         .line = worker->line,
                         .runs_on = worker->parent};
    tasks_add(worker->parent->run->threads.current, tasks, telling(&worker->outer, event, text),
              origin);
}

static void set_exit(Worker *worker, int code) {
    char text[sizeof "-2147483648"];
    g_snprintf(text, sizeof text, "%d", code);
    tasks_cancel_all(worker->parent, &worker->exit);
    add_event(worker, &worker->exit, WORKER_EXIT, text);
}

/* On the worker */

static void flush_if_exiting(Worker *worker) {
    if (runtime_exit_cause(worker->thread) != NOT_EXITING) {
        worker_output_flush(worker->output);
        worker_output_flush(worker->error_output);
    }
}

static void print(void *data, bool is_error, const char *bytes, size_t size) {
    Worker *worker = data;
    Runtime *thread = worker->thread;
    if (thread->run->rule->workers_start_at_once && thread->phase == PHASE_MAIN && !is_error) {
        runtime_write(worker->parent, bytes, size);
        return;
    }
    if (!worker->has_printed && thread->timers.armed + thread->timers.running > 0) {
        clock_advance(thread, 0, FIRST_PRINT_MS);
    }
    worker->has_printed = true;
    flush_if_exiting(worker);
    worker_output_write(is_error ? worker->error_output : worker->output, bytes, size);
}

static void end(void *data) {
    Worker *worker = data;
    flush_if_exiting(worker);
    if (worker->failure) {
        GQueue tasks = G_QUEUE_INIT;
        add_event(worker, &tasks, WORKER_ERROR, worker->failure);
        mail_send(port_handle(worker->notices), &tasks);
    }
    set_exit(worker, runtime_exit_code(worker->thread));
}

const char *worker_data(const Worker *worker) {
    return worker->data;
}

void worker_set_inner_listener(Worker *worker, WorkerListener listener) {
    worker->inner = listener;
}

void worker_note_failure(Worker *worker, const char *text) {
    worker->failure = heap_printf("%s", text);
}

/* On the parent */

static bool is_never_ready(const Handle *handle G_GNUC_UNUSED) {
    return false;
}

static bool always_listens(const Handle *handle G_GNUC_UNUSED) {
    return true;
}

static void receive_end(Handle *handle G_GNUC_UNUSED, GQueue *tasks G_GNUC_UNUSED) {
}

static void deliver_end(Handle *handle) {
    Worker *worker = (Worker *)handle;
    port_empty_and_drop(worker->outer_port);
    port_empty_and_drop(worker->notices);
    handle_drop(handle);
    tasks_finish_first(worker->parent, &worker->exit);
}

static void open_ports(Worker *worker) {
    worker->notices = port_new(worker->parent, (Callback){0});
    port_handle(worker->notices)->peer = worker->thread;
    port_set_started(worker->notices, true);
    worker->output = worker_output_new(worker->thread, port_handle(worker->notices), false);
    worker->error_output = worker_output_new(worker->thread, port_handle(worker->notices), true);

    worker->outer_port = port_new(worker->parent, (Callback){0});
    worker->inner_port = port_new(worker->thread, telling(&worker->inner, WORKER_PORT_CLOSE, ""));
    ports_connect(worker->outer_port, worker->inner_port);
}

Worker *worker_new(Runtime *parent, WorkerListener listener, const char *data, bool has_own_file) {
    static const HandleKind END = {.source = BY_WAKEUP,
                                   .is_ready = is_never_ready,
                                   .deliver = deliver_end,
                                   .listens = always_listens,
                                   .receive = receive_end};
    if (!runtime_is_main(parent)) {
        refuse("a worker starts a worker, which is not supported. Start each from the main thread; "
               "if they share a file, test isMainThread");
    }
    if (parent->run->threads.started == MOST_WORKERS) {
        refuse("it starts more than %d workers. Two or three show as much", MOST_WORKERS);
    }
    Worker *worker = heap_new(Worker);
    worker->parent = parent;
    worker->outer = listener;
    worker->data = data;
    worker->line = tracer_current_line(parent);
    worker->thread = thread_new(parent, (ThreadOwner){print, end, worker}, &worker->end);
    worker->thread->thread.has_own_file = has_own_file;
    handle_open(parent, &worker->end, &END, (Callback){0});
    worker->end.peer = worker->thread;
    handle_set_ref(&worker->end, true);
    open_ports(worker);
    return worker;
}

void worker_start(Worker *worker) {
    clock_advance(worker->parent, 0, CONSTRUCTION_MS);
    mail_start(worker->thread);
}

Runtime *worker_thread(const Worker *worker) {
    return worker->thread;
}

Worker *worker_of(const Runtime *runtime) {
    return runtime->thread.owner.data;
}

int worker_id(const Worker *worker) {
    return worker->thread->thread.number;
}

Port *worker_port(const Worker *worker, const Runtime *runtime) {
    return runtime == worker->parent ? worker->outer_port : worker->inner_port;
}

void worker_post(Worker *worker, const Runtime *runtime, const char *text) {
    bool is_parent = runtime == worker->parent;
    if (!is_parent) {
        flush_if_exiting(worker);
    }
    port_post(worker_port(worker, runtime),
              telling(is_parent ? &worker->inner : &worker->outer, WORKER_MESSAGE, text));
}

bool worker_expect_online(Worker *worker) {
    if (!worker->expects_online) {
        GQueue tasks = G_QUEUE_INIT;
        add_event(worker, &tasks, WORKER_ONLINE, "");
        worker->expects_online = mail_send_first(port_handle(worker->notices), &tasks);
    }
    return worker->expects_online;
}

void worker_set_ref(Worker *worker, bool has_ref) {
    handle_set_ref(&worker->end, has_ref);
    port_set_ref(worker->outer_port, has_ref);
}

void worker_terminate(Worker *worker) {
    worker_set_ref(worker, true);
    if (worker->is_terminated || worker->thread->thread.state == THREAD_GONE) {
        return;
    }
    worker->is_terminated = true;
    Stopping stopping = mail_stop(worker->thread);
    if (stopping != STOP_TOO_LATE) {
        set_exit(worker, stopping == STOP_UNBORN ? 0 : 1);
    }
}
