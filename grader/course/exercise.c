#include "course/exercise.h"

#include "base/files.h"
#include "base/json_file.h"
#include "base/problem.h"
#include "base/spelling.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define SETTINGS_FILE "exercise.json"

enum { MAX_SETTINGS_MIB = 4, MAX_FILES = 1000, MAX_FILES_MIB = 64 };

typedef struct {
    const char *folder;
    GPtrArray *files;
    goffset bytes;
} Listing;

static bool list_folder(Listing *listing, const char *prefix, GError **error);

static bool list_entry(Listing *listing, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(listing->folder, name, NULL);
    struct stat status;
    if (lstat(path, &status) != 0) {
        return problem(error, "%s: %s", path, g_strerror(errno));
    }
    if (S_ISLNK(status.st_mode)) {
        return problem(error, "%s is a symbolic link. Replace it with a copy of its target.", path);
    }
    bool is_folder = S_ISDIR(status.st_mode);
    if (!is_folder && !S_ISREG(status.st_mode)) {
        return problem(error, "%s is a pipe, socket or device. Move it out of the exercise.", path);
    }
    char *entry = g_strconcat(name, is_folder ? "/" : "", NULL);
    g_ptr_array_add(listing->files, entry);
    listing->bytes += is_folder ? 0 : status.st_size;
    if (listing->files->len > MAX_FILES || listing->bytes > MAX_FILES_MIB << 20) {
        return problem(error,
                       "%s is past the limit of %d files or %d MiB. Keep only what the program "
                       "reads in it.",
                       listing->folder, MAX_FILES, MAX_FILES_MIB);
    }
    return !is_folder || list_folder(listing, entry, error);
}

static bool list_folder(Listing *listing, const char *prefix, GError **error) {
    g_autofree char *path = g_build_filename(listing->folder, prefix, NULL);
    g_auto(GStrv) names = folder_names(path, error);
    for (char **name = names; name && *name; name++) {
        g_autofree char *relative = g_strconcat(prefix, *name, NULL);
        bool is_part = !is_litter(*name) && !g_str_equal(relative, SETTINGS_FILE);
        if (is_part && !list_entry(listing, relative, error)) {
            return false;
        }
    }
    return names;
}

static bool list_files(Exercise *exercise, GError **error) {
    Listing listing = {.folder = exercise->folder, .files = g_ptr_array_new()};
    bool listed = list_folder(&listing, "", error);
    g_ptr_array_add(listing.files, NULL);
    g_strfreev(exercise->files);
    exercise->files = (char **)g_ptr_array_free(listing.files, FALSE);
    return listed;
}

/* Settings under a slightly wrong name would pass for a data file, and change marks in silence. */
static bool refuse_misnamed_settings(const char *folder, char *const *names, GError **error) {
    for (; *names; names++) {
        g_autofree char *name = g_ascii_strdown(*names, -1);
        if (!is_litter(name) && (edit_distance(name, SETTINGS_FILE, 1) <= 1 ||
                                 g_str_equal(name, SETTINGS_FILE ".txt"))) {
            g_autofree char *path = g_build_filename(folder, *names, NULL);
            return problem(error, "%s would be ignored. Rename it to " SETTINGS_FILE ".", path);
        }
    }
    return true;
}

static bool read_settings(Exercise *exercise, char *const *names, GError **error) {
    if (!g_strv_contains((const char *const *)names, SETTINGS_FILE)) {
        return refuse_misnamed_settings(exercise->folder, names, error);
    }
    g_autofree char *path = g_build_filename(exercise->folder, SETTINGS_FILE, NULL);
    g_autoptr(cJSON) json = json_read_file(path, MAX_SETTINGS_MIB, error);
    Settings *settings = json ? settings_from_json(json, path, error) : NULL;
    if (settings) {
        settings_free(exercise->settings);
        exercise->settings = settings;
    }
    return settings;
}

/* Node tells an ES module by a lower-case extension; the others it runs in any case. */
static bool take_source(Exercise *exercise, const char *name, GError **error) {
    char **source = has_extension(name, ".c") ? &exercise->c_file : &exercise->js_file;
    if (has_extension(name, ".mjs") && !g_str_has_suffix(name, ".mjs")) {
        return problem(error, "%s/%s: Node cannot run it. Rename it so that it ends in .mjs.",
                       exercise->folder, name);
    }
    if (*source) {
        return problem(error, "%s has both %s and %s. Keep one.", exercise->folder, *source, name);
    }
    *source = g_strdup(name);
    return true;
}

static bool find_sources(Exercise *exercise, const char *const *names, GError **error) {
    static const char *const SOURCES[] = {"exercise.c", "exercise.js", "exercise.mjs", NULL};
    for (const char *const *name = names; *name; name++) {
        g_autofree char *lower = g_ascii_strdown(*name, -1);
        if (g_strv_contains(SOURCES, lower) && !take_source(exercise, *name, error)) {
            return false;
        }
    }
    if (exercise->c_file || exercise->js_file) {
        return true;
    }
    return problem(error, "%s has no exercise.c, exercise.js or exercise.mjs. %s", exercise->folder,
                   g_strv_contains(names, "exercises")
                       ? "It is a course: name one of the folders in its exercises/."
                       : "Give the program one of these names.");
}

/* The settings come first: `void` must hold for an exercise that is otherwise broken. */
static bool open_folder(Exercise *exercise, GError **error) {
    g_auto(GStrv) names = folder_names(exercise->folder, error);
    return names && read_settings(exercise, names, error) &&
           find_sources(exercise, (const char *const *)names, error) && list_files(exercise, error);
}

bool is_source_name(const char *name) {
    return has_extension(name, ".c") || has_extension(name, ".js") || has_extension(name, ".mjs");
}

bool is_code_name(const char *name) {
    return is_source_name(name) || has_extension(name, ".h") || has_extension(name, ".cjs");
}

static bool open_file(Exercise *exercise, const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return problem(error, "%s: %s", path, g_strerror(errno));
    }
    if (!S_ISREG(status.st_mode) || !is_source_name(path)) {
        return problem(error, "%s is no exercise. Name a folder, or a .c, .js or .mjs file.", path);
    }
    if (status.st_size > MAX_FILES_MIB << 20) {
        return problem(error, "%s is larger than the limit of %d MiB", path, MAX_FILES_MIB);
    }
    g_autofree char *file = g_path_get_basename(path);
    g_strfreev(exercise->files);
    exercise->files = g_strdupv((char *[]){file, NULL});
    *strrchr(exercise->name, '.') = '\0';
    return take_source(exercise, file, error);
}

Exercise *exercise_open(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    Exercise *exercise = g_new0(Exercise, 1);
    exercise->name = g_utf8_make_valid(name, -1);
    exercise->files = g_new0(char *, 1);
    exercise->settings = settings_new();
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        exercise->folder = g_strdup(path);
        open_folder(exercise, &exercise->problem);
    } else {
        exercise->folder = g_path_get_dirname(path);
        open_file(exercise, path, &exercise->problem);
    }
    if (!exercise->problem && !g_utf8_validate(name, -1, NULL)) {
        problem(&exercise->problem, "%s: the name is not UTF-8. Rename it.", path);
    }
    return exercise;
}

void exercise_free(Exercise *exercise) {
    if (exercise) {
        g_free(exercise->name);
        g_free(exercise->folder);
        g_free(exercise->c_file);
        g_free(exercise->js_file);
        g_strfreev(exercise->files);
        settings_free(exercise->settings);
        g_clear_error(&exercise->problem);
        g_free(exercise);
    }
}

bool source_names_file(const char *source, const char *name) {
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *quoted = g_strdup_printf("['\"`/]%s['\"`/]", escaped);
    return strstr(source, name) && g_regex_match_simple(quoted, source, G_REGEX_RAW, 0);
}
