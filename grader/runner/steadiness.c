/* Catching programs that have no key, though a search finds one: more than their blanks differs on
 * another machine. */
#include "base/problem.h"
#include "key/blanks.h"
#include "loop/state.h"
#include "loop/varying.h"
#include "runner/blanks.h"

enum { SAMPLES = 16, MOST_SAMPLES = 256 };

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

static bool holds_line(const Key *key, const char *line) {
    for (guint i = 0; i < key->orders->len; i++) {
        for (char **known = ((const Order *)key->orders->pdata[i])->lines; *known; known++) {
            if (line_fits(*known, line)) {
                return true;
            }
        }
    }
    return false;
}

static bool report(const char *reason, const Key *key, const Order *order, GError **error) {
    char **line = order->lines;
    while (*line && holds_line(key, *line)) {
        line++;
    }
    return problem(error, "%s%s%.200s", reason,
                   *line ? "\nOn another machine it could print: " : "", *line ? *line : "");
}

static bool report_unsteady(const Runtime *runtime, const Key *key, const Order *skewed,
                            GError **error) {
    const char *reason = "what it prints depends on an address in memory, which nobody can "
                         "predict. Print no pointers";
    if (runtime->clock.use.dates || runtime->clock.use.turns) {
        reason = "what it prints depends on an exact time or a count of turns, which nobody can "
                 "predict. Print the value alone, or a comparison that is never close, such as "
                 "`elapsed >= 200`";
    } else if (chance_use().either) {
        reason = "what it prints depends on a value that the system picks, such as a port, a pid "
                 "or the frames of a stack. Print the value alone, and let it decide nothing";
    }
    return report(reason, key, skewed, error);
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

/* Other answers to the program's questions; see loop/chance.h. */

static const char STEERED_BY_CHANCE[] = "a random number, the date or the time zone decides what "
                                        "runs or what else is printed, so the output cannot "
                                        "be predicted. Use fixed values there";
static const char SHOWS_A_QUIRK[] =
    "what it prints depends on a detail that differs between engines or machines: the last digit "
    "of a function of Math, the depth of the stack, the platform, the folder's path, a timer's id, "
    "memory that was "
    "never written, or the calls of a comparator, a proxy's trap or a key's toString. Round "
    "numbers, keep recursion to a few thousand calls, "
    "do not measure a path, fill each Buffer, and neither print nor count in such calls";

static bool check_replay(Runtime *runtime, Conditions conditions, const Key *key,
                         const Order *order, GError **error) {
    g_autoptr(Order) other = run_again(runtime, conditions, order, false);
    if (!other) {
        return problem(error, "%s", run_refusal());
    }
    return orders_find(key->orders, other) >= 0 ||
           report(conditions.chance.quirk ? SHOWS_A_QUIRK : STEERED_BY_CHANCE, key, other, error);
}

/* A random delay may change only some of the schedules, so this tries them all. */
static bool check_search(Runtime *runtime, Conditions conditions, const Key *key, GError **error) {
    Found found = search_orders(runtime, (SearchOptions){conditions, MAX_SCHEDULES, NULL});
    g_autoptr(GPtrArray) orders = found.orders;
    if (found.end != SEARCH_COMPLETE) {
        return problem(error, "%s",
                       found.end == SEARCH_REFUSED ? run_refusal() : STEERED_BY_CHANCE);
    }
    const Order *outside = orders_first_outside(orders, key->orders);
    return !outside || report(STEERED_BY_CHANCE, key, outside, error);
}

static bool check_chance(Runtime *runtime, Conditions conditions, const Key *key,
                         const GPtrArray *samples, bool is_slow, GError **error) {
    bool holds = true;
    int draws = !chance_use().random ? 0 : EXTREME_DRAWS + (is_slow ? 0 : SPREAD_DRAWS);
    for (int draw = 1; holds && draw <= draws; draw++) {
        conditions.chance = (Chance){.draw = draw};
        const Order *order = samples->pdata[(guint)draw % samples->len];
        holds = draw <= EXTREME_DRAWS ? check_search(runtime, conditions, key, error)
                                      : check_replay(runtime, conditions, key, order, error);
    }
    for (guint i = 0; holds && chance_use().quirk && i < samples->len * QUIRKS; i++) {
        conditions.chance = (Chance){.quirk = 1 + (int)(i % QUIRKS)};
        holds = check_replay(runtime, conditions, key, samples->pdata[i / QUIRKS], error);
    }
    return holds;
}

/* Samples */

static bool may_have_blanks(ClockUse use) {
    return use.dates || use.turns || chance_use().random || chance_use().either;
}

static bool has_new_line(const Order *order, GHashTable *lines, GHashTable *outlines) {
    bool found = false;
    for (char **line = order->lines; *line; line++) {
        found |= g_hash_table_add(lines, *line) && g_hash_table_add(outlines, line_outline(*line));
    }
    return found;
}

/* Some orders from all over the key and, if a line may vary, enough more to print every line. The
 * array borrows them. Each replay of an engine's long loop costs seconds, and an engine has no
 * pointers to print. */
static GPtrArray *samples_of(const Key *key, ClockUse use, bool is_slow) {
    bool may_vary = may_have_blanks(use) || chance_use().quirk;
    guint count = is_slow ? may_vary : MIN(key->orders->len, SAMPLES);
    GPtrArray *samples = g_ptr_array_new();
    g_autoptr(GHashTable) lines = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) outlines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(samples,
                        key->orders->pdata[i * (key->orders->len - 1) / MAX(count - 1, 1)]);
        if (may_vary && count < key->orders->len) {
            has_new_line(samples->pdata[i], lines, outlines);
        }
    }
    for (guint i = 0; may_vary && count < key->orders->len && i < key->orders->len; i++) {
        if (samples->len < MOST_SAMPLES && has_new_line(key->orders->pdata[i], lines, outlines)) {
            g_ptr_array_add(samples, key->orders->pdata[i]);
        }
    }
    return samples;
}

static bool is_steady(Runtime *runtime, Conditions conditions, const Key *key, ClockUse use,
                      bool is_slow, GError **error) {
    g_autoptr(GPtrArray) samples = samples_of(key, use, is_slow);
    for (guint i = 0; i < samples->len; i++) {
        if (!check_order(runtime, conditions, key, samples->pdata[i], error)) {
            return false;
        }
    }
    return samples->len == 0 || check_chance(runtime, conditions, key, samples, is_slow, error);
}

bool check_steadiness(Runtime *runtime, Conditions conditions, Key *key, ClockUse use,
                      GError **error) {
    bool is_slow = runtime->program.run_job && use.computes;
    bool may_mend = may_have_blanks(use);
    if (!is_steady(runtime, conditions, key, use, is_slow, may_mend ? NULL : error)) {
        if (!may_mend) {
            return false;
        }
        g_autoptr(GPtrArray) samples = samples_of(key, use, is_slow);
        find_blanks(runtime, conditions, key, samples);
        if (!is_steady(runtime, conditions, key, use, is_slow, error)) {
            return false;
        }
    }
    if (use.turns && !check_latest(runtime, conditions, key, error)) {
        return false;
    }
    bool has_many_turns = use.date_turns || (use.turns && orders_can_end(key->orders));
    return !has_many_turns || check_brisk(runtime, conditions, key, error);
}
