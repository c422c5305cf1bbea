#include "runner/worker.h"

#include "runner/sandbox.h"

#include <stdio.h>
#include <unistd.h>

#if LOOPGRADE_JAVASCRIPT

#include "base/lazy.h"
#include "course/exercise.h"
#include "explore/replay.h"
#include "explore/shortest.h"
#include "io/disk.h"
#include "javascript/javascript.h"
#include "loop/laps.h"
#include "machine/refusal.h"
#include "machine/watchdog.h"
#include "runner/protocol.h"
#include "runner/survey.h"

#include <string.h>
#include <time.h>

/* No such folder exists: the program's files are in the run's heap. */
#define FOLDER "/loopgrade-sandbox/exercise-copy"

/* Counts end a search long before these do. */
static const Limits LIMITS = {.processor_seconds = 120, .memory_mib = 2048};

static void load(Runtime *runtime, const void *data) {
    const WorkRequest *request = data;
    disk_begin(runtime);
    disk_put(runtime, request->code_name, request->code, strlen(request->code));
    const cJSON *file = NULL;
    cJSON_ArrayForEach(file, request->files) {
        gsize size = 0;
        const char *bytes = (char *)g_base64_decode_inplace(file->valuestring, &size);
        disk_put(runtime, file->string, bytes, size);
    }
    javascript_load_scenario(runtime, request->scenario, request->code_name);
}

static void note_refusal(Reply *reply, const char *reason) {
    reply->kind = REPLY_REFUSED;
    reply->reason = g_utf8_make_valid(reason, -1);
}

static void find_key(Runtime *runtime, Conditions conditions, Reply *reply) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Key) key = survey(runtime, conditions, ORDERS_ONLY, &error);
    if (!key) {
        note_refusal(reply, error->message);
        return;
    }
    reply->kind = key->complete ? REPLY_COMPLETE : REPLY_INCOMPLETE;
    reply->schedules = key->schedules;
    g_ptr_array_extend_and_steal(reply->orders, g_steal_pointer(&key->orders));
}

/* A long wait has more schedules than a search can try, and the one that shows it to be no cure is
 * the last of them. */
static void try_latest(Runtime *runtime, Conditions conditions, Reply *reply) {
    laps_renew();
    Replayed latest = replay_run(runtime, NULL, conditions, false);
    if (latest.status == RUN_ENDED) {
        g_ptr_array_add(reply->orders, latest.order);
    }
}

/* Code that draws random numbers is also tried with the least and the greatest. */
static int last_draw(void) {
    return chance_use().random ? EXTREME_DRAWS : 0;
}

static void find_orders(Runtime *runtime, Conditions conditions, const WorkRequest *request,
                        Reply *reply) {
    guint most_orders = (guint)request->most_orders;
    bool is_last_try = request->most_schedules == TRIAL_SCHEDULES;
    for (int draw = 0; draw <= last_draw() && reply->kind == REPLY_COMPLETE; draw++) {
        conditions.chance.draw = draw;
        SearchOptions options = {.conditions = conditions,
                                 .max_schedules = request->most_schedules - reply->schedules};
        Found found = search_some_orders(runtime, options, most_orders);
        bool has_enough = found.orders->len > most_orders;
        reply->schedules += found.schedules;
        g_ptr_array_extend_and_steal(reply->orders, found.orders);
        if (found.end == SEARCH_REFUSED) {
            note_refusal(reply, run_refusal());
        } else if (found.end != SEARCH_COMPLETE) {
            reply->kind = REPLY_INCOMPLETE;
        }
        if (reply->kind != REPLY_COMPLETE && !has_enough && is_last_try) {
            try_latest(runtime, conditions, reply);
        }
    }
}

/* The run that `replay` leads to, with its trace, if it is one of `wanted`. */
static Order *trace_if_wanted(Runtime *runtime, Conditions conditions, const char *replay,
                              const GPtrArray *wanted) {
    laps_renew();
    Replayed replayed = replay_run(runtime, replay, conditions, true);
    g_autoptr(Order) order = replayed.order;
    if (replayed.status != RUN_ENDED || orders_find_exactly(wanted, order) < 0) {
        return NULL;
    }
    order->replay = g_strdup(replay);
    return g_steal_pointer(&order);
}

/* If no short schedule will do, the one that the search had found does. */
static void find_witness(Runtime *runtime, Conditions conditions, const cJSON *json, Reply *reply) {
    g_autoptr(GPtrArray) wanted = orders_from_json(json);
    Order *witness = NULL;
    for (int draw = 0; !witness && draw <= last_draw(); draw++) {
        conditions.chance.draw = draw;
        g_autofree char *shortest = shortest_schedule(runtime, conditions, wanted);
        const char *replay = shortest ? shortest : ((const Order *)wanted->pdata[0])->replay;
        witness = trace_if_wanted(runtime, conditions, replay, wanted);
    }
    if (witness) {
        g_ptr_array_add(reply->orders, witness);
    }
}

static void run_scenario(const WorkRequest *request, Reply *reply) {
    Conditions conditions = {
        .node_version = request->node_version, .lag_ms = request->lag_ms, .slow_io = true};
    g_autoptr(GError) error = NULL;
    Runtime *runtime = runtime_load(load, request, &error);
    if (!runtime) {
        note_refusal(reply, error->message);
    } else if (request->kind == REQUEST_KEY) {
        find_key(runtime, conditions, reply);
    } else if (request->kind == REQUEST_ORDERS) {
        find_orders(runtime, conditions, request, reply);
    } else {
        find_witness(runtime, conditions, request->wanted, reply);
    }
}

/* What the engine compiled is our rewriting of the text, so only the text itself can convict. */
static void check_syntax(const WorkRequest *request, Reply *reply) {
    char *message = javascript_syntax_error(request->code, &reply->line);
    if (message) {
        g_free(reply->reason);
        reply->kind = REPLY_SYNTAX_ERROR;
        reply->reason = message;
    }
}

static cJSON *read_input(void) {
    g_autoptr(GMappedFile) input = g_mapped_file_new_from_fd(STDIN_FILENO, false, NULL);
    return input ? cJSON_ParseWithLength(g_mapped_file_get_contents(input),
                                         g_mapped_file_get_length(input))
                 : NULL;
}

static bool mentions(const WorkRequest *request, const char *word) {
    bool found = strstr(request->code, word);
    const cJSON *file = NULL;
    cJSON_ArrayForEach(file, request->files) {
        gsize size = 0;
        g_autofree guchar *bytes = g_base64_decode(file->valuestring, &size);
        found = found || memmem(bytes, size, word, strlen(word));
    }
    return found;
}

/* All that needs a file or a timer of the kernel's. */
static void prepare(const WorkRequest *request) {
    if (mentions(request, "crypto")) {
        lazy_load(LIBCRYPTO_SONAME);
    }
    g_setenv("TZ", EXERCISE_TIME_ZONE, true);
    tzset();
    run_set_folder(FOLDER);
    watchdog_start();
}

void worker_main(void) {
    WorkRequest request = request_from_json(read_input());
    if (request.kind == REQUEST_KINDS) {
        fputs("loopgrade: only loopgrade itself uses " WORKER_ARGUMENT ".\n", stderr);
        _exit(2);
    }
    prepare(&request);
    sandbox_enter(LIMITS);

    Reply reply = {.kind = REPLY_COMPLETE, .orders = orders_new()};
    if (request.kind != REQUEST_SYNTAX) {
        run_scenario(&request, &reply);
    }
    if (request.kind == REQUEST_SYNTAX || (reply.reason && strstr(reply.reason, "SyntaxError"))) {
        check_syntax(&request, &reply);
    }
    sandbox_leave(reply_to_text(&reply));
}

#else

void worker_main(void) {
    fputs("this loopgrade was built without QuickJS", stderr);
    _exit(2);
}

#endif
