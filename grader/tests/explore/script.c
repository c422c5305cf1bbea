#include "script.h"

#include "io/disk.h"
#include "io/ports.h"
#include "loop/immediates.h"
#include "loop/pool.h"
#include "loop/timers.h"

#include <stdio.h>
#include <string.h>

typedef enum {
    TIMEOUT,
    INTERVAL,
    IMMEDIATE,
    TICK,
    JOB,
    IO,
    HASH_JOB,
    APPEND,
    POST,
    CLOSE,
    LAST_CALL = CLOSE,
    BLOCK,
    COMPUTE,
    CLEAR,
    UNREF,
    REFRESH,
    DATE,
    THROW,
    PRINT,
} Kind;

static const char *const NAMES[] = {"timeout", "interval", "immediate", "tick",  "job",   "io",
                                    "hash",    "append",   "post",      "close", "block", "compute",
                                    "clear",   "unref",    "refresh",   "date",  "throw", "print"};

/* Statement s is in the body of statement `parent`, or in the main script if that is 0. */
typedef struct {
    Kind kind;
    int parent;
    int number; // a delay, a count of trips, or the statement that it acts on
} Statement;

enum { MOST = 64 };
static Statement script[MOST];
static int length;
static int threads;

static struct {
    Runtime *runtime;
    Timer *timers[MOST];
    Immediate *immediates[MOST];
    int runs[MOST];
    bool refreshed[MOST];
    Port *senders[2];
    bool has_appended;
} run;

static Outcome run_body(void *data);

static Callback body_of(int index) {
    return (Callback){run_body, NULL, GINT_TO_POINTER(index)};
}

static void print(int index, const char *suffix) {
    char *line = heap_printf("%d%s\n", index, suffix);
    runtime_write(run.runtime, line, strlen(line));
    heap_free(line);
}

static void act_on(Kind kind, int target) {
    Timer *timer = run.timers[target];
    Immediate *immediate = run.immediates[target];
    if (timer && kind == CLEAR) {
        timer_clear(run.runtime, timer);
    } else if (timer && kind == UNREF) {
        timer_set_ref(run.runtime, timer, false);
    } else if (timer && !run.refreshed[target]) {
        run.refreshed[target] = true;
        timer_refresh(run.runtime, timer, body_of(target));
    } else if (immediate && kind == CLEAR) {
        immediate_clear(run.runtime, immediate);
    } else if (immediate && kind == UNREF) {
        immediate_set_ref(run.runtime, immediate, false);
    }
}

static void append(int index) {
    FileCall *call = heap_new(FileCall);
    *call = (FileCall){.operation = FILE_APPEND, .name = "appendFile", .path = "log"};
    call->data = heap_printf("%d ", index);
    call->size = strlen(call->data);
    run.has_appended = true;
    file_call_start(run.runtime, call, body_of(index));
}

static Outcome no_listener(void *data) {
    (void)data;
    return RETURNED;
}

/* Its receiver has no ref, so a message can also be left behind. */
static void post(int index, int channel) {
    if (!run.senders[channel]) {
        Port *receiver = port_new(run.runtime, (Callback){.run = no_listener});
        run.senders[channel] = port_new(run.runtime, (Callback){.run = no_listener});
        ports_connect(run.senders[channel], receiver);
        port_set_started(receiver, true);
    }
    port_post(run.senders[channel], body_of(index));
}

static void execute(int index) {
    Runtime *runtime = run.runtime;
    Statement statement = script[index];
    switch (statement.kind) {
    case TIMEOUT:
    case INTERVAL:
        timer_start(runtime, run.timers[index] = heap_new(Timer), body_of(index), statement.number,
                    statement.kind == INTERVAL);
        break;
    case IMMEDIATE:
        immediate_start(runtime, run.immediates[index] = heap_new(Immediate), body_of(index));
        break;
    case TICK:
        runtime_next_tick(runtime, body_of(index));
        break;
    case JOB:
        runtime_queue_job(runtime, "queueMicrotask", body_of(index));
        break;
    case IO:
        pool_start(runtime, ".", body_of(index),
                   (TaskOrigin){.kind = TASK_IO, .call = "io", .trips = statement.number});
        break;
    case HASH_JOB:
        pool_start(runtime, ".", body_of(index),
                   (TaskOrigin){.kind = TASK_IO,
                                .call = "hash",
                                .trips = 1,
                                .duration = {statement.number / 2, statement.number + 1}});
        break;
    case APPEND:
        append(index);
        break;
    case POST:
        post(index, statement.number % 2);
        break;
    case CLOSE:
        port_close(port_new(runtime, body_of(index)));
        break;
    case BLOCK:
        runtime_work(runtime, statement.number);
        break;
    case COMPUTE:
        runtime_work_between(runtime, statement.number / 4, statement.number);
        break;
    case DATE:
        print(index, runtime_uptime_ms(runtime) >= statement.number ? " late" : " early");
        break;
    case PRINT:
        print(index, "");
        break;
    default:
        act_on(statement.kind, statement.number);
    }
}

/* A body's statements run once, however often it is called. */
static Outcome run_body(void *data) {
    int body = GPOINTER_TO_INT(data);
    if (++run.runs[body] == 2 && script[body].kind == INTERVAL) {
        timer_clear(run.runtime, run.timers[body]);
    }
    for (int index = body + 1; index < length; index++) {
        Kind kind = script[index].kind;
        if (script[index].parent == body && kind == THROW) {
            runtime_survive_error(run.runtime);
            return THREW;
        }
        if (script[index].parent == body && (run.runs[body] == 1 || kind == PRINT)) {
            execute(index);
        }
    }
    return RETURNED;
}

/* The order in which the appends reached the file is part of the output. */
static Outcome print_log(void *data) {
    (void)data;
    if (run.has_appended) {
        FileCall call = {.operation = FILE_READ, .name = "readFile", .path = "log"};
        file_call_now(run.runtime, &call);
        runtime_write(run.runtime, call.result, call.result_size);
    }
    return RETURNED;
}

static int no_line(void *data) {
    (void)data;
    return 0;
}

static int pool_size(void *data) {
    (void)data;
    return threads;
}

static void load(Runtime *runtime, const void *data) {
    (void)data;
    run.runtime = runtime;
    disk_load(runtime);
    heap_include(&run, sizeof run);
    runtime_set_program(runtime, (Program){.run_main = run_body,
                                           .emit_before_exit = no_listener,
                                           .emit_exit = print_log,
                                           .current_line = no_line,
                                           .pool_size = pool_size});
}

Runtime *script_runtime(void) {
    return run.runtime ? run.runtime : runtime_load(load, NULL, NULL);
}

#define ANY(random, ...) \
    ((int[]){__VA_ARGS__})[g_rand_int_range(random, 0, G_N_ELEMENTS(((int[]){__VA_ARGS__})))]

static int any_call(GRand *random) {
    int index = g_rand_int_range(random, 0, length);
    return index > 0 && script[index].kind <= LAST_CALL ? index : script[index].parent;
}

void script_randomise(GRand *random, int calls) {
    length = 1;
    threads = ANY(random, 1, 2, 4, 4);
    while (calls > 0 && length < MOST - 2) {
        Kind kind =
            ANY(random, TIMEOUT, TIMEOUT, TIMEOUT, TIMEOUT, TIMEOUT, INTERVAL, IMMEDIATE, IMMEDIATE,
                IMMEDIATE, TICK, JOB, IO, IO, IO, HASH_JOB, HASH_JOB, APPEND, APPEND, POST, POST,
                CLOSE, BLOCK, BLOCK, COMPUTE, COMPUTE, CLEAR, UNREF, REFRESH, DATE, THROW, PRINT);
        int number = kind == IO                         ? ANY(random, 1, 1, 2, 3)
                     : kind >= CLEAR && kind <= REFRESH ? any_call(random)
                                                        : ANY(random, 0, 1, 1, 2, 2, 3, 4, 5, 7, 9);
        int parent = g_rand_boolean(random) ? 0 : any_call(random);
        script[length++] = (Statement){kind, parent, number};
        calls -= kind <= LAST_CALL;
        if (kind <= LAST_CALL && g_rand_int_range(random, 0, 5) > 0) {
            script[length] = (Statement){PRINT, length - 1, 0};
            length++;
        }
    }
}

const char *script_text(void) {
    static char text[MOST * 40];
    char *end = text + sprintf(text, "%d threads\n", threads);
    for (int index = 1; index < length; index++) {
        end += sprintf(end, "%d: in %d, %s %d\n", index, script[index].parent,
                       NAMES[script[index].kind], script[index].number);
    }
    return text;
}
