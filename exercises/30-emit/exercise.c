#include <loopgrade.h>

void exercise(void) {
    Emitter *door = emitter_new();
    emitter_on(door, "ring", say, "dog");
    emitter_once(door, "ring", say, "cat");

    next_tick(say, "tick");
    emitter_emit(door, "ring", NULL);
    say("visitor");
    emitter_emit(door, "ring", NULL);
    emitter_on(door, "ring", say, "owner");
}
