#include <loopgrade_pool.h>

static int hashes;

static void look_again(void) {
    fs_stat(__FILE__, say, "A: stat");
}

static void on_hash(void *arg) {
    if (++hashes == 1) {
        say("C: first hash");
    }
}

void exercise(void) {
    fs_stat(__FILE__, say, "B: stat");
    for (int i = 0; i < 4; i++) {
        crypto_pbkdf2("secret", "salt", 200000, 64, "sha512", on_hash, NULL);
    }
    look_again();
}
