#include <loopgrade.h>

static bool cached;
static void (*waiting)(void);

static void on_read(int error, const char *text, void *arg) {
    cached = true;
    waiting();
}

static void load(void (*callback)(void)) {
    if (cached) {
        callback();
    } else {
        waiting = callback;
        fs_read_file(__FILE__, on_read, NULL);
    }
}

static void got_route(void) {
    say("got route");
}

static void got_map(void) {
    say("got map");
    load(got_route);
    say("asked for route");
}

void exercise(void) {
    load(got_map);
    say("asked for map");
}
