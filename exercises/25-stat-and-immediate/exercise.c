#include <loopgrade.h>

void exercise(void) {
    fs_stat(__FILE__, say, "stat");
    set_immediate(say, "immediate");
}
