#include "cli/check/node.h"

#include "base/problem.h"
#include "key/blanks.h"
#include "runner/process.h"
#include "runner/scratch.h"

#include <stdlib.h>

enum {
    MOST_OUTPUT_MIB = 64,
    NEVER_MS = 1000,  // a program that never ends is stopped after this long
    SPARE_MS = 20000, // how much longer than on the ideal clock a run may take
};

static Process *start_node(const char *program, const char *argument, const char *folder,
                           GError **error) {
    // These would change what is printed, or only slow the start.
    static const char *const UNSET[] = {"NODE_OPTIONS", "FORCE_COLOR", "NODE_EXTRA_CA_CERTS"};
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TZ", EXERCISE_TIME_ZONE, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(UNSET); i++) {
        environment = g_environ_unsetenv(environment, UNSET[i]);
    }
    return process_start((Launch){.argv = (const char *[]){program, argument, NULL},
                                  .folder = folder,
                                  .environment = environment,
                                  .most_output_mib = MOST_OUTPUT_MIB},
                         error);
}

static bool read_version(Node *node, GError **error) {
    g_autoptr(Process) process = start_node(node->program, "--version", NULL, error);
    if (!process || !processes_listen(&process, 1, SPARE_MS, error)) {
        return false;
    }
    const char *text = process->out->str;
    if (!g_regex_match_simple("^v[0-9]{1,4}\\.[0-9]", text, G_REGEX_RAW, 0)) {
        return problem(error, "%s is not Node: it does not answer --version as Node does.",
                       node->program);
    }
    node->version = (int)strtol(text + 1, NULL, 10);
    return node_version_is_known(node->version) ||
           problem(error, "%s is Node %d, and keys exist only for Node " NODE_VERSION_NAMES ".",
                   node->program, node->version);
}

Node *node_open(const char *path, GError **error) {
    g_autofree char *found = g_find_program_in_path(path);
    if (!found) {
        problem(error, "there is no program %s.", path);
        return NULL;
    }
    g_autoptr(Node) node = g_new0(Node, 1);
    node->program = g_canonicalize_filename(found, NULL);
    return read_version(node, error) ? g_steal_pointer(&node) : NULL;
}

void node_free(Node *node) {
    g_free(node->program);
    g_free(node);
}

/* The latest time on the ideal clock at which a run prints or, if it ends, does anything. */
int node_run_ms(const Key *key) {
    int latest = 0;
    for (guint i = 0; i < key->orders->len; i++) {
        const Order *order = key->orders->pdata[i];
        for (guint s = 0; order->trace && s < order->trace->steps->len; s++) {
            const TraceStep *step = trace_step(order->trace, (int)s);
            if (order->ending != ENDING_NEVER || step->line_count > 0) {
                latest = MAX(latest, step->clock_ms);
            }
        }
    }
    return latest;
}

/* What the process has printed so far, and how it ended. */
static Order *order_of(const Process *process) {
    g_autofree char *printed = g_utf8_make_valid(process->out->str, (gssize)process->out->len);
    g_autofree char *text = text_without_frames(printed);
    Order *order = g_new0(Order, 1);
    order->lines = g_strsplit(text, "\n", -1);
    if (g_str_has_suffix(text, "\n")) {
        g_clear_pointer(&order->lines[g_strv_length(order->lines) - 1], g_free);
    }
    order->ending = ENDING_NEVER;
    if (process->ended) {
        // Node signs its report of an uncaught error, and nothing else tells that from exit(1).
        bool crashed =
            g_regex_match_simple("\nNode\\.js v[0-9].*$", process->err->str, G_REGEX_RAW, 0);
        order->ending = crashed ? ENDING_CRASH : ENDING_EXIT;
        order->exit_code = process->exit_code;
    }
    return order;
}

/* A run is stopped at the first full second at which it has printed a never-ending order of the
 * key. A slow start then costs time, and fails nothing. */
static Order *await_order(Process *process, const Key *key, GError **error) {
    int ideal = node_run_ms(key);
    for (int waited = NEVER_MS; processes_listen(&process, 1, NEVER_MS, error);
         waited += NEVER_MS) {
        if (process->printed_too_much) {
            problem(error, "it printed more than the limit of %d MiB.", MOST_OUTPUT_MIB);
            return NULL;
        }
        if (process->ended && process->signal) {
            problem(error, "it died of a signal: %s.", g_strsignal(process->signal));
            return NULL;
        }
        g_autoptr(Order) order = order_of(process);
        if (process->ended || waited > ideal + SPARE_MS ||
            (waited > ideal && orders_find(key->orders, order) >= 0)) {
            return g_steal_pointer(&order);
        }
    }
    return NULL;
}

NodeRun node_run(const Node *node, const Exercise *exercise, const Key *key, GError **error) {
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (!scratch || !exercise_copy(exercise, scratch, error)) {
        return (NodeRun){0};
    }
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(Process) process = start_node(node->program, exercise->js_file, scratch, error);
    Order *order = process ? await_order(process, key, error) : NULL;
    return (NodeRun){order, (int)(g_timer_elapsed(timer, NULL) * 1000) + 1,
                     process ? process_delay_ms(process) : 0};
}
