/* Here a run can go round for ever just by keeping a timer or a request waiting, which no clock
 * would allow. So each state names one waiting task, and a step that ends its wait is progress. A
 * real run without end would keep making progress: there is none unless some cycle does. */
#include "explore/untimed.h"

#include "explore/outlook.h"
#include "loop/timers.h"
#include "machine/branches.h"

enum { MOST_SCHEDULES = 40000, MOST_ORDERS = 32, MOST_MIB_READ = 4096, MOST_PASSES = 100 };
enum { START = 0, NO_TASK = 0 };

typedef struct {
    uint64_t outlook;
    guint number;
} State;

typedef struct {
    guint from, to;
    bool is_progress;
} Step;

/* In the run's heap. */
typedef struct {
    guint last_state, length;
    Label watched;
} Trail;

typedef struct {
    World world;
    Runtime *runtime;
    Conditions conditions;
    Branches branches;
    GHashTable *states;
    GArray *steps;
    GPtrArray *orders;
    int schedules;
    size_t bytes_read;
    bool has_base, has_failed;
} Untimed;

static Untimed *untimed_of(const Runtime *runtime) {
    return (Untimed *)runtime->run->world;
}

static G_GNUC_NORETURN void give_up(Runtime *runtime) {
    untimed_of(runtime)->has_failed = true;
    run_stop(runtime, RUN_DROPPED);
}

/* States */

typedef struct {
    Label watched, oldest;
    uint64_t count, watched_at, oldest_at; // places are from 1
} Roll;

static void call_task(Roll *roll, const Task *task) {
    roll->count++;
    if (task->serial == roll->watched) {
        roll->watched_at = roll->count;
    }
    if (roll->oldest == NO_TASK || task->serial < roll->oldest) {
        roll->oldest = task->serial;
        roll->oldest_at = roll->count;
    }
}

static Roll call_roll(const Runtime *runtime, Label watched) {
    Roll roll = {.watched = watched};
    FOR_EACH_REQUEST(request, runtime) {
        call_task(&roll, &request->task);
    }
    FOR_EACH_TIMER_LIST(list, &runtime->timers) {
        for (const GList *link = list->timers.head; link; link = link->next) {
            call_task(&roll, &((const Timer *)link->data)->task);
        }
    }
    return roll;
}

static void ensure_base(Runtime *runtime) {
    if (!untimed_of(runtime)->has_base) {
        untimed_of(runtime)->has_base = true;
        outlook_begin(runtime);
    }
}

/* Ends the run if it has come to a known state. */
static void visit(Runtime *runtime, Place place, const Reading *pass) {
    Untimed *untimed = untimed_of(runtime);
    if (runtime->run->threads.started > 0 || untimed->bytes_read >> 20 >= MOST_MIB_READ) {
        give_up(runtime);
    }
    ensure_base(runtime);
    Trail *trail = runtime->world_data;
    if (++trail->length > MOST_SLOW_CHOICES && runtime->run->slow_io) {
        give_up(runtime);
    }
    Roll roll = call_roll(runtime, trail->watched);
    bool is_progress = roll.watched_at == 0;
    trail->watched = is_progress ? roll.oldest : trail->watched;
    FINGERPRINT_SKIP(*trail);
    Fingerprint outlook = outlook_without_time(
        runtime, pass, hash_add(place, is_progress ? roll.oldest_at : roll.watched_at));
    untimed->bytes_read += outlook.bytes_read;

    State state = {outlook.hash, g_hash_table_size(untimed->states) + 1};
    const State *known = g_hash_table_lookup(untimed->states, &state);
    Step step = {trail->last_state, known ? known->number : state.number, is_progress};
    g_array_append_val(untimed->steps, step);
    if (known) {
        run_stop(runtime, RUN_DROPPED);
    }
    g_hash_table_add(untimed->states, g_memdup2(&state, sizeof state));
    trail->last_state = state.number;
}

/* The most progress on the way to each state settles unless a cycle keeps adding to it. */
static bool may_progress_for_ever(const Untimed *untimed) {
    g_autofree guint *progress = g_new0(guint, g_hash_table_size(untimed->states) + 1);
    bool has_grown = true;
    for (int pass = 0; pass < MOST_PASSES && has_grown; pass++) {
        has_grown = false;
        for (guint i = 0; i < untimed->steps->len; i++) {
            Step step = g_array_index(untimed->steps, Step, i);
            guint through = progress[step.from] + step.is_progress;
            has_grown |= through > progress[step.to];
            progress[step.to] = MAX(progress[step.to], through);
        }
    }
    return has_grown;
}

/* The world */

static void begin(Runtime *runtime) {
    Trail *trail = runtime->world_data = heap_new(Trail);
    *trail = (Trail){.last_state = START, .watched = NO_TASK};
}

static void stamp(Runtime *runtime G_GNUC_UNUSED, Reading *reading G_GNUC_UNUSED) {
}

static void wait_until(Runtime *runtime G_GNUC_UNUSED, Moment expiry G_GNUC_UNUSED) {
}

static int any_below(Runtime *runtime, int count) {
    ensure_base(runtime);
    return branches_fork(&untimed_of(runtime)->branches, count);
}

static int choose(Runtime *runtime, Choice choice) {
    return choice.kind == CHOICE_FIRST_PRINT ? 0 : any_below(runtime, choice.count);
}

/* Whether a timer is due, which it cannot be in the pass that set it. Whoever else compares moments
 * names no place, and keeps times that this world knows nothing of. */
static bool not_after(Runtime *runtime, Moment expiry, Moment now, Place place) {
    if (place == NOWHERE) {
        give_up(runtime);
    }
    return expiry.from->rank < now.from->rank && any_below(runtime, 2) == 0;
}

static TimerList *any_due_list(Runtime *runtime, const Reading *now, Place place) {
    const Timers *timers = &runtime->timers;
    if (timers->queued == 0) {
        return NULL;
    }
    visit(runtime, place, now);
    size_t option = (size_t)any_below(runtime, (int)timers->queued + 1);
    return option < timers->queued ? timers->queue[option] : NULL;
}

static Request *next_finished(Runtime *runtime) {
    int ready = 0;
    FOR_EACH_REQUEST(request, runtime) {
        ready += request->polls > 0;
    }
    if (ready == 0) {
        return NULL;
    }
    visit(runtime, HASH(PHASE_POLL, 0, 0), NULL);
    int to_skip = any_below(runtime, ready + 1);
    FOR_EACH_REQUEST(request, runtime) {
        if (request->polls > 0 && to_skip-- == 0) {
            return request;
        }
    }
    return NULL;
}

/* The search */

static void run_schedule(void *data) {
    Untimed *untimed = data;
    RunStatus status = runtime_run(untimed->runtime, &untimed->world, untimed->conditions);
    g_autoptr(Order) order = status == RUN_ENDED ? run_order(untimed->runtime) : NULL;
    if (order && orders_find(untimed->orders, order) < 0) {
        g_ptr_array_add(untimed->orders, g_steal_pointer(&order));
        orders_sort(untimed->orders);
    }
    untimed->has_failed |=
        (status != RUN_ENDED && status != RUN_DROPPED) || untimed->runtime->clock.use.dates ||
        untimed->runtime->run->threads.started > 0 || untimed->orders->len > MOST_ORDERS ||
        ++untimed->schedules + untimed->branches.untried > MOST_SCHEDULES;
    untimed->branches.stopped = untimed->has_failed;
}

GPtrArray *untimed_orders(Runtime *runtime, Conditions conditions, int *schedules) {
    g_autoptr(GHashTable) states = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_autoptr(GPtrArray) orders = orders_new();
    conditions.brief = true;
    conditions.pace = PACE_FASTEST;
    g_autofree Untimed *untimed = g_new(Untimed, 1);
    *untimed = (Untimed){.world = {.begin = begin,
                                   .stamp = stamp,
                                   .not_after = not_after,
                                   .any_due_list = any_due_list,
                                   .wait_until = wait_until,
                                   .choose = choose,
                                   .next_finished = next_finished},
                         .runtime = runtime,
                         .conditions = conditions,
                         .states = states,
                         .steps = steps,
                         .orders = orders};
    branches_explore(&untimed->branches, run_schedule, untimed);
    if (untimed->has_base) {
        fingerprint_end();
    }
    *schedules += untimed->schedules;
    return untimed->has_failed || may_progress_for_ever(untimed) ? NULL : g_steal_pointer(&orders);
}
