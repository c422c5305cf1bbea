#include "cli/live_flags.h"

#include "cli/command.h"

enum {
    DEFAULT_RUNS = 200,
    DEFAULT_NODE_RUNS = 20,
    UNASKED_NODE_RUNS = 3,
    UNASKED_BUDGET_MS = 300,
    DEFAULT_BUDGET_MS = 2000,
    DEFAULT_SEED = 1,
    MAX_RUNS = 1000000
};

bool live_flags_read(const char *runs, const char *seed, LiveOptions *options, GError **error) {
    *options = (LiveOptions){.runs = DEFAULT_RUNS, .budget_ms = runs ? 0 : DEFAULT_BUDGET_MS};
    int seed_number = DEFAULT_SEED;
    bool valid = command_number("--runs", runs, 0, MAX_RUNS, &options->runs, error) &&
                 command_number("--seed", seed, 0, G_MAXINT, &seed_number, error);
    options->seed = (uint32_t)seed_number;
    return valid;
}

bool live_flags_read_node_runs(const char *runs, bool was_asked_for, LiveOptions *options,
                               GError **error) {
    *options =
        was_asked_for
            ? (LiveOptions){.runs = DEFAULT_NODE_RUNS, .budget_ms = runs ? 0 : DEFAULT_BUDGET_MS}
            : (LiveOptions){.runs = UNASKED_NODE_RUNS, .budget_ms = UNASKED_BUDGET_MS};
    return command_number("--node-runs", runs, 0, MAX_RUNS, &options->runs, error);
}
