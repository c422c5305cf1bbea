#include <loopgrade.h>

static int drips;

static void drip(void *arg) {
    console_log("drip %d", ++drips);
}

static void repair(void *tap) {
    clear_interval(tap);
    say("wrench");
}

void exercise(void) {
    Timeout *tap = set_interval(drip, NULL, 200);
    set_timeout(repair, tap, 500);
    set_timeout(say, "bucket", 100);
    set_timeout(say, "mop", 300);
}
