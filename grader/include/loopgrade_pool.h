/* Work for the thread pool: Node's crypto, zlib and dns.lookup. docs/c-api.md is the reference.
 *
 * A callback is `void f(int error, const char *text, void *arg)` or an ordinary one. Keys, digests,
 * random and compressed bytes are in hexadecimal. */
#pragma once

#include "loopgrade.h"

#define set_threadpool_size(size) lg_set_threadpool_size(LG_LINE, size) // before the pool is used

#define crypto_pbkdf2(password, salt, rounds, size, digest, f, arg) \
    ((void)lg_pbkdf2(LG_LINE, password, salt, rounds, size, digest, &LG_HANDLER(f), arg))
#define crypto_scrypt(password, salt, size, f, arg) \
    ((void)lg_scrypt(LG_LINE, password, salt, size, &LG_HANDLER(f), arg))
#define crypto_random_bytes(size, f, arg) \
    ((void)lg_random_bytes(LG_LINE, size, &LG_HANDLER(f), arg))
#define zlib_gzip(text, f, arg) ((void)lg_gzip(LG_LINE, text, &LG_HANDLER(f), arg))
#define zlib_gunzip(hex, f, arg) ((void)lg_gunzip(LG_LINE, hex, &LG_HANDLER(f), arg))
#define dns_lookup(name, f, arg) lg_dns_lookup(LG_LINE, name, LG_HANDLER(f), arg)

#define crypto_pbkdf2_sync(password, salt, rounds, size, digest) \
    lg_pbkdf2(LG_LINE, password, salt, rounds, size, digest, NULL, NULL)
#define crypto_scrypt_sync(password, salt, size) \
    lg_scrypt(LG_LINE, password, salt, size, NULL, NULL)
#define crypto_random_bytes_sync(size) lg_random_bytes(LG_LINE, size, NULL, NULL)
#define crypto_hash(digest, text) lg_hash(LG_LINE, digest, text)
#define zlib_gzip_sync(text) lg_gzip(LG_LINE, text, NULL, NULL)
#define zlib_gunzip_sync(hex) lg_gunzip(LG_LINE, hex, NULL, NULL)

void lg_set_threadpool_size(int line, int size);
const char *lg_pbkdf2(int line, const char *password, const char *salt, int rounds, int size,
                      const char *digest, const struct lg_handler *done, const void *arg);
const char *lg_scrypt(int line, const char *password, const char *salt, int size,
                      const struct lg_handler *done, const void *arg);
const char *lg_random_bytes(int line, int size, const struct lg_handler *done, const void *arg);
const char *lg_hash(int line, const char *digest, const char *text);
const char *lg_gzip(int line, const char *text, const struct lg_handler *done, const void *arg);
const char *lg_gunzip(int line, const char *hex, const struct lg_handler *done, const void *arg);
void lg_dns_lookup(int line, const char *name, struct lg_handler done, const void *arg);
