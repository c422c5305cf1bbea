#include <loopgrade.h>

static void on_read(int error, const char *text, void *handle) {
    handle_close(handle);
    set_timeout(say, "timeout", 0);
    set_immediate(say, "immediate");
    queue_microtask(say, "microtask");
}

void exercise(void) {
    Handle *handle = handle_new();
    handle_on(handle, "close", say, "close");
    fs_read_file(__FILE__, on_read, handle);
}
