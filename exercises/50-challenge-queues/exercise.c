#include <loopgrade.h>

static void on_ring(void *arg) {
    say("owl");
    next_tick(say, "fox");
}

static void ring(void *bell) {
    emitter_emit(bell, "ring", NULL);
}

static void on_timeout(void *bell) {
    set_timeout(say, "elk", 0);
    set_immediate(say, "bee");
    Promise *rung = promise_then(promise_resolve(NULL), ring, bell);
    promise_then(rung, say, "yak");
    next_tick(say, "ant");
}

void exercise(void) {
    Emitter *bell = emitter_new();
    emitter_on(bell, "ring", on_ring, NULL);
    set_timeout(on_timeout, bell, 0);
    queue_microtask(say, "hen");
    ring(bell);
    say("cod");
}
