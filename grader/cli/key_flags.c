#include "cli/key_flags.h"

#include "base/files.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "cli/command.h"
#include "key/key.h"

void key_flags_clear(KeyFlags *flags) {
    g_free(flags->lag);
    g_free(flags->node_version);
}

static bool apply_node_version(const char *text, Settings *settings, GError **error) {
    if (!text) {
        return true;
    }
    settings->names_node_version = true;
    bool known = command_number("", text, 0, G_MAXINT, &settings->node_version, NULL) &&
                 node_version_is_known(settings->node_version);
    return known || problem(error, "--node-version takes 20, 22, 24 or 26, not \"%s\".", text);
}

/* A file beside a single source that the source names in quotes, or NULL. The caller frees it. */
static char *named_neighbour(const Exercise *exercise, const char *path) {
    g_autofree char *source = NULL;
    g_auto(GStrv) names = g_file_get_contents(path, &source, NULL, NULL)
                              ? folder_names(exercise->folder, NULL)
                              : NULL;
    for (char **name = names; name && *name; name++) {
        if (!g_str_equal(*name, exercise->files[0]) && source_names_file(source, *name)) {
            return g_strdup(*name);
        }
    }
    return NULL;
}

static void warn_of_ignored_files(const Exercise *exercise, const char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return;
    }
    g_autofree char *settings = g_build_filename(exercise->folder, "exercise.json", NULL);
    g_autofree char *neighbour = named_neighbour(exercise, path);
    if (neighbour) {
        terminal_message("warning",
                         "a single file runs alone, so it will not find %s. Put both in a folder, "
                         "call the program exercise%s, and name the folder.",
                         neighbour, strrchr(path, '.'));
    } else if (g_str_equal(exercise->name, "exercise") &&
               g_file_test(settings, G_FILE_TEST_EXISTS)) {
        terminal_message("note", "a single file runs without exercise.json and data files. "
                                 "Name its folder to use them.");
    }
}

Exercise *key_flags_open_exercise(const KeyFlags *flags, const char *path, GError **error) {
    g_autoptr(Exercise) exercise = exercise_open(path);
    if (exercise->problem) {
        g_propagate_error(error, g_steal_pointer(&exercise->problem));
        return NULL;
    }
    warn_of_ignored_files(exercise, path);
    Settings *settings = exercise->settings;
    bool applied = command_number("--lag", flags->lag, 0, MAX_LAG_MS, &settings->lag_ms, error) &&
                   apply_node_version(flags->node_version, settings, error);
    return applied ? g_steal_pointer(&exercise) : NULL;
}
