#include <loopgrade.h>

void exercise(void) {
    set_immediate(say, "A: immediate");
    next_tick(say, "B: tick");
    set_immediate(say, "C: immediate");
    next_tick(say, "D: tick");
    say("script");
}
