/* Keys that were made before, under $XDG_CACHE_HOME. Any number of processes may share the cache.
 * It is only a help: an entry that is damaged or cannot be written is no error. */
#pragma once

#include "course/exercise.h"
#include "key/key.h"

/* Of the exercise's files, its lag and Node version, and the program's version. The caller frees
 * it. */
char *key_hash(const Exercise *exercise, GError **error);

/* NULL if there is none. The caller owns the key. */
Key *cache_load(const char *hash, bool teaching);
void cache_store(const Key *key, bool teaching);
