#include <loopgrade.h>

static int curtains;

static void on_exit_event(void *arg) {
    say("exit");
    set_timeout(say, "lights", 0);
}

static void on_before_exit(void *arg) {
    say("beforeExit");
    if (++curtains == 1) {
        set_timeout(say, "encore", 0);
    }
}

void exercise(void) {
    process_on("exit", on_exit_event, NULL);
    process_on("beforeExit", on_before_exit, NULL);
    set_timeout(say, "song", 0);
}
