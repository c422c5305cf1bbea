#include "explore/search.h"

#include "explore/replay.h"
#include "explore/seen.h"
#include "explore/untimed.h"
#include "machine/branches.h"

enum { MAX_KEY_MIB = 128 };

/* With this many schedules in sight for each order, it pays to ask if time matters at all. */
enum { SCHEDULES_IN_VAIN = 250 };

/* It is not on the stack or in the run's heap, so it never goes back. */
typedef struct {
    Steering steering;
    Runtime *runtime;
    SearchOptions options;
    guint most_orders;
    Branches branches;
    Seen *seen;
    GArray *choices;     // of int: those of the present run, and perhaps more
    GHashTable *printed; // what tells each order found from the others
    size_t printed_bytes;
    int cycle_end; // if the present run has met itself, after how many callbacks
    bool out_of_schedules;
    bool is_impatient, has_lost_patience;
    const GPtrArray *possible; // if not NULL, there is no order but these
    Found found;
} Search;

static Search *search_of(const Runtime *runtime) {
    return (Search *)runtime->run->world;
}

/* An option that is still to be tried is at least one more schedule. Once there are too many, the
 * present run goes on to its end without forks, so that even an incomplete key has an order. */
static int pick(Runtime *runtime, Choice choice) {
    Search *search = search_of(runtime);
    int count = choice.count;
    search->out_of_schedules |=
        search->found.schedules + search->branches.untried + count > search->options.max_schedules;
    search->out_of_schedules |=
        runtime->run->slow_io && runtime->run->tally.races >= MOST_SLOW_CHOICES;
    int option = 0;
    if (!search->out_of_schedules) {
        seen_note_fork(search->seen, runtime);
        option = branches_fork(&search->branches, count);
        option = choice.late_first ? count - 1 - option : option;
    }
    g_array_set_size(search->choices, (guint)runtime->run->tally.races);
    g_array_append_val(search->choices, option);
    return option;
}

static void act_on(Search *search, Runtime *runtime, Novelty novelty) {
    search->out_of_schedules |= seen_gives_up(search->seen);
    if (novelty == STATE_REPEATED) {
        search->cycle_end = runtime->run->tally.callbacks;
        run_never_ends(runtime);
    }
    if (novelty == STATE_COVERED && !search->out_of_schedules) {
        run_stop(runtime, RUN_DROPPED);
    }
}

static void visit(Runtime *runtime, Place place, bool at_choice) {
    Search *search = search_of(runtime);
    if (!search->out_of_schedules) {
        act_on(search, runtime, seen_at_question(search->seen, runtime, place, at_choice));
    }
}

static void rest(Runtime *runtime, Rest where) {
    Search *search = search_of(runtime);
    act_on(search, runtime, seen_at_rest(search->seen, runtime, where));
}

static void add_order(Search *search) {
    const Runtime *runtime = search->runtime;
    char *signature = g_strdup_printf("%d %d %s", runtime->ending, runtime->exit_code & 0xff,
                                      runtime->run->output.text ? runtime->run->output.text : "");
    size_t length = strlen(signature);
    if (signature[length - 1] == '\n' && runtime->run->output.size > 1 &&
        signature[length - 2] != '\n') {
        signature[length - 1] = '\0'; // a last line is the same with its line end or without
    }
    if (!g_hash_table_add(search->printed, signature)) {
        return;
    }
    Order *order = run_order(runtime);
    order->replay = replay_string((const int *)search->choices->data,
                                  (size_t)runtime->run->tally.races, search->cycle_end);
    if (search->options.known && orders_find(search->options.known, order) < 0) {
        g_ptr_array_set_size(search->found.orders, 0);
        search->found.end = SEARCH_FOUND_NEW;
    }
    g_ptr_array_add(search->found.orders, order);
    search->printed_bytes +=
        length + strlen(order->replay) + 32 * (size_t)runtime->run->output.lines;
    search->out_of_schedules |= search->printed_bytes >> 20 >= MAX_KEY_MIB ||
                                search->found.orders->len > search->most_orders;
}

static bool has_taken_time(const Runtime *runtime) {
    return runtime->clock.ranks > 0 || runtime->clock.ideal_ms > 0 ||
           runtime->run->threads.started > 0;
}

static bool is_in_vain(const Search *search) {
    const Found *found = &search->found;
    return found->end == SEARCH_COMPLETE && search->branches.untried > 0 && found->takes_time &&
           !found->use.dates && search->runtime->run->threads.started == 0 &&
           orders_can_end(found->orders) &&
           found->schedules + search->branches.untried >
               (gint64)SCHEDULES_IN_VAIN * found->orders->len;
}

static bool has_found_all(const Search *search) {
    GPtrArray *orders = search->found.orders;
    if (!search->possible || orders->len < search->possible->len) {
        return false;
    }
    orders_sort(orders);
    return !orders_first_outside(search->possible, orders);
}

static void run_schedule(void *data) {
    Search *search = data;
    RunStatus status =
        runtime_run(search->runtime, &search->steering.world, search->options.conditions);
    search->found.schedules++;
    clock_use_add(&search->found.use, search->runtime->clock.use);
    search->found.takes_time |= has_taken_time(search->runtime);
    seen_note_end(search->seen, search->runtime);
    if (status == RUN_ENDED) {
        add_order(search);
    }
    search->cycle_end = 0;
    search->out_of_schedules |= seen_gives_up(search->seen);
    if (status == RUN_REFUSED) {
        search->found.end = SEARCH_REFUSED;
    } else if (search->found.end == SEARCH_COMPLETE &&
               (status == RUN_CUT_SHORT || search->out_of_schedules)) {
        search->found.end = SEARCH_INCOMPLETE;
    }
    search->has_lost_patience = search->is_impatient && is_in_vain(search);
    search->branches.stopped =
        search->found.end != SEARCH_COMPLETE || search->has_lost_patience || has_found_all(search);
}

/* `search->found` starts afresh. */
static void explore(Search *search) {
    search->seen = seen_new();
    search->choices = g_array_new(FALSE, FALSE, sizeof(int));
    search->printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    search->printed_bytes = 0;
    search->found = (Found){.orders = orders_new()};
    branches_explore(&search->branches, run_schedule, search);
    seen_free(search->seen);
    g_array_unref(search->choices);
    g_hash_table_unref(search->printed);
    orders_sort(search->found.orders);
}

/* A search is over once it has every order that the program would have with no clock at all. */
static void explore_within_bound(Search *search) {
    int schedules = 0;
    g_autoptr(GPtrArray) possible =
        untimed_orders(search->runtime, search->options.conditions, &schedules);
    search->possible = possible;
    search->is_impatient = false;
    if (!has_found_all(search)) {
        g_ptr_array_unref(search->found.orders);
        explore(search);
    }
    if (has_found_all(search)) {
        search->found.schedules += schedules;
        search->found.takes_time = false;
    }
}

Found search_some_orders(Runtime *runtime, SearchOptions options, guint most_orders) {
    g_autofree Search *search = g_new(Search, 1);
    *search = (Search){.steering = {steered_world(), pick, visit},
                       .runtime = runtime,
                       .options = options,
                       .most_orders = most_orders,
                       .is_impatient = !options.known && !options.conditions.rule};
    search->steering.world.rest = rest;
    explore(search);
    if (search->has_lost_patience) {
        explore_within_bound(search);
    }
    return search->found;
}

Found search_orders(Runtime *runtime, SearchOptions options) {
    return search_some_orders(runtime, options, G_MAXUINT);
}
