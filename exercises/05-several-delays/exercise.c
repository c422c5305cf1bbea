#include <loopgrade.h>

void exercise(void) {
    set_timeout(say, "rice", 200);
    set_timeout(say, "eggs", 100);
    set_timeout(say, "toast", 0);
    set_timeout(say, "beans", 100);
    say("plates");
}
