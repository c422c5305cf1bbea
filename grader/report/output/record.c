/* A line for each file: its CRC-32, size, kind and name, with tabs between them. */
#include "report/output/record.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { CRC, SIZE, KIND, NAME, FIELDS };

void fingerprint_add(Fingerprint *print, const char *bytes, size_t length) {
    print->crc = (uint32_t)crc32_z(print->crc, (const Bytef *)bytes, length);
    print->size += length;
}

Fingerprint fingerprint_of_file(const char *path) {
    struct stat status;
    bool is_plain = lstat(path, &status) == 0 && S_ISREG(status.st_mode);
    int descriptor = is_plain ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0) {
        return UNKNOWN_FINGERPRINT;
    }
    Fingerprint print = {0};
    char buffer[1 << 16];
    ssize_t length = 0;
    while ((length = read(descriptor, buffer, sizeof buffer)) > 0) {
        fingerprint_add(&print, buffer, (size_t)length);
    }
    close(descriptor);
    return length == 0 ? print : UNKNOWN_FINGERPRINT;
}

bool fingerprints_equal(Fingerprint left, Fingerprint right) {
    return left.size != UNKNOWN_FINGERPRINT.size && left.size == right.size &&
           left.crc == right.crc;
}

GHashTable *record_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* A record may come with a folder from anywhere, and must not reach out of it. */
static bool stays_inside(const char *name) {
    g_autofree char *path = g_strconcat("/", name, NULL);
    return *name && !strstr(path, "//") && !strstr(path, "/./") && !strstr(path, "/../") &&
           !g_str_has_suffix(path, "/.") && !g_str_has_suffix(path, "/..");
}

void record_set(GHashTable *record, const char *name, const char *kind, Fingerprint print) {
    RecordEntry entry = {g_intern_string(kind), print};
    if (stays_inside(name)) {
        g_hash_table_insert(record, g_strdup(name), g_memdup2(&entry, sizeof entry));
    }
}

bool record_vouches_for(GHashTable *record, const char *folder, const char *name) {
    const RecordEntry *entry = g_hash_table_lookup(record, name);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return entry && fingerprints_equal(entry->print, fingerprint_of_file(path));
}

static void read_line(GHashTable *record, const char *line) {
    g_auto(GStrv) fields = g_strsplit(line, "\t", FIELDS);
    g_autofree char *name =
        g_strv_length(fields) == FIELDS ? g_uri_unescape_string(fields[NAME], NULL) : NULL;
    if (name) {
        Fingerprint print = {.size = g_ascii_strtoull(fields[SIZE], NULL, 10),
                             .crc = (uint32_t)g_ascii_strtoull(fields[CRC], NULL, 16)};
        record_set(record, name, fields[KIND], print);
    }
}

GHashTable *record_read(const char *folder) {
    GHashTable *record = record_new();
    g_autofree char *path = g_build_filename(folder, RECORD_FILE, NULL);
    g_autofree char *text = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &text, NULL, NULL)) {
        for (char *rest = text; rest;) {
            read_line(record, strsep(&rest, "\r\n"));
        }
    }
    return record;
}

char *record_text(GHashTable *record) {
    GString *text = g_string_new("# What loopgrade wrote here. It replaces nothing else.\n");
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(record), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        const RecordEntry *entry = g_hash_table_lookup(record, name->data);
        g_string_append_printf(text, "%08" PRIx32 "\t%" PRIu64 "\t%s\t", entry->print.crc,
                               entry->print.size, entry->kind);
        g_string_append_uri_escaped(text, name->data, "/", TRUE);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}
