#include <loopgrade_pool.h>

static void on_hash(void *arg) {
    say("A: hash");
    set_timeout(say, "B: timeout", 0);
    set_immediate(say, "C: immediate");
}

void exercise(void) {
    crypto_pbkdf2("secret", "salt", 400000, 64, "sha512", on_hash, NULL);
    set_timeout(say, "D: timeout", 0);
    say("E: script");
}
