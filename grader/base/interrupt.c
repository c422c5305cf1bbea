#include "base/interrupt.h"

#include <glib.h>
#include <signal.h>

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static int holds;
static sigset_t held, mask_before;

void interrupts_hold(void) {
    if (holds++ > 0) {
        return;
    }
    sigemptyset(&held);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        struct sigaction action;
        sigaction(SIGNALS[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) { // blocked, it would be pending even under nohup
            sigaddset(&held, SIGNALS[i]);
        }
    }
    sigprocmask(SIG_BLOCK, &held, &mask_before);
}

bool interrupt_is_pending(void) {
    sigset_t pending;
    sigpending(&pending);
    sigandset(&pending, &pending, &held);
    return !sigisemptyset(&pending);
}

void interrupts_release(void) {
    g_assert(holds > 0);
    if (--holds == 0) {
        sigprocmask(SIG_SETMASK, &mask_before, NULL);
    }
}

void interrupts_reset(void) {
    if (holds > 0) {
        holds = 1;
        interrupts_release();
    }
}
