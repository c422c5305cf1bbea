#include <loopgrade.h>

static Timeout *heartbeat;

static void beat(void *socket) {
    say("mars");
    handle_close(socket);
    set_immediate(say, "venus");
    throw_error("pluto");
}

static void on_close(void *arg) {
    say("earth");
    clear_interval(heartbeat);
    next_tick(say, "moon");
}

static void show(const char *message, void *arg) {
    say(message);
}

void exercise(void) {
    Handle *socket = handle_new();
    heartbeat = set_interval(beat, socket, 50);
    handle_on(socket, "close", on_close, NULL);

    process_on("exit", say, "sun");
    process_on("uncaughtException", show, NULL);
    timeout_unref(set_timeout(say, "comet", 1000));
    say("saturn");
}
