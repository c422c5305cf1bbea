#include <loopgrade.h>

static void immediate_a(void *arg) {
    say("A: immediate");
    set_immediate(say, "B: immediate");
    promise_then(promise_resolve(NULL), say, "C: promise");
}

static void immediate_d(void *arg) {
    say("D: immediate");
    next_tick(say, "E: tick");
}

void exercise(void) {
    set_immediate(immediate_a, NULL);
    set_immediate(immediate_d, NULL);
}
