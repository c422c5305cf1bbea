#include <loopgrade.h>

void exercise(void) {
    fs_read_file(__FILE__, say, "read");
    set_immediate(say, "immediate");
    say("script");
}
