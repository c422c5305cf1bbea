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
} Computation;

/* The caller frees `bytes`, which is in the run's heap and followed by a NUL. */
typedef struct {
    uint8_t *bytes;
    size_t size;
    const char *failure; // static; NULL unless zlib rejects its input or scrypt its parameters
    int status;          // zlib's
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
