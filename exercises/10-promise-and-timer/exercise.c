#include <loopgrade.h>

void exercise(void) {
    set_timeout(say, "timeout", 0);
    promise_then(promise_resolve(NULL), say, "promise");
    queue_microtask(say, "microtask");
    say("script");
}
