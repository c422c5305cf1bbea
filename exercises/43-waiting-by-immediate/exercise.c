#include <loopgrade.h>

static bool ready;

static void wait_until_ready(void *arg) {
    if (ready) {
        say("go");
    } else {
        set_immediate(wait_until_ready, NULL);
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
    say("script");
}
