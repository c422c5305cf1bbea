#include <loopgrade_worker.h>

static int count;

static void script(void *name) {
    char text[32];
    count++;
    snprintf(text, sizeof text, "%s %d", (char *)name, count);
    parent_port_post_message(text);
}

static void on_message(const char *text, void *promise) {
    say(text);
    resolve_with(promise, NULL);
}

static Promise *ask(const char *name) {
    Promise *promise = promise_new();
    worker_on(worker_new(script, name), "message", on_message, promise);
    return promise;
}

static void report(void *arg) {
    console_log("main %d", count);
}

void exercise(void) {
    Promise *answers[] = {ask("red"), ask("blue")};
    promise_then(promise_all(answers, 2), report, NULL);
}
