#include "runner/blanks.h"

#include "loop/varying.h"
#include "machine/hash.h"

#include <string.h>

enum { DRAWS_COMPARED = EXTREME_DRAWS + 12 };

/* For each task, a number that is the same in any run: it stands for the task that queued it, and
 * for how many that one had queued before. The caller frees the array. */
static uint64_t *task_identities(const Trace *trace) {
    uint64_t *identities = g_new0(uint64_t, trace->tasks->len + 1);
    g_autofree uint64_t *queued = g_new0(uint64_t, trace->steps->len + 1);
    for (guint i = 0; i < trace->tasks->len; i++) {
        const TraceTask *task = trace_task(trace, (int)i);
        bool has_parent = task->queued_in != NO_STEP;
        uint64_t parent = has_parent ? identities[trace_step(trace, task->queued_in)->task] : 1;
        identities[i] = hash_add(parent, has_parent ? queued[task->queued_in]++ : task->kind);
    }
    return identities;
}

/* The same for each line: which task printed it, from where, and after how many others. */
static GArray *line_identities(const Order *order) {
    const Trace *trace = order->trace;
    g_autofree uint64_t *tasks = task_identities(trace);
    GArray *lines = g_array_new(false, false, sizeof(uint64_t));
    for (guint s = 0; s < trace->steps->len; s++) {
        const TraceStep *step = trace_step(trace, (int)s);
        for (int i = 0; i < step->line_count && lines->len < trace->print_lines->len; i++) {
            uint64_t place = (uint64_t)g_array_index(trace->print_lines, int, lines->len);
            uint64_t identity = hash_add(hash_add(tasks[step->task], place), (uint64_t)i);
            g_array_append_val(lines, identity);
        }
    }
    for (uint64_t past_trace = lines->len; order->lines[past_trace]; past_trace++) {
        g_array_append_val(lines, past_trace);
    }
    return lines;
}

/* A skewed run may take other turns at the races, so its lines may have moved. If a random number
 * moves a line, it steers the program, and what differs is then no blank. */
static void compare_lines(const Order *usual, const Order *other, bool may_move) {
    g_autoptr(GArray) ours = line_identities(usual);
    g_autoptr(GArray) theirs = line_identities(other);
    if (ours->len != theirs->len ||
        (!may_move && ours->len > 0 &&
         memcmp(ours->data, theirs->data, ours->len * sizeof(uint64_t)) != 0)) {
        return;
    }
    g_autoptr(GHashTable) lines = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < theirs->len; i++) {
        g_hash_table_insert(lines, &g_array_index(theirs, uint64_t, i), other->lines[i]);
    }
    for (guint i = 0; i < ours->len; i++) {
        const char *line = g_hash_table_lookup(lines, &g_array_index(ours, uint64_t, i));
        if (line) {
            varying_learn(usual->lines[i], line);
        }
    }
}

static void compare_runs(Runtime *runtime, Conditions conditions, const Order *order) {
    g_autoptr(Order) usual = run_again(runtime, conditions, order, true);
    int draws = chance_use().random ? DRAWS_COMPARED : 0;
    for (int draw = 0; usual && draw <= draws; draw++) {
        conditions.skewed = draw == 0;
        conditions.chance.draw = draw;
        g_autoptr(Order) other = run_again(runtime, conditions, order, true);
        if (other) {
            compare_lines(usual, other, conditions.skewed);
        }
    }
}

void find_blanks(Runtime *runtime, Conditions conditions, Key *key, const GPtrArray *samples) {
    for (guint i = 0; i < samples->len; i++) {
        compare_runs(runtime, conditions, samples->pdata[i]);
    }
    varying_settle();
    for (guint i = 0; i < key->orders->len; i++) {
        for (char **line = ((Order *)key->orders->pdata[i])->lines; *line; line++) {
            *line = varying_blank(*line);
        }
    }
    orders_sort(key->orders);
}
