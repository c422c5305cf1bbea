#include "machine/watchdog.h"

#include "machine/refusal.h"

#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

/* A run's own limit is on processor time, so that a busy machine does not fail it. */
enum { RUN_SECONDS = 20, WALL_SECONDS = 120 };

static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGXFSZ};

static volatile sig_atomic_t seconds;

static void die_of(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

static void on_second(int number) {
    static clock_t at_first_second;
    if (++seconds == 1) {
        at_first_second = clock();
    }
    bool has_run_long = clock() - at_first_second >= (RUN_SECONDS - 1) * CLOCKS_PER_SEC;
    if (has_run_long || seconds > WALL_SECONDS) {
        refuse_if_running(
            "a run takes more than %d s. Look for a loop that never ends, or make it do less",
            RUN_SECONDS);
    }
    if (seconds > WALL_SECONDS) {
        die_of(number);
    }
}

static void on_fault(int number) {
    refuse_if_running(
        "it dies of signal %d (%s). Look for a bad pointer, a division by zero or endless "
        "recursion",
        number, strsignal(number));
    die_of(number);
}

void watchdog_start(void) {
    static char spare_stack[256 * 1024]; // the fault may be that the stack is full
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);

    // The handlers leave by a long jump, which would not unblock the signal.
    struct sigaction action = {.sa_handler = on_fault,
                               .sa_flags = SA_NODEFER | SA_ONSTACK | SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        sigaction(FAULTS[i], &action, NULL);
    }
    action.sa_handler = on_second;
    sigaction(SIGALRM, &action, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{.tv_sec = 1}, {.tv_sec = 1}}, NULL);
}

void watchdog_reset(void) {
    seconds = 0;
}
