/* The calls of crypto and zlib. Their results are real. How long they take is worked out from their
 * arguments, so that it is the same on every machine. */
#pragma once

#include "loop/runtime.h"

typedef enum {
    COMPUTE_HASH,    // digest, input
    COMPUTE_HMAC,    // digest, input, salt: its key
    COMPUTE_PBKDF2,  // digest, input, salt, rounds, size
    COMPUTE_SCRYPT,  // input, salt, rounds: its N, block_size, lanes, most_memory, size
    COMPUTE_RANDOM,  // size
    COMPUTE_DEFLATE, // input, window_bits, level
    COMPUTE_INFLATE, // input, window_bits
    COMPUTE_ENCRYPT, // cipher, input, salt: its key, iv, vouched, is_piece
    COMPUTE_DECRYPT, // the same, and tag
} ComputationKind;

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Bytes;

typedef struct {
    ComputationKind kind;
    const char *digest;
    Bytes input, salt;
    int64_t rounds, block_size, lanes, most_memory;
    size_t size;
    int window_bits, level; // as zlib takes them
    const char *cipher;     // OpenSSL's name
    Bytes iv, vouched, tag; // in GCM, `vouched` is the additional data, and the tag ends the result
    // A stream has all its input so far worked on again. A cipher is then not finished. zlib makes
    // one trip, and takes no time for the first `done` bytes.
    bool is_piece;
    size_t done;
} Computation;

/* The caller frees `bytes`, which is in the run's heap and followed by a NUL. */
typedef struct {
    uint8_t *bytes;
    size_t size;
    const char *failure; // static; NULL unless the input or the parameters are rejected
    int status;          // zlib's
    bool has_surplus;    // something follows the compressed data
} Computed;

/* The name under which `name`, such as "SHA-256", is supported; or NULL. Static. */
const char *digest_named(const char *name);

/* Holds the thread, as a Sync call does. */
Computed compute_now(Runtime *runtime, const Computation *computation);
/* Gives the work to the pool. The result is known at once, and the program is told of it by `done`,
 * which may run before this returns. `call` is Node's name, and is static. */
void compute_start(Runtime *runtime, const Computation *computation, const char *call,
                   Computed *result, Callback done);
/* A lookup of "localhost". Its answer differs between machines, and is the caller's to make. */
void lookup_start(Runtime *runtime, Callback done);
