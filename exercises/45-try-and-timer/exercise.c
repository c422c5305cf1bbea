#include <loopgrade.h>

static void explode(void *arg) {
    say("fuse");
    throw_error("boom");
}

static void arm(void *arg) {
    set_timeout(explode, NULL, 0);
    say("armed");
}

void exercise(void) {
    if (try_catch(arm, NULL)) {
        say("caught");
    }
    set_timeout(say, "sweep", 0);
    say("script");
}
