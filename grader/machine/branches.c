#include "machine/branches.h"

#include "machine/snapshot.h"
#include "machine/stack.h"
#include "machine/watchdog.h"

typedef struct {
    SavedStack stack;
    int left; // options
} Fork;

static Fork *latest_fork(const Branches *branches) {
    return branches->forks->pdata[branches->forks->len - 1];
}

static void drop_fork(Branches *branches) {
    Fork *fork = g_ptr_array_steal_index(branches->forks, branches->forks->len - 1);
    g_free(fork->stack.bytes);
    g_free(fork);
    snapshot_pop();
}

static G_GNUC_NORETURN void go_back(Branches *branches) {
    while (latest_fork(branches)->left == 0) {
        drop_fork(branches);
    }
    snapshot_restore();
    watchdog_reset();
    stack_resume(&latest_fork(branches)->stack);
}

__attribute__((noinline)) void branches_explore(Branches *branches, void (*run)(void *data),
                                                void *data) {
    *branches = (Branches){.stack_base = __builtin_frame_address(0), .forks = g_ptr_array_new()};
    run(data);
    if (branches->untried > 0 && !branches->stopped) {
        go_back(branches);
    }
    while (branches->forks->len > 0) {
        drop_fork(branches);
    }
    g_ptr_array_unref(branches->forks);
}

/* A fork with no option left stays until its last branch ends: the snapshots of that branch are
 * then small differences from it. */
int branches_fork(Branches *branches, int count) {
    snapshot_push();
    Fork *fork = g_new0(Fork, 1);
    fork->left = count - 1;
    g_ptr_array_add(branches->forks, fork);
    branches->untried += count - 1;
    if (stack_save(&fork->stack, branches->stack_base, g_malloc)) {
        return 0;
    }
    branches->untried--;
    return count - latest_fork(branches)->left--;
}
