#include <loopgrade.h>

static void timeout(void *arg) {
    say("timeout");
    promise_then(promise_resolve(NULL), say, "promise");
}

static void immediate(void *arg) {
    say("immediate");
    next_tick(say, "tick");
}

void exercise(void) {
    set_timeout(timeout, NULL, 0);
    set_immediate(immediate, NULL);
    say("script");
}
