#include <loopgrade.h>

static int page;

static void print_page(void *arg) {
    block(60);
    console_log("page %d", ++page);
    if (page < 3) {
        promise_then(promise_resolve(NULL), print_page, NULL);
    }
}

void exercise(void) {
    set_timeout(say, "click", 10);
    print_page(NULL);
}
