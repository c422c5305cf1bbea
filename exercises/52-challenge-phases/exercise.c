#include <loopgrade.h>

static void on_timeout(void *arg) {
    set_immediate(say, "jade");
    next_tick(say, "pearl");
    say("ruby");
}

static void on_immediate(void *arg) {
    queue_microtask(say, "onyx");
    say("opal");
}

void exercise(void) {
    set_timeout(on_timeout, NULL, 0);
    set_immediate(on_immediate, NULL);
}
