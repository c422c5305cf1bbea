#include "cli/key_flags.h"

#include "base/files.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "cli/command.h"
#include "cli/deals.h"
#include "key/key.h"

void key_flags_clear(KeyFlags *flags) {
    g_free(flags->variant);
    g_free(flags->student);
    g_free(flags->lag);
    g_free(flags->node_version);
}

static bool apply_node_version(const char *text, Settings *settings, GError **error) {
    if (!text) {
        return true;
    }
    g_autofree char *list = g_strdup_printf("[%s]", text);
    g_autoptr(cJSON) json = cJSON_ParseWithOpts(list, NULL, true);
    NodeVersions versions = node_versions_from_json(json);
    if (!versions) {
        return problem(error,
                       "--node-version takes " NODE_VERSION_NAMES
                       ", or several with commas between them, not \"%s\".",
                       text);
    }
    settings_set_versions(settings, versions);
    return true;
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

/* The caller frees it. */
static char *variant_of_student(const Exercise *exercise, const char *student, GError **error) {
    g_autofree char *course = g_build_filename(exercise->folder, "..", "..", NULL);
    g_autoptr(Catalogue) catalogue = catalogue_new();
    catalogue_add(catalogue, exercise->name, NULL, true);
    g_autoptr(Deal) deal = deal_new(TO_STUDENTS, catalogue);
    if (!deal_read_in_course(deal, course, NULL, error)) {
        return NULL;
    }
    g_free(deal_count_variants(deal, 0, exercise->variants)); // to respell them
    const Hand *hand = deal_find(deal, student);
    if (!hand) {
        problem(error, "assigned.csv gives \"%s\" no variant of %s. Name one with --variant.",
                student, exercise->name);
    }
    return hand ? g_strdup(hand->variants[0]) : NULL;
}

static Exercise *open_variant(const KeyFlags *flags, const Exercise *exercise, GError **error) {
    if (flags->variant && flags->student) {
        problem(error, "--variant and --student each choose the variant: give only one.");
        return NULL;
    }
    if (!exercise->variants) {
        problem(error, "%s has no variants. Leave out --variant and --student.", exercise->folder);
        return NULL;
    }
    g_autofree char *name = flags->variant ? g_strdup(flags->variant)
                                           : variant_of_student(exercise, flags->student, error);
    if (name && g_strv_contains((const char *const *)exercise->variants, name)) {
        return exercise_open_variant(exercise, name);
    }
    if (name) {
        problem(error,
                "%s has no variant \"%s\". Name one of the folders in its " VARIANTS_FOLDER
                "/, such as %s.",
                exercise->name, name, exercise->variants[0]);
    }
    return NULL;
}

static Exercise *open_chosen(const KeyFlags *flags, const char *path, GError **error) {
    g_autoptr(Exercise) exercise = exercise_open(path);
    if (!exercise->problem && (flags->variant || flags->student)) {
        return open_variant(flags, exercise, error);
    }
    if (exercise->variants && (exercise->c_file || exercise->js_file)) {
        terminal_message("note",
                         "this is the original of %s, and students get only its variants. Choose "
                         "one with --variant or --student.",
                         exercise->name);
    }
    return g_steal_pointer(&exercise);
}

Exercise *key_flags_open_exercise(const KeyFlags *flags, const char *path, GError **error) {
    g_autoptr(Exercise) exercise = open_chosen(flags, path, error);
    if (!exercise) {
        return NULL;
    }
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
