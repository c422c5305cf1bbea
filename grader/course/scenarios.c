#include "course/scenarios.h"

#include "base/files.h"
#include "base/problem.h"
#include "base/spelling.h"
#include "key/code_key.h"

#include <string.h>

static bool is_javascript_name(const char *name) {
    return has_extension(name, ".js") || has_extension(name, ".mjs") || has_extension(name, ".cjs");
}

static bool is_directly_in(const char *path, const char *folder) {
    return g_str_has_prefix(path, folder) && !strchr(path + strlen(folder), '/');
}

bool is_scenario(const char *path) {
    return is_javascript_name(path) &&
           (is_directly_in(path, TESTS_FOLDER) || is_directly_in(path, HIDDEN_FOLDER));
}

/* The folder that `path` was probably meant to be, or NULL. */
static const char *intended_folder(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    const char *meant = edit_distance(lower, TESTS_FOLDER, 1) <= 1 ? TESTS_FOLDER
                        : edit_distance(lower, HIDDEN_FOLDER, 2) <= 2 || strstr(lower, "hidden")
                            ? HIDDEN_FOLDER
                            : NULL;
    return meant && g_str_has_suffix(path, "/") && !g_str_has_prefix(path, meant) ? meant : NULL;
}

static bool check_layout(const Exercise *exercise, GError **error) {
    if (exercise->c_file || !exercise->js_file) {
        return problem(error, "a code exercise needs exercise.js or exercise.mjs, and no C: "
                              "native code could forge its own result.");
    }
    for (char **path = exercise->files; *path; path++) {
        const char *meant = intended_folder(*path);
        if (meant) {
            return problem(error, "%s would pass for open data. Rename it to %s.", *path, meant);
        }
        if (!g_utf8_validate(*path, -1, NULL)) {
            return problem(error, "the name of one of its files is not UTF-8. Rename it.");
        }
    }
    return true;
}

/* A variant sees only its own folder, so the exercise's tests would be dropped in silence. */
static bool has_tests_folder(const Exercise *exercise) {
    g_autofree char *own = g_build_filename(exercise->folder, TESTS_FOLDER, NULL);
    g_autofree char *shared = g_build_filename(exercise->folder, "../..", TESTS_FOLDER, NULL);
    return g_file_test(own, G_FILE_TEST_IS_DIR) ||
           (exercise->variant && g_file_test(shared, G_FILE_TEST_IS_DIR));
}

char **scenarios_of(const Exercise *exercise, GError **error) {
    if (!check_layout(exercise, error)) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    guint count = 0;
    for (int hidden = 0; hidden <= 1; hidden++) {
        for (char **path = exercise->files; *path; path++) {
            if (is_scenario(*path) && path_is_hidden(*path) == hidden) {
                g_strv_builder_add(paths, *path);
                count++;
            }
        }
    }
    if (count == 0 && has_tests_folder(exercise)) {
        problem(error, "%s/" TESTS_FOLDER " has no scenario. Put a .js file there.",
                exercise->folder);
        return NULL;
    }
    if (count == 0) {
        g_strv_builder_add(paths, exercise->js_file);
    }
    return g_strv_builder_end(paths);
}

/* The first of the places for it that has a file, or NULL. The caller frees it. */
static char *find_reference(const Exercise *exercise) {
    g_autofree char *folder = g_canonicalize_filename(exercise->folder, NULL);
    g_autofree char *course =
        g_canonicalize_filename(exercise->variant ? "../../../.." : "../..", folder);
    g_autofree char *own = g_build_filename(folder, VARIANT_REFERENCE_STEM, NULL);
    g_autofree char *shared =
        g_build_filename(course, "solutions", "reference", exercise->name, NULL);
    const char *const stems[] = {exercise->variant ? own : shared, shared};
    const char *const extensions[] = {".js", ".mjs"};
    for (size_t i = 0; i < G_N_ELEMENTS(stems) * G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = g_strconcat(stems[i / G_N_ELEMENTS(extensions)],
                                            extensions[i % G_N_ELEMENTS(extensions)], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

char *reference_read(const Exercise *exercise, GError **error) {
    g_autofree char *path = find_reference(exercise);
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!path) {
        problem(error, "it has no reference. Write a solution in solutions/reference/%s.js.",
                exercise->name);
    } else if (g_file_get_contents(path, &text, &size, error) &&
               !g_utf8_validate_len(text, size, NULL)) {
        problem(error, "its reference is not UTF-8 text. Save it as UTF-8.");
        return NULL;
    }
    return g_steal_pointer(&text);
}
