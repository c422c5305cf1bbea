#include <loopgrade.h>

static Promise *knock(void *value, void *arg) {
    say("knock");
    return promise_resolve(NULL);
}

void exercise(void) {
    Promise *door = promise_resolve(NULL);
    door = promise_then(door, knock, NULL);
    promise_then(door, say, "enter");

    Promise *colours = promise_resolve(NULL);
    colours = promise_then(colours, say, "red");
    colours = promise_then(colours, say, "green");
    colours = promise_then(colours, say, "blue");
    promise_then(colours, say, "white");
}
