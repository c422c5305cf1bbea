#include <loopgrade.h>

static void timeout_a(void *arg) {
    say("A: timeout");
    promise_then(promise_resolve(NULL), say, "B: promise");
    next_tick(say, "C: tick");
}

static void timeout_d(void *arg) {
    say("D: timeout");
    next_tick(say, "E: tick");
}

void exercise(void) {
    set_timeout(timeout_a, NULL, 0);
    set_timeout(timeout_d, NULL, 0);
}
