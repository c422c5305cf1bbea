#include <loopgrade.h>

void exercise(void) {
    timeout_unref(set_timeout(say, "backup", 400));
    set_timeout(say, "download", 200);
    timeout_unref(set_timeout(say, "autosave", 100));
    say("login");
}
