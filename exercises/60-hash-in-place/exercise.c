#include <loopgrade_pool.h>

void exercise(void) {
    set_immediate(say, "immediate");
    set_timeout(say, "timeout", 0);
    crypto_pbkdf2_sync("secret", "salt", 100000, 64, "sha512");
    say("hash");
}
