/* What OpenSSL and zlib compute for computations.c. Nothing here knows of a run. */
#pragma once

#include "io/computations.h"

enum { MOST_COMPUTED_MIB = 64 };

/* The caller owns `bytes`. */
typedef struct {
    GByteArray *bytes;
    const char *failure;
    int status;
    bool has_surplus;
} Product;

Product digest_product(const Computation *computation);
Product cipher_product(const Computation *computation);
/* With `padded`, a compressed stream says the same in other bytes. A result that would pass
 * MOST_COMPUTED_MIB stops just past it. */
Product zlib_product(const Computation *computation, bool padded);
