#include <loopgrade.h>

static void on_bus(void *arg) {
    say("bus");
    set_timeout(say, "ferry", 200);
}

void exercise(void) {
    set_timeout(say, "train", 400);
    set_timeout(on_bus, NULL, 100);
    set_timeout(say, "tram", 200);
}
