#include <loopgrade.h>

static void make_tea(void) {
    say("kettle");
    set_timeout(say, "whistle", 0);
    say("cup");
}

void exercise(void) {
    make_tea();
    say("biscuit");
}
