/* Keys for many exercises: from the cache, or else from child processes. */
#include "runner/runner.h"

#include "base/problem.h"
#include "explore/wrong_rules.h"
#include "loop/footprint.h"
#include "runner/cache.h"
#include "runner/children.h"
#include "runner/compile.h"
#include "runner/loading.h"
#include "runner/survey.h"

/* One program to search. A twin's comes just after its main source's. */
typedef struct {
    KeyJob *job;
    const char *source;
    char *hash;
    Thoroughness thoroughness;
} Errand;

/* The caller frees it. NULL unless the file is text that fits on a page beside the program. */
static char *small_text(const char *folder, const char *name) {
    enum { MOST_BYTES = 16 * 1024 };
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (!file || g_mapped_file_get_length(file) > MOST_BYTES) {
        return NULL;
    }
    size_t size = g_mapped_file_get_length(file);
    const char *bytes = size > 0 ? g_mapped_file_get_contents(file) : "";
    return g_utf8_validate_len(bytes, size, NULL) ? g_strndup(bytes, size) : NULL;
}

/* A run also names files that it makes itself, or that do not exist. */
static void keep_given_files(Key *key, const Exercise *exercise, const char *folder) {
    const char *const *given = (const char *const *)exercise->files;
    for (guint i = key->files->len; i-- > 0;) {
        KeyFile *file = key->files->pdata[i];
        g_autofree char *as_folder = g_strconcat(file->path, "/", NULL);
        if (g_strv_contains(given, file->path) && strcmp(file->path, key->source_name) != 0) {
            file->text = small_text(folder, file->path);
        } else if (!g_strv_contains(given, as_folder) && strcmp(file->path, ".") != 0) {
            g_ptr_array_remove_index(key->files, i);
        }
    }
}

/* Notes the exercise's own headers as files that it uses, and returns the list of the others; NULL
 * if they are not known. The working folder is the exercise's copy. */
static cJSON *sort_includes(const char *scratch) {
    g_auto(GStrv) includes = compile_includes(scratch);
    g_autofree char *here = g_get_current_dir();
    cJSON *outside = includes ? cJSON_CreateArray() : NULL;
    for (char **file = includes; file && *file; file++) {
        g_autofree char *path = g_canonicalize_filename(*file, here);
        if (g_str_has_prefix(path, here) && path[strlen(here)] == '/') {
            footprint_note_file(path + strlen(here) + 1);
        } else if (!g_str_has_prefix(*file, scratch)) {
            cJSON_AddItemToArray(outside, cJSON_CreateString(**file == '/' ? *file : path));
        }
    }
    return outside;
}

/* The key, with a further field "headers" if the files that it depends on are known. */
static cJSON *search_in_child(const void *data, const char *scratch, GError **error) {
    const Errand *errand = data;
    const Exercise *exercise = errand->job->exercise;
    g_autofree char *folder = g_canonicalize_filename(exercise->folder, NULL); // loading leaves it
    Runtime *runtime = load_exercise(exercise, errand->source, scratch, error);
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!runtime || !g_file_get_contents(errand->source, &text, &size, error)) {
        return NULL;
    }
    bool is_c = errand->source == exercise->c_file;
    g_autoptr(cJSON) headers = is_c ? sort_includes(scratch) : cJSON_CreateArray();
    g_autoptr(Key) key = survey(runtime, conditions_of(exercise), errand->thoroughness, error);
    NodeVersions others = exercise->settings->other_versions;
    if (!key || (others && !add_other_versions(runtime, conditions_of(exercise), others,
                                               errand->thoroughness, key, error))) {
        return NULL;
    }
    key->hash = g_strdup(errand->hash);
    key->source_name = g_utf8_make_valid(errand->source, -1);
    key->source = g_utf8_make_valid(text, (gssize)size);
    keep_given_files(key, exercise, folder);
    cJSON *json = key_to_json(key);
    cJSON_AddItemToObject(json, "headers", g_steal_pointer(&headers));
    return json;
}

static void plan(KeyJob *job, KeyOptions options, Cache *cache, GArray *errands) {
    const Exercise *exercise = job->exercise;
    *job = (KeyJob){.exercise = exercise};
    const char *source = main_source(exercise, &job->error);
    g_autofree char *hash = source ? key_hash(exercise, &job->error) : NULL;
    if (!hash || (cache && (job->key = cache_load(cache, exercise, hash)))) {
        return;
    }
    Errand main = {job, source, g_strdup(hash), options.teaching ? FOR_TEACHING : WITH_MARGIN};
    g_array_append_val(errands, main);
    if (exercise->c_file && source != exercise->c_file) {
        Errand twin = {job, exercise->c_file, g_strdup(hash), ORDERS_ONLY};
        g_array_append_val(errands, twin);
    }
}

/* Replaces *headers with the child's. */
static Key *key_from_child(const Child *child, char ***headers, GError **error) {
    if (child->error) {
        name_problem(child->error, ((const Errand *)child->data)->source, error);
        return NULL;
    }
    g_autoptr(cJSON) json = cJSON_Parse(child->result);
    Key *key = key_from_json(json);
    g_strfreev(*headers);
    *headers = json_to_strings(json_field(json, "headers"));
    if (!key) {
        problem(error, "its key cannot be read back. This is a fault in loopgrade: please report "
                       "it, with the program");
    }
    return key;
}

static bool has_all_orders_of(const Key *key, const Key *twin, GError **error) {
    enum { MOST_BYTES = 1000 };
    const Order *extra = orders_first_outside(twin->orders, key->orders);
    if (!extra || !key->complete) {
        return true;
    }
    g_autofree char *lines = g_strjoinv("\n    ", extra->lines);
    g_autofree char *shown = g_utf8_make_valid(lines, (gssize)MIN(strlen(lines), MOST_BYTES));
    return problem(error,
                   "the twins disagree: %s can print an order that %s cannot. Make them do the "
                   "same, or remove one\n    %s\n    (%s, status %d)",
                   twin->source_name, key->source_name, shown, ending_name(extra->ending),
                   extra->exit_code);
}

static int compare_files(const void *left, const void *right) {
    return strcmp((*(KeyFile *const *)left)->path, (*(KeyFile *const *)right)->path);
}

/* Students get both twins, and so need the files of both. */
static void add_files_of_twin(Key *key, const Key *twin) {
    for (guint i = 0; i < twin->files->len; i++) {
        const KeyFile *file = twin->files->pdata[i];
        if (!key_uses_file(key, file->path) && !g_str_equal(file->path, key->source_name)) {
            key_add_file(key, file->path, file->text);
        }
    }
    g_ptr_array_sort(key->files, compare_files);
}

/* `twin` and `cache` may be NULL. */
static void collect(const Child *main, const Child *twin, Cache *cache) {
    const Errand *errand = main->data;
    GError **error = &errand->job->error;
    g_auto(GStrv) headers = NULL; // of the last child, which has the C if either has
    g_autoptr(Key) key = key_from_child(main, &headers, error);
    g_autoptr(Key) other = key && twin ? key_from_child(twin, &headers, error) : NULL;
    if (*error || (other && !(has_all_orders_of(key, other, error) &&
                              has_all_orders_of(other, key, error)))) {
        return;
    }
    if (other) {
        add_files_of_twin(key, other);
    }
    if (cache && headers) {
        cache_store(cache, errand->job->exercise, key, headers);
    }
    errand->job->key = g_steal_pointer(&key);
}

void make_keys(KeyJob *jobs, size_t count, KeyOptions options) {
    g_autoptr(Cache) cache = options.no_cache ? NULL : cache_open(options.teaching);
    g_autoptr(GArray) planned = g_array_new(FALSE, FALSE, sizeof(Errand));
    for (size_t i = 0; i < count; i++) {
        plan(&jobs[i], options, cache, planned);
    }
    Errand *errands = (Errand *)planned->data;
    g_autofree Child *children = g_new(Child, planned->len);
    for (guint i = 0; i < planned->len; i++) {
        children[i] = (Child){.work = search_in_child, .data = &errands[i]};
    }
    children_run(children, planned->len, "Making keys");
    for (guint i = 0; i < planned->len; i++) {
        bool has_twin = i + 1 < planned->len && errands[i + 1].job == errands[i].job;
        if (errands[i].thoroughness != ORDERS_ONLY) {
            collect(&children[i], has_twin ? &children[i + 1] : NULL, cache);
        }
        g_free(children[i].result);
        g_clear_error(&children[i].error);
        g_free(errands[i].hash);
    }
}

Key *make_key(const Exercise *exercise, KeyOptions options, GError **error) {
    KeyJob job = {.exercise = exercise};
    make_keys(&job, 1, options);
    if (job.error) {
        g_propagate_error(error, job.error);
    }
    return job.key;
}

const char *misconception_id(size_t index) {
    const WrongRule *rule = wrong_rule_at(index);
    return rule ? rule->id : NULL;
}
