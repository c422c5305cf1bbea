#include <loopgrade.h>

static void immediate_b(void *arg) {
    next_tick(say, "A: tick");
    say("B: immediate");
    process_exit(0);
}

void exercise(void) {
    process_on("beforeExit", say, "beforeExit");
    process_on("exit", say, "exit");

    set_immediate(immediate_b, NULL);
    set_immediate(say, "C: immediate");
    next_tick(say, "D: tick");
}
