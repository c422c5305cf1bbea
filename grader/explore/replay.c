#include "explore/replay.h"

#include "explore/seen.h"

enum { SHORTEST_REPEAT = 4 };

/* A skewed run may need more callbacks to get as far, but not this many times as many. */
enum { SKEWED_DELAY = 4 };

char *replay_string(const int *choices, size_t count, int cycle_end) {
    while (count > 0 && choices[count - 1] == 0) {
        count--;
    }
    GString *text = g_string_new(count == 0 ? "0" : "");
    for (size_t i = 0; i < count;) {
        size_t repeats = 1;
        while (i + repeats < count && choices[i + repeats] == choices[i]) {
            repeats++;
        }
        g_string_append_printf(text, "%s%d", i > 0 ? "." : "", choices[i]);
        if (repeats >= SHORTEST_REPEAT) {
            g_string_append_printf(text, "x%zu", repeats);
        }
        i += repeats >= SHORTEST_REPEAT ? repeats : 1;
    }
    if (cycle_end > 0) {
        g_string_append_printf(text, "n%d", cycle_end);
    }
    return g_string_free(text, FALSE);
}

static bool parse_choices(const char *replay, GArray *choices) {
    enum { MOST = 4 * MAX_CALLBACKS };
    g_auto(GStrv) parts = g_strsplit(replay, ".", -1);
    for (char **part = parts; *part; part++) {
        g_auto(GStrv) numbers = g_strsplit(*part, "x", 2);
        guint64 choice = 0;
        guint64 repeats = 1;
        if (!numbers[0] || choices->len >= MOST ||
            !g_ascii_string_to_unsigned(numbers[0], 10, 0, MOST, &choice, NULL) ||
            (numbers[1] && !g_ascii_string_to_unsigned(numbers[1], 10, 1, MOST, &repeats, NULL))) {
            return false;
        }
        while (repeats-- > 0) {
            g_array_append_vals(choices, &(int){(int)choice}, 1);
        }
    }
    return choices->len > 0;
}

static bool parse_replay(const char *replay, GArray *choices, guint64 *cycle_end) {
    g_auto(GStrv) parts = g_strsplit(replay, "n", 2);
    return parts[0] && parse_choices(parts[0], choices) &&
           (!parts[1] ||
            g_ascii_string_to_unsigned(parts[1], 10, 1, MAX_CALLBACKS, cycle_end, NULL));
}

typedef struct {
    Steering steering;
    const GArray *choices; // NULL: the last option every time
    guint64 cycle_end;
    Seen *seen;
    bool fits;
} Follower;

static int pick(Runtime *runtime, Choice choice) {
    Follower *follower = (Follower *)runtime->run->world;
    guint index = (guint)runtime->run->tally.races;
    if (!follower->choices) {
        return choice.count - 1;
    }
    int option = index < follower->choices->len ? g_array_index(follower->choices, int, index) : 0;
    follower->fits &= option < choice.count;
    return MIN(option, choice.count - 1);
}

static void rest(Runtime *runtime, Rest where) {
    const Follower *follower = (const Follower *)runtime->run->world;
    if (follower->cycle_end > 0 ? (guint64)runtime->run->tally.callbacks >= follower->cycle_end
                                : seen_at_rest(follower->seen, runtime, where) == STATE_REPEATED) {
        run_never_ends(runtime);
    }
}

Replayed replay_run(Runtime *runtime, const char *replay, Conditions conditions, bool traced) {
    g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(int));
    guint64 cycle_end = 0;
    if (replay && !parse_replay(replay, choices, &cycle_end)) {
        return (Replayed){.status = RUN_DROPPED};
    }
    Follower follower = {{steered_world(), pick, NULL},
                         replay ? choices : NULL,
                         conditions.skewed ? SKEWED_DELAY * cycle_end : cycle_end,
                         seen_new(),
                         true};
    follower.steering.world.rest = rest;
    conditions.tracer = traced ? tracer_new() : NULL;
    Replayed replayed = {.status = runtime_run(runtime, &follower.steering.world, conditions)};
    for (guint i = (guint)runtime->run->tally.races; i < choices->len; i++) {
        follower.fits &= g_array_index(choices, int, i) == 0;
    }
    replayed.fits = follower.fits;
    seen_free(follower.seen);

    bool goes_on = replayed.status == RUN_CUT_SHORT || runtime->ending == ENDING_NEVER;
    Trace *trace = traced ? tracer_finish(conditions.tracer, goes_on) : NULL;
    if (replayed.status == RUN_ENDED || replayed.status == RUN_CUT_SHORT) {
        replayed.order = run_order(runtime);
        replayed.order->trace = trace;
    } else {
        trace_free(trace);
    }
    return replayed;
}
