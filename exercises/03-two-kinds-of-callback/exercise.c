#include <loopgrade.h>

static void by_hand(void (*deliver)(void *), char *parcel) {
    deliver(parcel);
}

static void by_post(void (*deliver)(void *), char *parcel) {
    set_immediate(deliver, parcel);
}

void exercise(void) {
    by_post(say, "books");
    by_hand(say, "flowers");
    by_post(say, "shoes");
    by_hand(say, "cake");
}
