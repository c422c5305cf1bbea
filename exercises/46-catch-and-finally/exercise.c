#include <loopgrade.h>

static void pour(void *arg) {
    say("pour");
    throw_error("spill");
}

static void show(const char *message, void *arg) {
    say(message);
}

void exercise(void) {
    Promise *chain = promise_resolve(NULL);
    chain = promise_then(chain, pour, NULL);
    chain = promise_then(chain, say, "drink");
    chain = promise_catch(chain, show, NULL);
    chain = promise_then(chain, say, "refill");
    promise_finally(chain, say, "pay");

    set_timeout(say, "timeout", 0);
    say("script");
}
