#include <loopgrade.h>

static void show(const char *message, void *arg) {
    say(message);
}

static void on_immediate(void *coffee) {
    say("immediate");
    promise_catch(coffee, show, NULL);
}

static void on_tick(void *tea) {
    say("tick");
    promise_catch(tea, show, NULL);
}

void exercise(void) {
    Promise *coffee = promise_reject("no coffee");
    Promise *tea = promise_reject("no tea");

    set_immediate(on_immediate, coffee);
    next_tick(on_tick, tea);
    say("script");
}
