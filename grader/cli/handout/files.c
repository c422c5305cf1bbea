#include "cli/handout/files.h"

#include "base/files.h"
#include "base/json_file.h"
#include "base/problem.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#define MANIFEST ".loopgrade-handout"

enum { MANIFEST_SCHEMA = 1, MAX_MANIFEST_MIB = 16 };

static int compare_paths(const void *left, const void *right, void *data G_GNUC_UNUSED) {
    return strcmp(left, right);
}

GTree *handout_files_new(void) {
    return g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_bytes_unref);
}

void handout_files_add(GTree *files, const char *path, GString *text) {
    g_tree_replace(files, g_strdup(path), g_string_free_to_bytes(text));
}

static bool write_entry(const char *folder, const char *name, GBytes *bytes, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0777) != 0) {
        return problem(error, "cannot make the folder %s: %s", parent, g_strerror(errno));
    }
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_str_has_suffix(name, "/") || g_file_set_contents(path, data, (gssize)size, error);
}

bool handout_files_write(GTree *files, const char *folder, GError **error) {
    for (GTreeNode *file = g_tree_node_first(files); file; file = g_tree_node_next(file)) {
        if (!write_entry(folder, g_tree_node_key(file), g_tree_node_value(file), error)) {
            return false;
        }
    }
    return true;
}

static bool has_checksum(const char *path, const char *checksum) {
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &text, &size, NULL)) {
        return false;
    }
    g_autofree char *actual = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)text, size);
    return g_str_equal(actual, checksum);
}

/* Adds to `paths` what is in `folder`/`prefix`, each folder after its contents. */
static bool list_replaceable(const char *folder, const char *prefix, const cJSON *checksums,
                             GPtrArray *paths, GError **error) {
    g_autofree char *inside = g_build_filename(folder, prefix, NULL);
    g_auto(GStrv) names = folder_names(inside, error);
    for (char **name = names; name && *name; name++) {
        g_autofree char *relative = g_build_filename(prefix, *name, NULL);
        g_autofree char *path = g_build_filename(folder, relative, NULL);
        const char *checksum = json_string(checksums, relative);
        struct stat status;
        if ((**name == '.' && !checksum) || lstat(path, &status) != 0) {
            continue;
        }
        if (S_ISDIR(status.st_mode) && checksums) {
            if (!list_replaceable(folder, relative, checksums, paths, error)) {
                return false;
            }
        } else if (!checksum || !S_ISREG(status.st_mode) || !has_checksum(path, checksum)) {
            return problem(error, "%s %s. Move it away, or name another folder with --out.", path,
                           checksum ? "was edited, and would be overwritten"
                                    : "is no part of a handout, and students would get it");
        }
        g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return names;
}

static bool remove_previous(const char *folder, GError **error) {
    if (!g_file_test(folder, G_FILE_TEST_EXISTS)) {
        return true;
    }
    g_autofree char *path = g_build_filename(folder, MANIFEST, NULL);
    g_autoptr(cJSON) manifest = json_read_file(path, MAX_MANIFEST_MIB, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!list_replaceable(folder, "", json_field(manifest, "sha256"), paths, error)) {
        return false;
    }
    for (guint i = 0; i < paths->len; i++) {
        const char *old = paths->pdata[i];
        if (remove(old) != 0 && errno != ENOTEMPTY) { // a folder may hold hidden files
            return problem(error, "cannot remove %s: %s", old, g_strerror(errno));
        }
    }
    return true;
}

static bool write_manifest(GTree *files, const char *folder, GError **error) {
    g_autoptr(cJSON) manifest = cJSON_CreateObject();
    cJSON_AddNumberToObject(manifest, "schema", MANIFEST_SCHEMA);
    cJSON *checksums = cJSON_AddObjectToObject(manifest, "sha256");
    for (GTreeNode *file = g_tree_node_first(files); file; file = g_tree_node_next(file)) {
        g_autofree char *checksum =
            g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, g_tree_node_value(file));
        cJSON_AddStringToObject(checksums, g_tree_node_key(file), checksum);
    }
    char *text = cJSON_Print(manifest);
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(text, strlen(text), cJSON_free, text);
    return write_entry(folder, MANIFEST, bytes, error);
}

/* In this order, the folder agrees with its manifest wherever the work is interrupted. */
bool handout_files_publish(GTree *files, const char *folder, GError **error) {
    return remove_previous(folder, error) && write_manifest(files, folder, error) &&
           handout_files_write(files, folder, error);
}
