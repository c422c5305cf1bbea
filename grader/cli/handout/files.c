#include "cli/handout/files.h"

#include "base/json_file.h"
#include "course/exercise.h"

static const OutputKind HANDOUT = {.name = "handout", .manner = OUTPUT_PUBLISHED};

static int compare_paths(const void *left, const void *right, void *data G_GNUC_UNUSED) {
    return strcmp(left, right);
}

GTree *handout_files_new(void) {
    return g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_bytes_unref);
}

void handout_files_add(GTree *files, const char *path, GString *text) {
    g_tree_replace(files, g_strdup(path), g_string_free_to_bytes(text));
}

void handout_files_add_all(GTree *files, const char *folder, GTree *others) {
    for (GTreeNode *file = g_tree_node_first(others); file; file = g_tree_node_next(file)) {
        g_tree_replace(files, g_build_filename(folder, g_tree_node_key(file), NULL),
                       g_bytes_ref(g_tree_node_value(file)));
    }
}

bool handout_files_try(GTree *files, const char *scratch) {
    for (GTreeNode *file = g_tree_node_first(files); file; file = g_tree_node_next(file)) {
        g_autofree char *path = g_build_filename(scratch, g_tree_node_key(file), NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        gsize size = 0;
        const char *bytes = g_bytes_get_data(g_tree_node_value(file), &size);
        if (g_mkdir_with_parents(parent, 0777) != 0 ||
            (!g_str_has_suffix(path, "/") &&
             !g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666,
                                       NULL))) {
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

/* Version 1.0 had a record of its own for a handout, with a SHA-256 for each file. */
static void adopt_first_version(Output *output, const char *folder) {
    enum { MAX_MIB = 16 };
    static const char MANIFEST[] = ".loopgrade-handout";
    g_autofree char *manifest_path = g_build_filename(folder, MANIFEST, NULL);
    g_autoptr(cJSON) manifest = json_read_file(manifest_path, MAX_MIB, NULL);
    const cJSON *file = NULL;
    cJSON_ArrayForEach(file, json_field(manifest, "sha256")) {
        g_autofree char *path = g_build_filename(folder, file->string, NULL);
        if (file->string && cJSON_IsString(file)) {
            output_adopt(output, file->string, has_checksum(path, file->valuestring));
        }
    }
    if (manifest) {
        output_adopt(output, MANIFEST, true);
    }
}

/* A handout is a course too, and so could be made of itself. */
static void spare_exercises(Output *output, const GPtrArray *exercises) {
    for (guint i = 0; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        g_autofree char *path = g_build_filename(
            exercise->folder, exercise->js_file ? exercise->js_file : exercise->c_file, NULL);
        output_spare(output, path);
    }
}

Output *handout_files_stage(GTree *files, const char *folder, const GPtrArray *exercises,
                            GError **error) {
    Output *output = output_new(folder, &HANDOUT, error);
    if (!output) {
        return NULL;
    }
    adopt_first_version(output, folder);
    spare_exercises(output, exercises);
    for (GTreeNode *file = g_tree_node_first(files); file; file = g_tree_node_next(file)) {
        gsize size = 0;
        const char *bytes = g_bytes_get_data(g_tree_node_value(file), &size);
        output_write(output, g_tree_node_key(file), bytes, size);
    }
    return output;
}
