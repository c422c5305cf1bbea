#include "explore/search.h"

#include "explore/replay.h"
#include "explore/seen.h"
#include "machine/branches.h"

enum { MAX_KEY_MIB = 128 };

/* It is not on the stack or in the run's heap, so it never goes back. */
typedef struct {
    Steering steering;
    Runtime *runtime;
    SearchOptions options;
    Branches branches;
    Seen *seen;
    GArray *choices;     // of int: those of the present run, and perhaps more
    GHashTable *printed; // what tells each order found from the others
    size_t printed_bytes;
    bool out_of_schedules;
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
    int option = 0;
    if (!search->out_of_schedules) {
        option = branches_fork(&search->branches, count);
        option = choice.late_first ? count - 1 - option : option;
    }
    g_array_set_size(search->choices, (guint)runtime->run->tally.races);
    g_array_append_val(search->choices, option);
    return option;
}

static void visit(Runtime *runtime, Place place, bool at_choice) {
    Search *search = search_of(runtime);
    search->out_of_schedules |= seen_is_full(search->seen);
    if (runtime->run->tally.races > 0 && !search->out_of_schedules &&
        seen_covers(search->seen, runtime, place, at_choice)) {
        run_stop(runtime, RUN_DROPPED);
    }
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
    order->replay =
        replay_string((const int *)search->choices->data, (size_t)runtime->run->tally.races);
    if (search->options.known && orders_find(search->options.known, order) < 0) {
        g_ptr_array_set_size(search->found.orders, 0);
        search->found.end = SEARCH_FOUND_NEW;
    }
    g_ptr_array_add(search->found.orders, order);
    search->printed_bytes +=
        length + strlen(order->replay) + 32 * (size_t)runtime->run->output.lines;
    search->out_of_schedules |= search->printed_bytes >> 20 >= MAX_KEY_MIB;
}

static void add_use(ClockUse *most, ClockUse use) {
    *most = (ClockUse){most->dates || use.dates, most->date_turns || use.date_turns,
                       most->turns || use.turns, most->computes || use.computes,
                       most->slack || use.slack};
}

static void run_schedule(void *data) {
    Search *search = data;
    RunStatus status =
        runtime_run(search->runtime, &search->steering.world, search->options.conditions);
    search->found.schedules++;
    add_use(&search->found.use, search->runtime->clock.use);
    seen_note_end(search->seen, search->runtime);
    if (status == RUN_ENDED) {
        add_order(search);
    }
    if (status == RUN_REFUSED) {
        search->found.end = SEARCH_REFUSED;
    } else if (search->found.end == SEARCH_COMPLETE &&
               (status == RUN_CUT_SHORT || search->out_of_schedules)) {
        search->found.end = SEARCH_INCOMPLETE;
    }
    search->branches.stopped = search->found.end != SEARCH_COMPLETE;
}

Found search_orders(Runtime *runtime, SearchOptions options) {
    g_autofree Search *search = g_new(Search, 1);
    *search = (Search){.steering = {steered_world(), pick, visit},
                       .runtime = runtime,
                       .options = options,
                       .seen = seen_new(),
                       .choices = g_array_new(FALSE, FALSE, sizeof(int)),
                       .printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .found.orders = orders_new()};
    branches_explore(&search->branches, run_schedule, search);
    seen_free(search->seen);
    g_array_unref(search->choices);
    g_hash_table_unref(search->printed);
    orders_sort(search->found.orders);
    return search->found;
}
