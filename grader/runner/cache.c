/* An entry is named for all that is known before its key is made. It holds a line with the checksum
 * of what follows; a line with the stamp and the path of each header; a blank line; and the
 * flattened key. */
#include "runner/cache.h"

#include "base/files.h"
#include "key/flat.h"
#include "runner/compile.h"

#include <sys/stat.h>
#include <time.h>

struct Cache {
    bool teaching;
    struct timespec opened;  // on the clock that files are dated by
    char *program;           // its own file stands for its build, and for the engine in it
    char *compiler;          // NULL until a C exercise needs it
    GHashTable *fresh_lines; // the lines of entries whose headers were found unchanged
};

static void add_bytes(GChecksum *checksum, const char *bytes, size_t size) {
    g_autofree char *length = g_strdup_printf("%zu:", size);
    g_checksum_update(checksum, (const guchar *)length, -1);
    g_checksum_update(checksum, (const guchar *)bytes, (gssize)size);
}

char *key_hash(const Exercise *exercise, GError **error) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *others = node_versions_text(exercise->settings->other_versions);
    g_autofree char *settings =
        g_strdup_printf("%s %d %d%s%s", LOOPGRADE_VERSION, exercise->settings->lag_ms,
                        exercise->settings->node_version, others,
                        exercise->settings->never_ends ? " never ends" : "");
    add_bytes(checksum, settings, strlen(settings));
    for (char **name = exercise->files; *name; name++) {
        g_autofree char *path = g_build_filename(exercise->folder, *name, NULL);
        g_autofree char *bytes = NULL;
        gsize size = 0;
        if (!g_str_has_suffix(*name, "/") && !g_file_get_contents(path, &bytes, &size, error)) {
            return NULL;
        }
        add_bytes(checksum, *name, strlen(*name));
        add_bytes(checksum, bytes, size);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

Cache *cache_open(bool teaching) {
    Cache *cache = g_new(Cache, 1);
    *cache = (Cache){.teaching = teaching,
                     .program = file_stamp("/proc/self/exe"),
                     .fresh_lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    clock_gettime(CLOCK_REALTIME_COARSE, &cache->opened);
    return cache;
}

void cache_free(Cache *cache) {
    g_hash_table_unref(cache->fresh_lines);
    g_free(cache->compiler);
    g_free(cache->program);
    g_free(cache);
}

static char *path_for(const char *identity) {
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    return g_build_filename(g_get_user_cache_dir(), "loopgrade", name, NULL);
}

static char *entry_path(Cache *cache, const Exercise *exercise, const char *hash) {
    if (exercise->c_file && !cache->compiler) {
        cache->compiler = compiler_identity();
    }
    g_autofree char *identity =
        g_strdup_printf("%s %d %s %s", hash, cache->teaching, cache->program,
                        exercise->c_file ? cache->compiler : "");
    return path_for(identity);
}

static char *checksum_line(const char *bytes, size_t size) {
    g_autofree char *checksum =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)bytes, size);
    return g_strconcat(checksum, "\n", NULL);
}

static char *header_line(const char *path) {
    g_autofree char *stamp = file_stamp(path);
    return g_strconcat(stamp, " ", path, NULL);
}

static bool is_fresh(Cache *cache, const char *line) {
    if (!g_hash_table_contains(cache->fresh_lines, line) && strchr(line, ' ')) {
        g_hash_table_add(cache->fresh_lines, header_line(strchr(line, ' ') + 1));
    }
    return g_hash_table_contains(cache->fresh_lines, line);
}

Key *cache_load(Cache *cache, const Exercise *exercise, const char *hash) {
    g_autofree char *path = entry_path(cache, exercise, hash);
    g_autofree char *entry = NULL;
    gsize size = 0;
    char *rest = g_file_get_contents(path, &entry, &size, NULL) ? strchr(entry, '\n') : NULL;
    if (!rest) {
        return NULL;
    }
    rest++;
    g_autofree char *expected = checksum_line(rest, size - (size_t)(rest - entry));
    bool is_valid = g_str_has_prefix(entry, expected);
    for (const char *line; is_valid && rest && *(line = strsep(&rest, "\n"));) {
        is_valid = is_fresh(cache, line);
    }
    g_autoptr(Key) key =
        is_valid && rest ? key_unflatten(rest, size - (size_t)(rest - entry)) : NULL;
    return key && g_str_equal(key->hash, hash) ? g_steal_pointer(&key) : NULL;
}

static bool is_older(const char *path, struct timespec moment) {
    struct stat status;
    return stat(path, &status) == 0 &&
           (status.st_ctim.tv_sec != moment.tv_sec ? status.st_ctim.tv_sec < moment.tv_sec
                                                   : status.st_ctim.tv_nsec < moment.tv_nsec);
}

/* Puts the checksum in front. */
static void write_entry(const char *path, GString *entry) {
    g_autofree char *checksum = checksum_line(entry->str, entry->len);
    g_string_prepend(entry, checksum);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700); // keys are answers
    g_file_set_contents_full(path, entry->str, (gssize)entry->len, G_FILE_SET_CONTENTS_CONSISTENT,
                             0600, NULL);
}

void cache_store(Cache *cache, const Exercise *exercise, const Key *key, char *const *headers) {
    g_autofree char *hash_now = key_hash(exercise, NULL);
    if (g_strcmp0(hash_now, key->hash) != 0) {
        return;
    }
    g_autoptr(GString) entry = g_string_new(NULL);
    for (; *headers; headers++) {
        g_autofree char *line = header_line(*headers);
        if (!is_older(*headers, cache->opened)) {
            return;
        }
        g_string_append_printf(entry, "%s\n", line);
    }
    g_autoptr(GString) flat = key_flatten(key);
    g_string_append_c(entry, '\n');
    g_string_append_len(entry, flat->str, (gssize)flat->len);
    g_autofree char *path = entry_path(cache, exercise, key->hash);
    write_entry(path, entry);
}

char *cache_name_for_reply(const char *request) {
    g_autofree char *program = file_stamp("/proc/self/exe");
    g_autofree char *identity = g_strconcat(LOOPGRADE_VERSION, program, request, NULL);
    return path_for(identity);
}

char *cache_load_reply(const char *name) {
    g_autofree char *entry = NULL;
    char *reply = g_file_get_contents(name, &entry, NULL, NULL) ? strchr(entry, '\n') : NULL;
    g_autofree char *expected = reply ? checksum_line(reply + 1, strlen(reply + 1)) : NULL;
    return reply && g_str_has_prefix(entry, expected) ? g_strdup(reply + 1) : NULL;
}

void cache_store_reply(const char *name, const char *reply) {
    g_autoptr(GString) entry = g_string_new(reply);
    write_entry(name, entry);
}
