#include "runner/confine.h"

#include "base/problem.h"

#include <errno.h>
#include <linux/futex.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { STACK_MIB = 64, MOST_CONDITIONS = 2 };

#define IS(argument, value) \
    { argument, SCMP_CMP_EQ, value, 0 }
#define HAS(argument, flag) \
    { argument, SCMP_CMP_MASKED_EQ, flag, flag }
#define LACKS(argument, flag) \
    { argument, SCMP_CMP_MASKED_EQ, flag, 0 }

/* None of these takes a path or names another process, and none can wait. So the limit on
 * processor time ends whatever the process does. */
static const struct {
    int call;
    unsigned count;
    struct scmp_arg_cmp conditions[MOST_CONDITIONS];
} ALLOWED[] = {
    {SCMP_SYS(write), 1, {IS(0, STDOUT_FILENO)}},
    {SCMP_SYS(write), 1, {IS(0, STDERR_FILENO)}},
    {.call = SCMP_SYS(exit_group)},

    // Memory, but none that holds a file or new code.
    {SCMP_SYS(mmap), 2, {LACKS(2, PROT_EXEC), HAS(3, MAP_ANONYMOUS)}},
    {SCMP_SYS(mprotect), 1, {LACKS(2, PROT_EXEC)}},
    {SCMP_SYS(madvise), 1, {IS(2, MADV_DONTNEED)}},
    {.call = SCMP_SYS(brk)},
    {.call = SCMP_SYS(mremap)},
    {.call = SCMP_SYS(munmap)},

    // The watchdog, and the faults that tell a snapshot which pages were written.
    {.call = SCMP_SYS(rt_sigaction)},
    {.call = SCMP_SYS(rt_sigprocmask)},
    {.call = SCMP_SYS(rt_sigreturn)},
    {.call = SCMP_SYS(sigaltstack)},
    {SCMP_SYS(clock_gettime), 1, {IS(0, CLOCK_PROCESS_CPUTIME_ID)}},

    // Reading its own limits, and the end of a one-time initialisation in libc.
    {SCMP_SYS(prlimit64), 2, {IS(0, 0), IS(2, 0)}},
    {SCMP_SYS(futex), 1, {IS(1, FUTEX_WAKE_PRIVATE)}},
};

static bool set_limit(unsigned resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) {
        return false;
    }
    limit.rlim_cur = limit.rlim_max = MIN(value, limit.rlim_max);
    return setrlimit(resource, &limit) == 0;
}

/* Memory is counted from the present size, which under a sanitizer is terabytes. */
static bool set_limits(Limits limits, GError **error) {
    g_autofree char *pages = NULL;
    if (!g_file_get_contents("/proc/self/statm", &pages, NULL, error)) {
        return false;
    }
    rlim_t size = g_ascii_strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
    return (set_limit(RLIMIT_AS, size + ((rlim_t)limits.memory_mib << 20)) &&
            set_limit(RLIMIT_CPU, (rlim_t)limits.processor_seconds) &&
            set_limit(RLIMIT_STACK, (rlim_t)STACK_MIB << 20) && set_limit(RLIMIT_CORE, 0) &&
            set_limit(RLIMIT_FSIZE, 0) && set_limit(RLIMIT_NPROC, 0) &&
            prctl(PR_SET_DUMPABLE, 0) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0) ||
           problem(error, "its limits cannot be set (%s)", g_strerror(errno));
}

/* A second wall around the files, where the kernel has Landlock. The filter is enough without. */
static void forbid_files(void) {
    struct landlock_ruleset_attr nothing_allowed = {
        .handled_access_fs = 2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1}; // all that version 1 knows
    long rules = syscall(SYS_landlock_create_ruleset, &nothing_allowed, sizeof nothing_allowed, 0);
    if (rules >= 0) {
        syscall(SYS_landlock_restrict_self, rules, 0);
        close((int)rules);
    }
}

static bool filter_calls(GError **error) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    int failure = filter ? seccomp_attr_set(filter, SCMP_FLTATR_API_SYSRAWRC, 1) : -ENOMEM;
    for (size_t i = 0; failure == 0 && i < G_N_ELEMENTS(ALLOWED); i++) {
        failure = seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, ALLOWED[i].call, ALLOWED[i].count,
                                         ALLOWED[i].conditions);
    }
    failure = failure ? failure : seccomp_load(filter);
    seccomp_release(filter);
    if (failure) {
        return problem(error, "the kernel takes no seccomp filter (%s)", g_strerror(-failure));
    }
    // An emulator may accept a filter and ignore it.
    return syscall(SYS_getppid) < 0 || problem(error, "the seccomp filter has no effect");
}

bool confine(Limits limits, GError **error) {
    if (!set_limits(limits, error)) {
        return false;
    }
    forbid_files();
    return filter_calls(error);
}
