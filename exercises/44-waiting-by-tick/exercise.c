#include <loopgrade.h>

static bool ready;

static void wait_until_ready(void *arg) {
    if (ready) {
        say("go");
    } else {
        next_tick(wait_until_ready, NULL);
    }
}

static void get_ready(void *arg) {
    ready = true;
    say("ready");
}

void exercise(void) {
    set_timeout(get_ready, NULL, 10);
    queue_microtask(say, "microtask");
    wait_until_ready(NULL);
    next_tick(say, "tick");
    say("script");
}
