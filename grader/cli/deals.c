#include "cli/deals.h"

#include "base/json_file.h"
#include "base/problem.h"
#include "source/comments.h"

char *course_path(const char *course, const char *name) {
    return g_build_filename(g_str_equal(course, ".") ? "" : course, name, NULL);
}

bool deal_read_in_course(Deal *deal, const char *course, const char *encoding, GError **error) {
    g_autofree char *path = course_path(course, deal_file_name(deal->kind));
    return !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ||
           deal_read(deal, path, encoding, error);
}

Digests *digests_read(const char *course, GError **error) {
    enum { MAX_MIB = 64 };
    g_autofree char *path = course_path(course, DIGESTS_FILE);
    g_autoptr(Digests) digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return g_steal_pointer(&digests);
    }
    g_autoptr(cJSON) json = json_read_file(path, MAX_MIB, error);
    bool is_sound = cJSON_IsObject(json);
    for (const cJSON *item = is_sound ? json->child : NULL; item; item = item->next) {
        is_sound &= cJSON_IsString(item) != 0;
        g_hash_table_insert(digests, g_strdup(item->string), g_strdup(item->valuestring));
    }
    if (json && !is_sound) {
        problem(error, "%s is not as `loopgrade handout` wrote it. Put back a copy.", path);
    }
    return is_sound ? g_steal_pointer(&digests) : NULL;
}

bool digests_write(Digests *digests, const char *course, GError **error) {
    g_autoptr(cJSON) json = cJSON_CreateObject();
    g_autoptr(GList) labels = g_list_sort(g_hash_table_get_keys(digests), (GCompareFunc)strcmp);
    for (const GList *label = labels; label; label = label->next) {
        cJSON_AddStringToObject(json, label->data, g_hash_table_lookup(digests, label->data));
    }
    char *printed = cJSON_Print(json);
    g_autofree char *text = g_strconcat(printed, "\n", NULL);
    cJSON_free(printed);
    g_autofree char *path = course_path(course, DIGESTS_FILE);
    return g_file_set_contents(path, text, -1, error);
}

/* Without the space at the end of each line, where a comment may have stood. */
static char *bare_code(const char *source, const char *name) {
    char *code = without_comments(source, language_of(name));
    char *end = code;
    for (const char *at = code;; at++) {
        while ((*at == '\n' || !*at) && end > code && strchr(" \t\r\n", end[-1])) {
            end--;
        }
        if (!(*end++ = *at)) {
            return code;
        }
    }
}

static void add_file(GChecksum *checksum, const Exercise *variant, const char *name) {
    g_autofree char *path = g_build_filename(variant->folder, name, NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_file_get_contents(path, &bytes, &size, NULL); // a folder has no bytes
    g_autofree char *code = bytes && is_code_name(name) ? bare_code(bytes, name) : NULL;
    size = code ? strlen(code) : size;
    g_autofree char *heading = g_strdup_printf("%s:%zu:", name, size);
    g_checksum_update(checksum, (const guchar *)heading, -1);
    g_checksum_update(checksum, (const guchar *)(code ? code : bytes), (gssize)size);
}

/* Courses keep these, so what goes into one must never change. */
static char *digest_of(const Exercise *variant) {
    enum { DIGITS = 16 };
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (char **name = variant->files; *name; name++) {
        add_file(checksum, variant, *name);
    }
    return g_strndup(g_checksum_get_string(checksum), DIGITS);
}

void digests_renew(Digests *digests, const Exercise *variant) {
    g_hash_table_insert(digests, exercise_label(variant->name, variant->variant),
                        digest_of(variant));
}

bool variant_has_changed(Digests *digests, const Exercise *variant) {
    g_autofree char *label = exercise_label(variant->name, variant->variant);
    const char *recorded = variant->problem ? NULL : g_hash_table_lookup(digests, label);
    g_autofree char *now = recorded ? digest_of(variant) : NULL;
    return g_strcmp0(recorded, now) != 0;
}
