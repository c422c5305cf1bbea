#include <loopgrade.h>

void exercise(void) {
    set_timeout(say, "long delay", 50);
    block(150);
    set_timeout(say, "short delay", 0);
    say("script");
}
