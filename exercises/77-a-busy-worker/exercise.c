#include <loopgrade_worker.h>

static void script(void *data) {
    block(400);
    parent_port_post_message("result");
    process_set_exit_code(3);
}

static void on_message(const char *text, void *arg) {
    say(text);
}

static void on_exit_code(const char *code, void *arg) {
    console_log("exit %s", code);
}

void exercise(void) {
    Worker *worker = worker_new(script, NULL);
    worker_on(worker, "message", on_message, NULL);
    worker_on(worker, "exit", on_exit_code, NULL);
    set_timeout(say, "timeout", 50);
    say("main");
}
