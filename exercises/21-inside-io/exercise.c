#include <loopgrade.h>

static void on_read(int error, const char *text, void *arg) {
    set_timeout(say, "timeout", 0);
    set_immediate(say, "immediate");
}

void exercise(void) {
    fs_read_file(__FILE__, on_read, NULL);
}
