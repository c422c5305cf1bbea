/* Tries all runs with no departure, then all with one, and so on. */
#include "explore/shortest.h"

#include "explore/replay.h"
#include "explore/seen.h"
#include "explore/steered.h"
#include "machine/branches.h"

/* Once one run is found, looking for a shorter one is worth less. */
enum { MOST_DEPARTURES = 12, MOST_RUNS = 3000, RUNS_TO_IMPROVE = 200 };

/* It is not on the stack or in the run's heap, so it never goes back. */
typedef struct {
    Steering steering;
    Runtime *runtime;
    Conditions conditions;
    const GPtrArray *wanted;
    Branches branches;
    Seen *seen;
    GArray *choices; // of int: those of the present run, and perhaps more
    int departures;  // that a run may make
    int runs_left;
    int cycle_end;

    char *best;
    int best_callbacks, best_length;
} Quest;

static Quest *quest_of(const Runtime *runtime) {
    return (Quest *)runtime->run->world;
}

/* Sets *length to the number of choices up to the last of them. */
static int departures_made(const Quest *quest, int *length) {
    int count = 0;
    for (int i = 0; i < quest->runtime->run->tally.races; i++) {
        if (g_array_index(quest->choices, int, i) != 0) {
            count++;
            *length = i + 1;
        }
    }
    return count;
}

static int pick(Runtime *runtime, Choice choice) {
    Quest *quest = quest_of(runtime);
    int length = 0;
    int option = 0;
    if (quest->branches.untried < MOST_RUNS &&
        departures_made(quest, &length) < quest->departures) {
        seen_note_fork(quest->seen, runtime);
        option = branches_fork(&quest->branches, choice.count);
    }
    g_array_set_size(quest->choices, (guint)runtime->run->tally.races);
    g_array_append_val(quest->choices, option);
    return option;
}

static void rest(Runtime *runtime, Rest where) {
    Quest *quest = quest_of(runtime);
    Novelty novelty = seen_at_rest(quest->seen, runtime, where);
    if (novelty == STATE_REPEATED) {
        quest->cycle_end = runtime->run->tally.callbacks;
        run_never_ends(runtime);
    }
    if (novelty == STATE_COVERED) {
        run_stop(runtime, RUN_DROPPED);
    }
}

static void consider(Quest *quest) {
    const Tally *tally = &quest->runtime->run->tally;
    int length = 0;
    departures_made(quest, &length);
    bool is_shorter = tally->callbacks != quest->best_callbacks
                          ? tally->callbacks < quest->best_callbacks
                          : length < quest->best_length;
    if (quest->best && !is_shorter) {
        return;
    }
    g_free(quest->best);
    quest->best =
        replay_string((const int *)quest->choices->data, (size_t)length, quest->cycle_end);
    quest->best_callbacks = tally->callbacks;
    quest->best_length = length;
    quest->runs_left = MIN(quest->runs_left, RUNS_TO_IMPROVE);
}

static void run_schedule(void *data) {
    Quest *quest = data;
    RunStatus status = runtime_run(quest->runtime, &quest->steering.world, quest->conditions);
    g_autoptr(Order) order = status == RUN_ENDED ? run_order(quest->runtime) : NULL;
    if (order && orders_find_exactly(quest->wanted, order) >= 0) {
        consider(quest);
    }
    quest->cycle_end = 0;
    quest->runs_left = status == RUN_REFUSED ? 0 : quest->runs_left - 1;
    quest->branches.stopped = quest->runs_left <= 0;
}

char *shortest_schedule(Runtime *runtime, Conditions conditions, const GPtrArray *wanted) {
    g_autoptr(GArray) choices = g_array_new(false, false, sizeof(int));
    g_autofree Quest *quest = g_new(Quest, 1);
    *quest = (Quest){.steering = {.world = steered_world(), .pick = pick},
                     .runtime = runtime,
                     .conditions = conditions,
                     .wanted = wanted,
                     .choices = choices,
                     .runs_left = MOST_RUNS};
    quest->steering.world.rest = rest;
    for (; !quest->best && quest->runs_left > 0 && quest->departures <= MOST_DEPARTURES;
         quest->departures++) {
        quest->seen = seen_new();
        branches_explore(&quest->branches, run_schedule, quest);
        seen_free(quest->seen);
    }
    return quest->best;
}
