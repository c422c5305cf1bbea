#include <loopgrade.h>

void exercise(void) {
    promise_then(promise_resolve(NULL), say, "A: promise");
    next_tick(say, "B: tick");
    promise_then(promise_resolve(NULL), say, "C: promise");
    next_tick(say, "D: tick");
    say("script");
}
