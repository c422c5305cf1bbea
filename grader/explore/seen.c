#include "explore/seen.h"

#include "explore/outlook.h"

enum { MOST_MIB = 160, OVERHEAD = 80, NO_DATE = -1 };

/* Outlooks are paid for in bytes read. Those that find nothing cost a search no more than the
 * allowance, and a little for each state. */
enum {
    ALLOWANCE = 32 << 20,
    EARNED_BY_STATE = 1 << 10,
    EARNED_BY_MERGE = 512 << 10,
    LEAST_COST = 4 << 10,
};

/* A run that has printed nothing for this many callbacks may be going round in a circle. */
enum { LONG_SILENCE = 32 };

/* Owns its fields, and the states that follow it. */
typedef struct State {
    uint64_t fingerprint;
    struct State *next; // with the same fingerprint
    Zone *zone;
    int64_t ideal_ms, work_ms;
    Meter meter;
    guint depth; // its place in `path`, while it is there
    int races, callbacks, turn;
    uint32_t serials;
    int polls[]; // of each request
} State;

/* The first history that came to a choice with some output. */
typedef struct {
    uint64_t output, history;
} Arrival;

struct Seen {
    GHashTable *states, *arrivals;
    GPtrArray *path; // the states that the present run has passed, and perhaps more
    size_t bytes;
    size_t waymarks; // states that are at no choice
    int64_t credit;
    size_t unreached; // blocks that were so even just after a collection
    bool has_base, turns_matter;
    int64_t last_date_ms;   // no run has read the date later than this
    int64_t first_cycle_ms; // the earliest start of a cycle with a choice in it
};

static void free_states(void *first) {
    for (State *state = first, *next = NULL; state; state = next) {
        next = state->next;
        g_free(state->zone);
        g_free(state);
    }
}

Seen *seen_new(void) {
    Seen *seen = g_new(Seen, 1);
    *seen = (Seen){.states = g_hash_table_new_full(g_int64_hash, g_int64_equal, free_states, NULL),
                   .arrivals = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
                   .path = g_ptr_array_new(),
                   .credit = ALLOWANCE,
                   .last_date_ms = NO_DATE,
                   .first_cycle_ms = INT64_MAX};
    return seen;
}

void seen_free(Seen *seen) {
    if (seen->has_base) {
        fingerprint_end();
    }
    g_hash_table_unref(seen->states);
    g_hash_table_unref(seen->arrivals);
    g_ptr_array_unref(seen->path);
    g_free(seen);
}

/* A run that leaves a cycle could as well have left it a round later, and read another date. */
bool seen_gives_up(const Seen *seen) {
    return seen->bytes >> 20 >= MOST_MIB || seen->last_date_ms >= seen->first_cycle_ms;
}

static void ensure_base(Seen *seen, Runtime *runtime) {
    if (!seen->has_base) {
        seen->has_base = true;
        outlook_begin(runtime);
    }
}

void seen_note_fork(Seen *seen, Runtime *runtime) {
    ensure_base(seen, runtime);
}

/* Turns count only as work, so they cannot matter while no history has room for enough of them.
 * Likewise the time cannot matter where no date is read any more. The states that were compared
 * without either had been searched to their ends by then. */
static void note_what_matters(Seen *seen, const Runtime *runtime) {
    seen->turns_matter |= runtime->run->tally.turn_bound >= TURNS_PER_MS;
    if (runtime->clock.use.dates) {
        seen->last_date_ms = MAX(seen->last_date_ms, runtime->run->tally.last_date_ms);
    }
}

void seen_note_end(Seen *seen, const Runtime *runtime) {
    note_what_matters(seen, runtime);
}

/* Comparing */

/* A request that has seen more polls can finish sooner, and can be just as late. */
static bool covers(const State *state, const Runtime *runtime, const Zone *zone, bool exactly) {
    const int *polls = state->polls;
    FOR_EACH_REQUEST(request, runtime) {
        if (exactly ? *polls != request->polls : *polls < request->polls) {
            return false;
        }
        polls++;
    }
    const Clock *clock = &runtime->clock;
    int64_t shift = (clock->ideal_ms - clock->work_ms) - (state->ideal_ms - state->work_ms);
    return zone_contains(state->zone, zone, shift) &&
           (!exactly || zone_contains(zone, state->zone, -shift));
}

static void remember(Seen *seen, Runtime *runtime, uint64_t hash, const Zone *zone, State *first) {
    Tally *tally = &runtime->run->tally;
    size_t size = sizeof(State) + runtime->requests.length * sizeof(int);
    State *state = g_malloc(size);
    *state = (State){.fingerprint = hash,
                     .zone = g_memdup2(zone, zone_size(zone)),
                     .ideal_ms = runtime->clock.ideal_ms,
                     .work_ms = runtime->clock.work_ms,
                     .meter = runtime->clock.meter,
                     .depth = tally->states_passed++,
                     .races = tally->races,
                     .callbacks = tally->callbacks,
                     .turn = runtime->turn,
                     .serials = tally->serials};
    int *polls = state->polls;
    FOR_EACH_REQUEST(request, runtime) {
        *polls++ = request->polls;
    }
    seen->bytes += size + zone_size(zone) + OVERHEAD;
    g_ptr_array_set_size(seen->path, (int)state->depth);
    g_ptr_array_add(seen->path, state);
    if (first) {
        state->next = first->next;
        first->next = state;
    } else {
        g_hash_table_add(seen->states, state);
    }
}

/* Whether the present run has come from that state, by way of some callback. */
static bool has_come_from(const Seen *seen, const Tally *tally, const State *state) {
    return state->depth < tally->states_passed && seen->path->pdata[state->depth] == state &&
           state->callbacks < tally->callbacks;
}

/* The same steps in another order are metered a little differently. */
static bool has_like_work(const State *state, const Runtime *runtime) {
    enum { LEAST_LEEWAY_NS = 50000, MOST_LEEWAY_NS = 1000000 };
    const Meter *meter = &runtime->clock.meter;
    return ABS(meter->least_ns - state->meter.least_ns) <= LEAST_LEEWAY_NS &&
           ABS(meter->most_ns - state->meter.most_ns) <= MOST_LEEWAY_NS;
}

/* Slow I/O does finish at last. So a cycle that polls for the same request in every round is no way
 * to run for ever, and each way out of it is tried from its first round. */
static bool only_waits_for_io(const State *start, const Runtime *runtime) {
    bool has_old_request = false;
    FOR_EACH_REQUEST(request, runtime) {
        has_old_request |= request->task.serial <= label_of(start->serials);
    }
    return runtime->run->slow_io && has_old_request && start->turn < runtime->turn;
}

static Novelty look_up(Seen *seen, Runtime *runtime, uint64_t hash, const Zone *zone) {
    State *first = g_hash_table_lookup(seen->states, &hash);
    for (const State *state = first; state; state = state->next) {
        bool repeats = has_come_from(seen, &runtime->run->tally, state);
        if ((state->ideal_ms == runtime->clock.ideal_ms || state->ideal_ms > seen->last_date_ms) &&
            (repeats || has_like_work(state, runtime)) && covers(state, runtime, zone, repeats)) {
            if (repeats && state->races < runtime->run->tally.races &&
                state->ideal_ms < runtime->clock.ideal_ms) {
                seen->first_cycle_ms = MIN(seen->first_cycle_ms, state->ideal_ms);
            }
            return repeats && !only_waits_for_io(state, runtime) ? STATE_REPEATED : STATE_COVERED;
        }
    }
    remember(seen, runtime, hash, zone, first);
    return STATE_NEW;
}

/* By history */

static Novelty look_up_history(Seen *seen, Runtime *runtime, Place place) {
    uint64_t hash = outlook_by_history(runtime, (Viewpoint){place, seen->turns_matter});
    return look_up(seen, runtime, hash, steered_zone(runtime));
}

/* Between choices, a run that has joined another need only notice it soon. So only some histories
 * are looked at, the same ones in every run, and fewer as the table fills. */
static bool is_waymark(const Seen *seen, const Runtime *runtime) {
    enum { FIRST_SPACING = 8, WAYMARKS_PER_DOUBLING = 30000 };
    uint64_t spacing = (uint64_t)FIRST_SPACING << MIN(seen->waymarks / WAYMARKS_PER_DOUBLING, 20);
    return runtime->run->tally.history % spacing == 0;
}

/* By outlook */

static bool is_long_silent(const Run *run) {
    return run->tally.callbacks - run->output.last_callback >= LONG_SILENCE;
}

/* Garbage holds on to strings, whose counts would then grow with each round of a cycle. */
static Fingerprint take_outlook(Seen *seen, Runtime *runtime, Viewpoint from) {
    enum { COLLECTION_COST = 256 << 10 };
    const Program *program = &runtime->program;
    Fingerprint outlook = outlook_of(runtime, from);
    if (program->memory && outlook.unreached > seen->unreached && is_long_silent(runtime->run)) {
        size_t wasted = outlook.bytes_read + COLLECTION_COST;
        program->memory->collect_garbage(program->data);
        outlook = outlook_of(runtime, from);
        outlook.bytes_read += wasted;
        seen->unreached = outlook.unreached;
    }
    return outlook;
}

/* While dates matter, the time is hashed too, only so that the lists in the table stay short. */
static Novelty look_up_outlook(Seen *seen, Runtime *runtime, uint64_t hash) {
    int64_t now_ms = runtime->clock.ideal_ms;
    g_autofree Zone *zone = outlook_zone(runtime);
    return look_up(seen, runtime,
                   now_ms > seen->last_date_ms ? hash : hash_add(hash, (uint64_t)now_ms), zone);
}

/* Where every callback prints, no two histories have the same output, let alone outlook. */
static bool has_output_of_another_history(Seen *seen, const Run *run) {
    enum { TAIL = 256 };
    const Output *output = &run->output;
    Span tail = {output->size - MIN(output->size, TAIL), output->size};
    Arrival arrival = {hash_span(output->size, output->text, tail), run->tally.history};
    const Arrival *first = g_hash_table_lookup(seen->arrivals, &arrival);
    if (!first) {
        g_hash_table_add(seen->arrivals, g_memdup2(&arrival, sizeof arrival));
        seen->bytes += OVERHEAD;
    }
    return first && first->history != arrival.history;
}

static Novelty look_up_if_it_pays(Seen *seen, Runtime *runtime, Place place) {
    seen->credit += EARNED_BY_STATE;
    if (seen->credit < 0 || !has_output_of_another_history(seen, runtime->run)) {
        return STATE_NEW;
    }
    Fingerprint outlook = take_outlook(seen, runtime, (Viewpoint){place, seen->turns_matter});
    Novelty novelty = look_up_outlook(seen, runtime, outlook.hash);
    seen->credit += (novelty == STATE_NEW ? 0 : EARNED_BY_MERGE) - LEAST_COST;
    seen->credit -= (int64_t)outlook.bytes_read;
    return novelty;
}

/* A history leaves out what the workers know of their clocks. */
static Novelty look_up_with_workers(Seen *seen, Runtime *runtime, Place place) {
    if (!has_output_of_another_history(seen, runtime->run)) {
        return STATE_NEW;
    }
    Fingerprint outlook = take_outlook(seen, runtime, (Viewpoint){place, seen->turns_matter});
    return look_up_outlook(seen, runtime, outlook.hash);
}

Novelty seen_at_question(Seen *seen, Runtime *runtime, Place place, bool at_choice) {
    if (runtime->run->tally.races == 0 || (!at_choice && !is_waymark(seen, runtime))) {
        return STATE_NEW;
    }
    note_what_matters(seen, runtime);
    if (runtime->run->threads.working > 0) {
        return at_choice ? look_up_with_workers(seen, runtime, place) : STATE_NEW;
    }
    if (look_up_history(seen, runtime, place) == STATE_COVERED) {
        return STATE_COVERED;
    }
    seen->waymarks += !at_choice;
    return at_choice ? look_up_if_it_pays(seen, runtime, place) : STATE_NEW;
}

/* A cycle with no choice in it is found by samples, at ever wider gaps. Whatever its length, two of
 * them soon fall on the same point of it.
 *
 * What called a drain is on the stack, so a cycle of ticks and jobs must lie within one drain. A
 * wrong rule may drain anywhere, and the times that workers exchange only grow. */
Novelty seen_at_rest(Seen *seen, Runtime *runtime, Rest rest) {
    enum { GAP_GROWTH = 8, BYTES_PER_CALLBACK = 4096 };
    Tally *tally = &runtime->run->tally;
    if (tally->callbacks < tally->samples[rest].next || !is_long_silent(runtime->run) ||
        runtime->run->threads.working > 0 ||
        (rest != BEFORE_POLL && runtime->run->rule != wrong_rule_none())) {
        return STATE_NEW;
    }
    ensure_base(seen, runtime);
    note_what_matters(seen, runtime);
    int drain = rest == BEFORE_POLL ? 0 : tally->drains;
    Place place = HASH(rest, drain, 0, 0);
    Fingerprint outlook = take_outlook(seen, runtime, (Viewpoint){place, true});
    tally->samples[rest].gap += GAP_GROWTH + (int)(outlook.bytes_read / BYTES_PER_CALLBACK);
    tally->samples[rest].next = tally->callbacks + tally->samples[rest].gap;
    Novelty novelty = look_up_outlook(seen, runtime, outlook.hash);
    return novelty == STATE_COVERED && rest != BEFORE_POLL ? STATE_NEW : novelty;
}
