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
    const char *left_out; // a name at the top, besides the settings'; or NULL
    bool has_choices;     // CHOICES_FILE is among the settings
    bool has_solution;    // a variant of a code exercise may have its reference beside it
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

static bool list_names(Listing *listing, const char *prefix, char *const *names, GError **error) {
    for (char *const *name = names; *name; name++) {
        g_autofree char *relative = g_strconcat(prefix, *name, NULL);
        bool is_part =
            !is_litter(*name) && !g_str_equal(relative, SETTINGS_FILE) &&
            g_strcmp0(relative, listing->left_out) != 0 &&
            !(listing->has_solution && g_str_has_prefix(relative, VARIANT_REFERENCE_STEM ".")) &&
            !(listing->has_choices && g_str_equal(relative, CHOICES_FILE));
        if (is_part && !list_entry(listing, relative, error)) {
            return false;
        }
    }
    return true;
}

static bool list_folder(Listing *listing, const char *prefix, GError **error) {
    g_autofree char *path = g_build_filename(listing->folder, prefix, NULL);
    g_auto(GStrv) names = folder_names(path, error);
    return names && list_names(listing, prefix, names, error);
}

static bool list_files(Exercise *exercise, char *const *names, GError **error) {
    Listing listing = {.folder = exercise->folder,
                       .left_out = exercise->variant    ? VARIANT_REFERENCE_FILE
                                   : exercise->variants ? VARIANTS_FOLDER
                                                        : NULL,
                       .has_choices = exercise->settings->ask == ASK_WHICH,
                       .has_solution = exercise->variant && exercise->settings->ask == ASK_CODE,
                       .files = g_ptr_array_new()};
    bool listed = list_names(&listing, "", names, error);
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
    Settings *settings = !json ? NULL
                         : exercise->variant
                             ? settings_of_variant(exercise->settings, json, path, error)
                             : settings_from_json(json, path, error);
    if (settings) {
        settings_free(exercise->settings);
        exercise->settings = settings;
    }
    return settings;
}

/* Choices are one program's, so variants inherit none. */
static bool read_choices(Exercise *exercise, char *const *names, GError **error) {
    if (exercise->settings->ask != ASK_WHICH || exercise->variants ||
        !g_strv_contains((const char *const *)names, CHOICES_FILE)) {
        return true;
    }
    g_autofree char *path = g_build_filename(exercise->folder, CHOICES_FILE, NULL);
    g_autoptr(cJSON) json = json_read_file(path, MAX_SETTINGS_MIB, error);
    Settings *settings = json ? settings_with_choices(exercise->settings, json, path, error) : NULL;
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
    return true;
}

static bool need_program(const Exercise *exercise, const char *const *names, GError **error) {
    return exercise->c_file || exercise->js_file || exercise->variants ||
           problem(error, "%s has no exercise.c, exercise.js or exercise.mjs. %s", exercise->folder,
                   g_strv_contains(names, "exercises")
                       ? "It is a course: name one of the folders in its exercises/."
                       : "Give the program one of these names.");
}

/* Whether the program has `name` in a quoted path. */
static bool program_names(const Exercise *exercise, const char *name) {
    const char *file = exercise->js_file ? exercise->js_file : exercise->c_file;
    g_autofree char *path = g_build_filename(exercise->folder, file, NULL);
    g_autofree char *source = NULL;
    return file && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           g_file_get_contents(path, &source, NULL, NULL) && source_names_file(source, name);
}

static bool list_variants(Exercise *exercise, const char *folder, GError **error) {
    g_auto(GStrv) names = folder_names(folder, error);
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (**name == '.' || is_litter(*name)) {
            continue;
        }
        if (!g_utf8_validate(*name, -1, NULL)) {
            return problem(error, "%s: the name is not UTF-8. Rename it.", path);
        }
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            g_ptr_array_add(variants, *name);
        } else if (is_source_name(*name)) {
            return problem(error, "%s needs a folder of its own. Move it to %s/NAME/exercise%s.",
                           path, folder, strrchr(*name, '.'));
        }
    }
    if (variants->len > MAX_VARIANTS) {
        return problem(error, "%s is past the limit of %d variants. Remove some.", folder,
                       MAX_VARIANTS);
    }
    g_ptr_array_add(variants, NULL);
    exercise->variants = variants->len > 1 ? g_strdupv((char **)variants->pdata) : NULL;
    return names;
}

/* A folder of that name which the program opens is its data. */
static bool find_variants(Exercise *exercise, char *const *names, GError **error) {
    for (; *names && !exercise->variant; names++) {
        if (g_ascii_strcasecmp(*names, VARIANTS_FOLDER) != 0) {
            continue;
        }
        g_autofree char *folder = g_build_filename(exercise->folder, *names, NULL);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR) && !program_names(exercise, *names)) {
            return g_str_equal(*names, VARIANTS_FOLDER)
                       ? list_variants(exercise, folder, error)
                       : problem(error, "%s would be ignored. Rename it to " VARIANTS_FOLDER ".",
                                 folder);
        }
    }
    return true;
}

/* The settings come first: `void` must hold for an exercise that is otherwise broken. */
static bool open_folder(Exercise *exercise, GError **error) {
    g_auto(GStrv) names = folder_names(exercise->folder, error);
    return names && read_settings(exercise, names, error) &&
           find_sources(exercise, (const char *const *)names, error) &&
           find_variants(exercise, names, error) && read_choices(exercise, names, error) &&
           need_program(exercise, (const char *const *)names, error) &&
           list_files(exercise, names, error);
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

static Exercise *open_alone(const char *path) {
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

/* A run would not find the file, and its key would be that of a failed read. */
static bool refuse_borrowed_files(const Exercise *variant, const Exercise *exercise,
                                  GError **error) {
    for (char **file = exercise->files; *file; file++) {
        bool is_source =
            g_strcmp0(*file, exercise->c_file) == 0 || g_strcmp0(*file, exercise->js_file) == 0;
        if (!is_source && !g_str_has_suffix(*file, "/") &&
            !g_strv_contains((const char *const *)variant->files, *file) &&
            program_names(variant, *file)) {
            return problem(error, "%s sees only the files in its own folder. Copy %s into it.",
                           variant->folder, *file);
        }
    }
    return true;
}

Exercise *exercise_open_variant(const Exercise *exercise, const char *variant) {
    Exercise *opened = g_new(Exercise, 1);
    *opened = (Exercise){
        .name = g_strdup(exercise->name),
        .variant = g_strdup(variant),
        .folder = g_build_filename(exercise->folder, VARIANTS_FOLDER, variant, NULL),
        .files = g_new0(char *, 1),
        .settings = settings_share(exercise->settings),
        .problem = exercise->problem ? g_error_copy(exercise->problem) : NULL,
    };
    if (!opened->problem && open_folder(opened, &opened->problem)) {
        refuse_borrowed_files(opened, exercise, &opened->problem);
    }
    return opened;
}

Exercise *exercise_open(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    if (!g_str_has_suffix(parent, "/" VARIANTS_FOLDER) || !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return open_alone(path);
    }
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *owner = g_path_get_dirname(parent);
    const char *typed = g_strrstr(path, "/" VARIANTS_FOLDER "/"); // messages keep a relative path
    g_autofree char *typed_owner = g_strndup(path, typed ? (size_t)(typed - path) : 0);
    g_autofree char *same = g_canonicalize_filename(typed_owner, NULL);
    g_autoptr(Exercise) exercise =
        open_alone(typed && g_str_equal(same, owner) ? typed_owner : owner);
    return exercise_open_variant(exercise, name);
}

GPtrArray *exercise_open_dealt(const Exercise *exercise) {
    if (!exercise->variants) {
        GPtrArray *alone = g_ptr_array_new();
        g_ptr_array_add(alone, (Exercise *)exercise);
        return alone;
    }
    GPtrArray *dealt = g_ptr_array_new_with_free_func((GDestroyNotify)exercise_free);
    for (char **name = exercise->variants; *name; name++) {
        g_ptr_array_add(dealt, exercise_open_variant(exercise, *name));
    }
    return dealt;
}

char *exercise_label(const char *name, const char *variant) {
    return variant ? g_strconcat(name, "/" VARIANTS_FOLDER "/", variant, NULL) : g_strdup(name);
}

void exercise_free(Exercise *exercise) {
    if (exercise) {
        g_free(exercise->variant);
        g_strfreev(exercise->variants);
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
