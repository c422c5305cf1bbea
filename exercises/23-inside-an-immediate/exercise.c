#include <loopgrade.h>

static void on_immediate(void *arg) {
    set_timeout(say, "timeout", 0);
    set_immediate(say, "immediate");
}

void exercise(void) {
    set_immediate(on_immediate, NULL);
}
