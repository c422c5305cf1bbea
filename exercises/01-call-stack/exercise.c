#include <loopgrade.h>

static void pack(const char *container, void (*fill)(void)) {
    console_log("open %s", container);
    fill();
    console_log("close %s", container);
}

static void add_gift(void) {
    say("gift");
}

static void add_bag(void) {
    pack("bag", add_gift);
    say("card");
}

void exercise(void) {
    pack("box", add_bag);
    say("label");
}
