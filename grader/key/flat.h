/* A key as flat bytes, which for many orders load several times faster than its JSON. The layout
 * may change with any build, so it is for the cache and never for users' files. */
#pragma once

#include "key/key.h"

/* The caller owns the result of each. `bytes[size]` must be NUL, as in a GString. Reading gives
 * NULL if the bytes are malformed. */
GString *key_flatten(const Key *key);
Key *key_unflatten(const char *bytes, size_t size);
