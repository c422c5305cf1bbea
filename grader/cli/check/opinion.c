/* An order outside the key is either the key's fault or that of a machine that stalled.
 *
 * - If no stall as long as the whole run could cause it, it is the key's, however rare it is.
 * - If the kernel held Node up for as long as it would take, the run is set aside.
 * - Otherwise it is a suspect: not every stall shows. More runs tell whether it keeps coming. */
#include "cli/check/opinion.h"

#include "base/layout.h"
#include "base/problem.h"
#include "cli/key_findings.h"
#include "runner/stalls.h"

enum { SPARE_RUNS = 20, SUSPECTS_THAT_FAIL = 4 };
enum { FEWEST_RUNS_IF_ASKED = 3, LONGEST_S_IF_ASKED = 60, LONGEST_S_UNASKED = 5 };

/* The runs of one exercise. */
typedef struct {
    const Opinion *opinion;
    const Exercise *exercise; // set to this Node's version,
    const Key *key;           // as is this
    gint64 deadline;
    int agreed, stalled, suspects; // a suspect counts as stalled too
} Trial;

static bool needs_another_run(const Trial *trial) {
    const Opinion *opinion = trial->opinion;
    int made = trial->agreed + trial->stalled;
    bool out_of_time = opinion->runs.budget_ms > 0 && g_get_monotonic_time() > trial->deadline &&
                       trial->agreed >= (opinion->was_asked_for ? FEWEST_RUNS_IF_ASKED : 1);
    if (trial->suspects > 0 && made < SPARE_RUNS) {
        return true;
    }
    return trial->agreed < opinion->runs.runs && trial->stalled < SPARE_RUNS && !out_of_time;
}

/* Why the key is at fault for an order that it lacks, or NULL. The caller frees it. */
static char *blame_key(Trial *trial, NodeRun run) {
    if (run.order->ending != ENDING_NEVER && !orders_can_end(trial->key->orders)) {
        return g_strdup("It ended, but the key says that it never ends. If it is meant to end, let "
                        "it do so sooner.");
    }
    int stall_ms = stall_needed_ms(trial->exercise, run.order, run.duration_ms);
    if (stall_ms == NO_STALL) {
        return g_strdup("No stall accounts for that. Unless the program depends on something "
                        "outside itself, this is a fault in loopgrade: please report it, with the "
                        "program.");
    }
    trial->stalled++;
    trial->suspects += run.delay_ms < stall_ms - trial->key->lag_ms;
    return trial->suspects < SUSPECTS_THAT_FAIL
               ? NULL
               : g_strdup_printf("That takes a stall of %d ms or more, but %d of %d runs left the "
                                 "key while the machine kept up. Spread the delays further apart, "
                                 "or raise \"lag_ms\" in exercise.json.",
                                 stall_ms, trial->suspects, trial->agreed + trial->stalled);
}

static bool run_once(Trial *trial, GError **error) {
    NodeRun run = node_run(trial->opinion->node, trial->exercise, trial->key, error);
    if (!run.order) {
        return false;
    }
    g_autoptr(GPtrArray) seen = orders_new();
    g_ptr_array_add(seen, run.order);
    if (orders_find(trial->key->orders, run.order) >= 0) {
        trial->agreed++;
        return true;
    }
    g_autofree char *cure = blame_key(trial, run);
    g_autofree char *fault = cure ? order_outside_key_problem("it", seen, trial->key, cure) : NULL;
    return !fault || problem(error, "%s", fault);
}

static bool hold_trial(Trial *trial, Findings *findings, GError **error) {
    trial->deadline =
        g_get_monotonic_time() + trial->opinion->runs.budget_ms * G_TIME_SPAN_MILLISECOND;
    while (needs_another_run(trial)) {
        if (!run_once(trial, error)) {
            return false;
        }
    }
    findings_add_fact(findings, "%d run%s on Node %d", trial->agreed, plural((guint)trial->agreed),
                      trial->opinion->node->version);
    if (trial->stalled > 0) {
        findings_add_fact(findings, "%d more set aside as stalled", trial->stalled);
    }
    return true;
}

static bool is_quick_enough(const Subject *subject, const Opinion *opinion) {
    int seconds = node_run_ms(subject->key) / 1000;
    if (opinion->was_asked_for && seconds > LONGEST_S_IF_ASKED) {
        findings_add(subject->findings, SEVERITY_ERROR,
                     "A run on Node would take %d s, and the limit is %d s. Shorten its delays, or "
                     "leave it out with --only.",
                     seconds, LONGEST_S_IF_ASKED);
        return false;
    }
    if (!opinion->was_asked_for && seconds > LONGEST_S_UNASKED) {
        findings_add(subject->findings, SEVERITY_NOTE,
                     "It was not run on Node, where it would take %d s.", seconds);
        return false;
    }
    return true;
}

static Key *complete_key(const Exercise *exercise, bool no_cache, GError **error) {
    g_autoptr(Key) key =
        make_key(exercise, (KeyOptions){.teaching = true, .no_cache = no_cache}, error);
    g_autofree char *incomplete = key ? incomplete_key_problem(key) : NULL;
    if (incomplete) {
        problem(error, "%s", incomplete);
        return NULL;
    }
    return g_steal_pointer(&key);
}

bool check_on_node(const Subject *subject, const Opinion *opinion) {
    if (!subject->exercise->js_file || !is_quick_enough(subject, opinion)) {
        return false;
    }
    int version = opinion->node->version;
    Settings settings = *subject->exercise->settings;
    settings_set_versions(&settings, node_versions_of(version));
    Exercise moved = *subject->exercise;
    moved.settings = &settings;

    g_autoptr(GError) error = NULL;
    g_autoptr(Key) other = key_versions(subject->key) == node_versions_of(version)
                               ? NULL
                               : complete_key(&moved, opinion->no_cache, &error);
    if (error && !opinion->was_asked_for) {
        findings_add(subject->findings, SEVERITY_NOTE,
                     "It was not run on Node %d, for which it has no key: %s", version,
                     error->message);
        return false;
    }
    Trial trial = {.opinion = opinion, .exercise = &moved, .key = other ? other : subject->key};
    if (error || !hold_trial(&trial, subject->findings, &error)) {
        findings_add(subject->findings, SEVERITY_ERROR, "On Node %d: %s", version, error->message);
    }
    return true;
}
