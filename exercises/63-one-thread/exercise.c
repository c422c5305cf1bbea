#include <loopgrade_pool.h>

void exercise(void) {
    set_threadpool_size(1);
    zlib_gzip("some text", say, "A: gzip");
    crypto_pbkdf2("secret", "salt", 200000, 64, "sha512", say, "B: hash");
    fs_stat(__FILE__, say, "C: stat");
}
