/* An entry is a line with the checksum of what follows, and then the flattened key. */
#include "runner/cache.h"

#include "key/flat.h"

#include <stdint.h>
#include <sys/stat.h>

static void add_bytes(GChecksum *checksum, const char *bytes, size_t size) {
    g_autofree char *length = g_strdup_printf("%zu:", size);
    g_checksum_update(checksum, (const guchar *)length, -1);
    g_checksum_update(checksum, (const guchar *)bytes, (gssize)size);
}

char *key_hash(const Exercise *exercise, GError **error) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *settings =
        g_strdup_printf("%s %d %d", LOOPGRADE_VERSION, exercise->settings->lag_ms,
                        exercise->settings->node_version);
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

/* The program's own file stands for its build, and so for the engine that is linked into it. */
static char *entry_path(const char *hash, bool teaching) {
    struct stat program = {0};
    stat("/proc/self/exe", &program);
    const char *compiler = g_getenv("CC");
    g_autofree char *identity = g_strdup_printf(
        "%s %d %jd %jd %ld %s", hash, teaching, (intmax_t)program.st_size,
        (intmax_t)program.st_mtim.tv_sec, program.st_mtim.tv_nsec, compiler ? compiler : "");
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    return g_build_filename(g_get_user_cache_dir(), "loopgrade", name, NULL);
}

static char *checksum_line(const char *bytes, size_t size) {
    g_autofree char *checksum =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)bytes, size);
    return g_strconcat(checksum, "\n", NULL);
}

Key *cache_load(const char *hash, bool teaching) {
    g_autofree char *path = entry_path(hash, teaching);
    g_autofree char *entry = NULL;
    gsize size = 0;
    const char *line_end =
        g_file_get_contents(path, &entry, &size, NULL) ? strchr(entry, '\n') : NULL;
    if (!line_end) {
        return NULL;
    }
    const char *flat = line_end + 1;
    size -= (size_t)(flat - entry);
    g_autofree char *expected = checksum_line(flat, size);
    g_autoptr(Key) key = g_str_has_prefix(entry, expected) ? key_unflatten(flat, size) : NULL;
    return key && g_str_equal(key->hash, hash) ? g_steal_pointer(&key) : NULL;
}

void cache_store(const Key *key, bool teaching) {
    g_autofree char *path = entry_path(key->hash, teaching);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GString) entry = key_flatten(key);
    g_autofree char *checksum = checksum_line(entry->str, entry->len);
    g_string_prepend(entry, checksum);
    g_mkdir_with_parents(folder, 0700); // keys are answers
    g_file_set_contents_full(path, entry->str, (gssize)entry->len, G_FILE_SET_CONTENTS_CONSISTENT,
                             0600, NULL);
}
