#include <loopgrade.h>

static void on_data(const char *chunk, void *arg) {
    say("data");
    set_immediate(say, "immediate");
    next_tick(say, "tick");
}

void exercise(void) {
    Stream *stream = fs_create_read_stream(__FILE__);
    stream_on(stream, "close", say, "close");
    stream_on(stream, "data", on_data, NULL);
    stream_on(stream, "open", say, "open");
    say("script");
}
