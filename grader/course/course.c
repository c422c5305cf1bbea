#include "course/exercise.h"

#include "base/files.h"
#include "base/problem.h"

#include <fnmatch.h>

/* Beside the exercises' folders there may be a README, but a loose program or a dead link is an
 * exercise that someone expects to be graded. */
static Exercise *open_entry(const char *path, const char *name) {
    if (name[0] == '.' || is_litter(name)) {
        return NULL;
    }
    if (g_file_test(path, G_FILE_TEST_IS_DIR) || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        return exercise_open(path);
    }
    if (!is_source_name(name)) {
        return NULL;
    }
    Exercise *loose = exercise_open(path);
    g_free(loose->name);
    loose->name = g_utf8_make_valid(name, -1); // with its extension, so no folder has this name
    g_clear_error(&loose->problem);
    problem(&loose->problem, "%s needs a folder of its own. Move it to exercises/NAME/exercise%s.",
            path, strrchr(name, '.'));
    return loose;
}

GPtrArray *course_open(const char *course, GError **error) {
    g_autofree char *folder =
        g_build_filename(g_str_equal(course, ".") ? "" : course, "exercises", NULL);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        problem(error,
                "there is no folder %s. Name a course, the folder that holds exercises/, or start "
                "one with `loopgrade new`.",
                folder);
        return NULL;
    }
    g_auto(GStrv) names = folder_names(folder, error);
    if (!names) {
        return NULL;
    }
    g_autoptr(GPtrArray) exercises = g_ptr_array_new_with_free_func((GDestroyNotify)exercise_free);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        Exercise *exercise = open_entry(path, *name);
        if (exercise) {
            g_ptr_array_add(exercises, exercise);
        }
    }
    if (exercises->len == 0) {
        problem(error, "%s holds no exercises. Start one with `loopgrade new`.", folder);
        return NULL;
    }
    return g_steal_pointer(&exercises);
}

bool exercise_is_selected(const char *name, const char *globs) {
    if (!globs) {
        return true;
    }
    g_auto(GStrv) patterns = g_strsplit(globs, ",", -1);
    for (char **pattern = patterns; *pattern; pattern++) {
        if (fnmatch(g_strstrip(*pattern), name, 0) == 0) {
            return true;
        }
    }
    return false;
}
