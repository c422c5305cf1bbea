#include <loopgrade.h>

static void emit_saved(void *download) {
    emitter_emit(download, "status", "saved");
}

static void emit_connected(void *download) {
    emitter_emit(download, "status", "connected");
}

static Emitter *start_download(void) {
    Emitter *download = emitter_new();
    set_immediate(emit_saved, download);
    next_tick(emit_connected, download);
    emitter_emit(download, "status", "queued");
    return download;
}

static void on_status(const char *status, void *arg) {
    say(status);
}

void exercise(void) {
    emitter_on(start_download(), "status", on_status, NULL);
    say("script");
}
