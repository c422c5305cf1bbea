#include <loopgrade.h>

static void on_alarm(void *arg) {
    set_timeout(say, "timeout", 0);
    set_immediate(say, "immediate");
    say("alarm");
}

void exercise(void) {
    set_timeout(on_alarm, NULL, 0);
}
