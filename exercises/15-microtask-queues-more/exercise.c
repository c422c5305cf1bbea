#include <loopgrade.h>

static void microtask_b(void *arg) {
    say("B: microtask");
    next_tick(say, "C: tick");
    queue_microtask(say, "D: microtask");
}

void exercise(void) {
    set_immediate(say, "A: immediate");
    queue_microtask(microtask_b, NULL);
    queue_microtask(say, "E: microtask");
}
