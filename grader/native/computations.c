/* crypto, zlib and dns. Bytes that are not text pass to and from an exercise in hexadecimal. */
#include "io/computations.h"

#include "loop/chance.h"
#include "native/process.h"

#include "loopgrade_pool.h" // after LG_IMPLEMENTATION is defined

#include <errno.h>

typedef struct {
    Closure done;
    Computed result;
    bool is_text;
} Pending;

static Bytes bytes_of(int line, const char *text, const char *what) {
    native_expect_given(line, text, what);
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static size_t checked_count(int line, int count, const char *what) {
    native.line = line;
    if (count < 1) {
        native_refuse("%s must be at least 1", what);
    }
    return (size_t)count;
}

static const char *checked_digest(int line, const char *name) {
    native_expect_given(line, name, "the digest");
    if (!digest_named(name)) {
        native_refuse("the digest \"%s\" is not supported; use \"sha256\" or \"sha512\"", name);
    }
    return digest_named(name);
}

/* Takes over the result. */
static const char *keep(Computed result, bool is_text) {
    if (is_text) {
        return native_keep(result.bytes, result.size + 1);
    }
    char *hex = heap_alloc0(2 * result.size + 1);
    for (size_t i = 0; i < result.size; i++) {
        snprintf(hex + 2 * i, 3, "%02x", result.bytes[i]);
    }
    heap_free(result.bytes);
    return native_keep_text(hex);
}

static Closure checked_closure(int line, struct lg_handler done, const void *arg) {
    native_expect_lasting(arg);
    enum lg_shape shape = done.shape == LG_SHAPE_UNKNOWN ? LG_SHAPE_ERROR_AND_TEXT : done.shape;
    native_expect_given(line, done.function, "the callback");
    if (shape != LG_SHAPE_ERROR_AND_TEXT && shape != LG_SHAPE_ERROR && shape != LG_SHAPE_ORDINARY) {
        native_refuse("the callback has the wrong type; declare it as `void f(int error, const "
                      "char *text, void *arg)` or `void f(void *arg)`");
    }
    return (Closure){done.function, (void *)arg, shape, line};
}

static Outcome call_back(void *data) {
    Pending *pending = data;
    bool failed = pending->result.failure;
    const char *text = keep(pending->result, pending->is_text);
    return process_finish_callback(
        closure_call(pending->done, failed ? EINVAL : 0, failed ? NULL : text));
}

/* Synchronous if there is no `done`. */
static const char *perform(int line, Computation work, const char *call,
                           const struct lg_handler *done, const void *arg) {
    bool is_text = work.kind == COMPUTE_INFLATE;
    if (!done) {
        Computed result = compute_now(native.runtime, &work);
        const char *text = keep(result, is_text);
        if (result.failure) {
            native_throw(result.failure);
        }
        return text;
    }
    Pending *pending = heap_new(Pending);
    pending->done = checked_closure(line, *done, arg);
    pending->is_text = is_text;
    compute_start(native.runtime, &work, call, &pending->result,
                  (Callback){call_back, heap_free, pending});
    return NULL;
}

const char *lg_pbkdf2(int line, const char *password, const char *salt, int rounds, int size,
                      const char *digest, const struct lg_handler *done, const void *arg) {
    Computation work = {.kind = COMPUTE_PBKDF2,
                        .input = bytes_of(line, password, "the password"),
                        .salt = bytes_of(line, salt, "the salt"),
                        .rounds = (int64_t)checked_count(line, rounds, "the number of rounds"),
                        .size = checked_count(line, size, "the size"),
                        .digest = checked_digest(line, digest)};
    return perform(line, work, "pbkdf2", done, arg);
}

const char *lg_scrypt(int line, const char *password, const char *salt, int size,
                      const struct lg_handler *done, const void *arg) {
    Computation work = {.kind = COMPUTE_SCRYPT,
                        .input = bytes_of(line, password, "the password"),
                        .salt = bytes_of(line, salt, "the salt"),
                        .size = checked_count(line, size, "the size"),
                        .rounds = 16384, // these four are Node's defaults
                        .block_size = 8,
                        .lanes = 1,
                        .most_memory = 32 << 20};
    return perform(line, work, "scrypt", done, arg);
}

const char *lg_random_bytes(int line, int size, const struct lg_handler *done, const void *arg) {
    Computation work = {.kind = COMPUTE_RANDOM, .size = checked_count(line, size, "the size")};
    return perform(line, work, "randomBytes", done, arg);
}

const char *lg_hash(int line, const char *digest, const char *text) {
    Computation work = {.kind = COMPUTE_HASH,
                        .digest = checked_digest(line, digest),
                        .input = bytes_of(line, text, "the text")};
    return perform(line, work, "hash", NULL, NULL);
}

enum { GZIP_WINDOW_BITS = 31, DEFAULT_LEVEL = -1 };

const char *lg_gzip(int line, const char *text, const struct lg_handler *done, const void *arg) {
    Computation work = {.kind = COMPUTE_DEFLATE,
                        .input = bytes_of(line, text, "the text"),
                        .window_bits = GZIP_WINDOW_BITS,
                        .level = DEFAULT_LEVEL};
    return perform(line, work, "gzip", done, arg);
}

const char *lg_gunzip(int line, const char *hex, const struct lg_handler *done, const void *arg) {
    size_t digits = bytes_of(line, hex, "the compressed text").size;
    if (digits % 2 != 0 || strspn(hex, "0123456789abcdefABCDEF") != digits) {
        native_refuse("the compressed text must be in hexadecimal, as zlib_gzip gives it");
    }
    uint8_t *bytes = heap_alloc0(digits / 2 + 1);
    for (size_t i = 0; i < digits / 2; i++) {
        bytes[i] =
            (uint8_t)(16 * g_ascii_xdigit_value(hex[2 * i]) + g_ascii_xdigit_value(hex[2 * i + 1]));
    }
    Computation work = {.kind = COMPUTE_INFLATE,
                        .input = {native_keep(bytes, digits / 2 + 1), digits / 2},
                        .window_bits = GZIP_WINDOW_BITS};
    return perform(line, work, "gunzip", done, arg);
}

static Outcome tell_address(void *done) {
    const char *address = runtime_either(native.runtime, true, false) ? "127.0.0.1" : "::1";
    return process_finish_callback(closure_call(*(Closure *)done, 0, address));
}

void lg_dns_lookup(int line, const char *name, struct lg_handler done, const void *arg) {
    native_expect_given(line, name, "the name");
    if (!g_str_equal(name, "localhost")) {
        native_refuse("looking up \"%s\" depends on the network; look up \"localhost\"", name);
    }
    Closure *closure = heap_new(Closure);
    *closure = checked_closure(line, done, arg);
    lookup_start(native.runtime, (Callback){tell_address, heap_free, closure});
}

void lg_set_threadpool_size(int line, int size) {
    native.pool_size = (int)checked_count(line, size, "the size");
}
