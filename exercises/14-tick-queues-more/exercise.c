#include <loopgrade.h>

static void tick_a(void *arg) {
    say("A: tick");
    queue_microtask(say, "B: microtask");
    next_tick(say, "C: tick");
}

void exercise(void) {
    next_tick(tick_a, NULL);
    queue_microtask(say, "D: microtask");
    next_tick(say, "E: tick");
}
