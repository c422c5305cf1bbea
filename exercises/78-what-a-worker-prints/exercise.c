#include <loopgrade_worker.h>

static void script(void *data) {
    say("line");
    parent_port_post_message("message");
}

static void on_message(const char *text, void *arg) {
    say(text);
}

void exercise(void) {
    Worker *worker = worker_new(script, NULL);
    worker_on(worker, "message", on_message, NULL);
    worker_on(worker, "exit", say, "exit");
    say("main");
}
