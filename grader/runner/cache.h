/* Keys that were made before, under $XDG_CACHE_HOME. Any number of processes may share the cache.
 * It is only a help: an entry that is damaged or cannot be written is no error. */
#pragma once

#include "course/exercise.h"
#include "key/key.h"

/* Of the exercise's files, its lag and Node version, and the program's version. The caller frees
 * it. */
char *key_hash(const Exercise *exercise, GError **error);

/* The cache as one batch of keys sees it. It looks at the compiler and at each header once. */
typedef struct Cache Cache;

/* To be opened before any of the keys is begun. The caller owns it. */
Cache *cache_open(bool teaching);
void cache_free(Cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cache, cache_free)

/* NULL if there is none. The caller owns the key. */
Key *cache_load(Cache *cache, const Exercise *exercise, const char *hash);
/* `headers` are the files outside the exercise that its C includes. Stores nothing if one of them,
 * or the exercise, has changed while the key was made. */
void cache_store(Cache *cache, const Exercise *exercise, const Key *key, char *const *headers);

/* The replies of the sandbox's workers are kept too, each under a name that stands for its request
 * and for this build. The caller frees each result. Loading gives NULL if there is none. */
char *cache_name_for_reply(const char *request);
char *cache_load_reply(const char *name);
void cache_store_reply(const char *name, const char *reply);
