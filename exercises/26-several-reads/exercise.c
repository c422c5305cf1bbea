#include <loopgrade.h>

static void read_a(int error, const char *text, void *arg) {
    say("A: read");
    fs_read_file(__FILE__, say, "B: read");
}

void exercise(void) {
    fs_read_file(__FILE__, read_a, NULL);
    fs_read_file(__FILE__, say, "C: read");
}
