#include <loopgrade.h>

void exercise(void) {
    Promise *laundry = promise_resolve(NULL);
    laundry = promise_then(laundry, say, "wash");
    laundry = promise_then(laundry, say, "dry");
    promise_then(laundry, say, "fold");

    Promise *dinner = promise_resolve(NULL);
    dinner = promise_then(dinner, say, "chop");
    promise_then(dinner, say, "fry");
}
