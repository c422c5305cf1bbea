/* The stack grows downwards on every machine that Debian or Ubuntu releases for. */
#include "machine/branches.h"

#include "machine/snapshot.h"
#include "machine/watchdog.h"

#include <alloca.h>
#include <setjmp.h>
#include <string.h>

typedef struct {
    sigjmp_buf landing;
    int left; // options
    char *stack_top;
    char *stack; // a copy, from stack_top up to the base
} Fork;

/* AddressSanitizer must keep local variables on the real stack, and let it be copied. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "detect_stack_use_after_return=0";
}
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t size);

static size_t expose_stack(const Branches *branches, const Fork *fork) {
    size_t size = (size_t)(branches->stack_base - fork->stack_top);
    if (__asan_unpoison_memory_region) {
        __asan_unpoison_memory_region(fork->stack_top, size);
    }
    return size;
}

static Fork *latest_fork(const Branches *branches) {
    return branches->forks->pdata[branches->forks->len - 1];
}

static void drop_fork(Branches *branches) {
    Fork *fork = g_ptr_array_steal_index(branches->forks, branches->forks->len - 1);
    g_free(fork->stack);
    g_free(fork);
    snapshot_pop();
}

/* It has a frame of its own, so that all of its caller's is saved. */
static __attribute__((noinline)) void save_stack(const Branches *branches, Fork *fork) {
    fork->stack_top = __builtin_frame_address(0);
    fork->stack = g_memdup2(fork->stack_top, expose_stack(branches, fork));
}

static __attribute__((noinline)) G_GNUC_NORETURN void
restore_stack(const Branches *branches, Fork *fork, volatile char *padding) {
    *padding = 0;
    memcpy(fork->stack_top, fork->stack, expose_stack(branches, fork));
    siglongjmp(fork->landing, 1);
}

/* First it moves below the part of the stack that it will overwrite. */
static __attribute__((noinline, no_sanitize_address)) G_GNUC_NORETURN void
go_back(Branches *branches) {
    enum { CLEARANCE = 512 };
    while (latest_fork(branches)->left == 0) {
        drop_fork(branches);
    }
    Fork *fork = latest_fork(branches);
    snapshot_restore();
    watchdog_reset();
    restore_stack(branches, fork,
                  alloca((size_t)(branches->stack_base - fork->stack_top) + CLEARANCE));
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
    if (sigsetjmp(fork->landing, false) == 0) {
        save_stack(branches, fork);
        return 0;
    }
    branches->untried--;
    return count - latest_fork(branches)->left--;
}
