#include <loopgrade.h>

void exercise(void) {
    set_timeout(say, "timeout", 0);
    set_immediate(say, "immediate");
}
