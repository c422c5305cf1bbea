#include "explore/seen.h"

#include "machine/hash.h"

enum { MOST_MIB = 160, OVERHEAD = 80, SMALL_HEAP = 32 * 1024 };

/* Owns its fields, and the states that follow it. */
typedef struct State {
    uint64_t fingerprint;
    struct State *next; // with the same fingerprint
    Zone *zone;
    int64_t work_ms;
    int polls[]; // of each request
} State;

struct Seen {
    GHashTable *states;
    size_t bytes;
    size_t waymarks; // states that are at no choice
    bool turns_matter;
};

static void free_states(void *first) {
    for (State *state = first, *next = NULL; state; state = next) {
        next = state->next;
        g_free(state->zone);
        g_free(state);
    }
}

Seen *seen_new(void) {
    Seen *seen = g_new0(Seen, 1);
    seen->states = g_hash_table_new_full(g_int64_hash, g_int64_equal, free_states, NULL);
    return seen;
}

void seen_free(Seen *seen) {
    g_hash_table_unref(seen->states);
    g_free(seen);
}

bool seen_is_full(const Seen *seen) {
    return seen->bytes >> 20 >= MOST_MIB;
}

/* Turns count only as work, so they cannot matter while no history has room for enough of them.
 * The states that were compared without them had been searched to their ends by then. */
void seen_note_end(Seen *seen, const Runtime *runtime) {
    seen->turns_matter |= runtime->run->tally.turn_bound >= TURNS_PER_MS;
}

static uint64_t fingerprint(const Seen *seen, const Runtime *runtime, Place place) {
    uint64_t hash = hash_add(hash_add(runtime->run->tally.history, place), runtime->timers.hash);
    hash = hash_add(hash, clock_hash(&runtime->clock));
    hash = hash_add(hash_add(hash, pool_hash(runtime)), handles_hash(&runtime->handles));
    return seen->turns_matter ? hash_add(hash, (uint64_t)runtime->clock.turns) : hash;
}

/* A request that has seen more polls can finish sooner, and can be just as late. */
static bool covers(const State *state, const Runtime *runtime) {
    const int *polls = state->polls;
    FOR_EACH_REQUEST(request, runtime) {
        if (*polls++ < request->polls) {
            return false;
        }
    }
    return zone_contains(state->zone, steered_zone(runtime),
                         state->work_ms - runtime->clock.work_ms);
}

static State *remember(Seen *seen, const Runtime *runtime, uint64_t hash) {
    const Zone *zone = steered_zone(runtime);
    size_t size = sizeof(State) + runtime->requests.length * sizeof(int);
    State *state = g_malloc(size);
    *state = (State){.fingerprint = hash,
                     .zone = g_memdup2(zone, zone_size(zone)),
                     .work_ms = runtime->clock.work_ms};
    int *polls = state->polls;
    FOR_EACH_REQUEST(request, runtime) {
        *polls++ = request->polls;
    }
    seen->bytes += size + zone_size(zone) + OVERHEAD;
    return state;
}

static bool covers_or_remembers(Seen *seen, const Runtime *runtime, uint64_t hash) {
    State *first = g_hash_table_lookup(seen->states, &hash);
    for (const State *state = first; state; state = state->next) {
        if (covers(state, runtime)) {
            return true;
        }
    }
    State *state = remember(seen, runtime, hash);
    if (first) {
        state->next = first->next;
        first->next = state;
    } else {
        g_hash_table_add(seen->states, state);
    }
    return false;
}

/* Silent callbacks in another order often leave the very same memory, as when each only counts
 * itself. This finds that where the memory is small, which an engine's never is. */
static bool hash_memory(const Seen *seen, Runtime *runtime, uint64_t *hash) {
    if (runtime->requests.length < 2 ||
        runtime->run->output.last_callback == runtime->run->tally.callbacks) {
        return false;
    }
    Runtime whole = *runtime;
    Tally tally = runtime->run->tally;
    runtime->run->tally.history = 0;
    runtime->run->tally.races = runtime->turn = runtime->last_io_turn = 0;
    runtime->clock.turns = seen->turns_matter ? whole.clock.turns : 0;
    bool is_small = heap_hash(SMALL_HEAP, hash);
    *runtime = whole;
    runtime->run->tally = tally;
    return is_small;
}

/* Between choices, a run that has joined another need only notice it soon. So only some histories
 * are looked at, the same ones in every run, and fewer as the table fills. */
static bool is_waymark(const Seen *seen, const Runtime *runtime) {
    enum { FIRST_SPACING = 8, WAYMARKS_PER_DOUBLING = 30000 };
    uint64_t spacing = (uint64_t)FIRST_SPACING << MIN(seen->waymarks / WAYMARKS_PER_DOUBLING, 20);
    return runtime->run->tally.history % spacing == 0;
}

bool seen_covers(Seen *seen, Runtime *runtime, Place place, bool at_choice) {
    if (!at_choice && !is_waymark(seen, runtime)) {
        return false;
    }
    if (covers_or_remembers(seen, runtime, fingerprint(seen, runtime, place))) {
        return true;
    }
    seen->waymarks += !at_choice;
    uint64_t memory = place;
    return at_choice && runtime->phase == PHASE_POLL && hash_memory(seen, runtime, &memory) &&
           covers_or_remembers(seen, runtime, memory);
}
