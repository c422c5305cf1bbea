/* Catching programs that have no key, though a search finds one. */
#include "base/problem.h"
#include "loop/state.h"
#include "runner/survey.h"

enum { SAMPLES = 16 };

static int compare_lines(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* The caller frees the array alone. */
static const char **sorted_lines(const Order *order) {
    guint count = g_strv_length(order->lines);
    const char **lines = g_memdup2(order->lines, (count + 1) * sizeof *lines);
    qsort(lines, count, sizeof *lines, compare_lines);
    return lines;
}

/* A skewed run may take other turns at the races, so its lines count in any order. */
static bool has_lines_of(const Key *key, const Order *skewed) {
    if (orders_find(key->orders, skewed) >= 0) {
        return true;
    }
    g_autofree const char **lines = sorted_lines(skewed);
    for (guint i = 0; i < key->orders->len; i++) {
        g_autofree const char **known = sorted_lines(key->orders->pdata[i]);
        if (g_strv_equal(lines, known)) {
            return true;
        }
    }
    return false;
}

static const char *first_unknown_line(const Key *key, const Order *order) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < key->orders->len; i++) {
        for (char **line = ((const Order *)key->orders->pdata[i])->lines; *line; line++) {
            g_hash_table_add(known, *line);
        }
    }
    char **line = order->lines;
    while (*line && g_hash_table_contains(known, *line)) {
        line++;
    }
    return *line;
}

static bool report_unsteady(const Runtime *runtime, const Key *key, const Order *skewed,
                            GError **error) {
    const char *line = first_unknown_line(key, skewed);
    return problem(
        error, "%s%s%.200s",
        runtime->clock.use.dates || runtime->clock.use.turns
            ? "what it prints depends on an exact time or a count of turns, which nobody "
              "can predict. Print a comparison instead, such as `elapsed >= 200`"
            : "what it prints depends on an address in memory, which nobody can "
              "predict. Print no pointers",
        line ? "\nOn another machine it could print: " : "", line ? line : "");
}

/* `skewed` is NULL if its run was refused. */
static bool judge_skewed(const Runtime *runtime, const Key *key, const Order *skewed,
                         GError **error) {
    if (!skewed) {
        return problem(error, "%s", run_refusal());
    }
    return has_lines_of(key, skewed) || report_unsteady(runtime, key, skewed, error);
}

static bool check_order(Runtime *runtime, Conditions conditions, const Key *key, const Order *order,
                        GError **error) {
    conditions.skewed = true;
    g_autoptr(Order) skewed = run_again(runtime, conditions, order, false);
    if (skewed && order_compare(skewed, order) == 0) {
        return true;
    }
    g_autoptr(GError) verdict = NULL;
    judge_skewed(runtime, key, skewed, &verdict);
    conditions.skewed = false;
    g_autoptr(Order) again = run_again(runtime, conditions, order, false);
    if (!again || order_compare(again, order) != 0) {
        return problem(error, "it does something else when the same choices are replayed, so it "
                              "has a random source of its own. Take that out");
    }
    return !verdict || problem(error, "%s", verdict->message);
}

/* A count of turns is at its highest when everything is late. */
static bool check_latest(Runtime *runtime, Conditions conditions, const Key *key, GError **error) {
    conditions.skewed = conditions.brief = true;
    Replayed latest = replay_run(runtime, NULL, conditions, false);
    g_autoptr(Order) order = latest.order;
    return latest.status == RUN_CUT_SHORT || judge_skewed(runtime, key, order, error);
}

/* The search takes the loop and the date to be slow, or it would have far too many turns to try.
 * That is sound only if Node's own speed leads to no other order. */
static bool check_brisk(Runtime *runtime, Conditions conditions, const Key *key, GError **error) {
    conditions.pace = PACE_BRISK;
    g_autoptr(Order) order = replay_run(runtime, NULL, conditions, false).order;
    if (!order || order->ending == ENDING_NEVER || orders_find(key->orders, order) >= 0) {
        return true;
    }
    return problem(error,
                   "what it prints depends on how often the event loop, or a loop on the date, "
                   "turns in a millisecond, which nobody can predict. Count no such turns, and let "
                   "no long chain of callbacks race a timer");
}

/* Each replay of an engine's long loop costs seconds. An engine has no pointers to print and
 * refuses randomness, so only time is left to check there. */
static guint count_samples(const Runtime *runtime, const Key *key, ClockUse use) {
    bool is_slow = runtime->program.run_job && use.computes;
    return is_slow ? use.dates || use.turns : MIN(key->orders->len, SAMPLES);
}

bool check_steadiness(Runtime *runtime, Conditions conditions, const Key *key, ClockUse use,
                      GError **error) {
    guint samples = count_samples(runtime, key, use);
    for (guint i = 0; i < samples; i++) {
        const Order *order = key->orders->pdata[i * (key->orders->len - 1) / MAX(samples - 1, 1)];
        if (!check_order(runtime, conditions, key, order, error)) {
            return false;
        }
    }
    if (use.turns && !check_latest(runtime, conditions, key, error)) {
        return false;
    }
    bool has_many_turns = use.date_turns || (use.turns && orders_can_end(key->orders));
    return !has_many_turns || check_brisk(runtime, conditions, key, error);
}
