#include <loopgrade.h>

void exercise(void) {
    set_timeout(say, "timeout", 0);
    queue_microtask(say, "job");
    next_tick(say, "tick");
    console_log("main");
}
