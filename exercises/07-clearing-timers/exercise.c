#include <loopgrade.h>

static Timeout *red, *green;

static void on_amber(void *arg) {
    say("amber");
    clear_timeout(red);
    clear_timeout(green);
}

void exercise(void) {
    set_timeout(say, "blue", 150);
    red = set_timeout(say, "red", 50);
    set_timeout(on_amber, NULL, 50);
    green = set_timeout(say, "green", 50);
}
