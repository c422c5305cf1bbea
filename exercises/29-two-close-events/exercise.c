#include <loopgrade.h>

static void on_stream_close(void *handle) {
    say("stream closed");
    handle_close(handle);
    set_timeout(say, "timeout", 0);
    set_immediate(say, "immediate");
    block(20);
}

void exercise(void) {
    Handle *handle = handle_new();
    handle_on(handle, "close", say, "handle closed");

    Stream *stream = fs_create_read_stream(__FILE__);
    stream_on(stream, "close", on_stream_close, handle);
    stream_close(stream);
    say("script");
}
