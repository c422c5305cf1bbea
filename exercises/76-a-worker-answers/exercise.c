#include <loopgrade_worker.h>

static void answer(const char *text, void *arg) {
    char reply[32];
    snprintf(reply, sizeof reply, "%s pong", text);
    parent_port_post_message(reply);
}

static void script(void *data) {
    parent_port_on("message", answer, NULL);
}

static void on_message(const char *text, void *worker) {
    say(text);
    next_tick(say, "tick");
    worker_terminate(worker);
}

void exercise(void) {
    Worker *worker = worker_new(script, NULL);
    worker_on(worker, "message", on_message, worker);
    worker_post_message(worker, "ping");
    queue_microtask(say, "microtask");
    say("sent");
}
