#include "cli/handout/programs.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "cli/handout/choices.h"
#include "course/scenarios.h"
#include "key/code_key.h"
#include "source/comments.h"

static char *path_in_handout(const Exercise *exercise, const char *file) {
    return g_strconcat("exercises/", exercise->name, "/", file, NULL);
}

const char *handout_program_text(GTree *files, const Exercise *exercise, const char *file) {
    g_autofree char *path = path_in_handout(exercise, file);
    const char *text = g_bytes_get_data(g_tree_lookup(files, path), NULL);
    return text ? text : "";
}

static bool is_source(const Exercise *exercise, const char *file) {
    return g_strcmp0(file, exercise->c_file) == 0 || g_strcmp0(file, exercise->js_file) == 0;
}

/* One exercise's copy, while it is being made. */
typedef struct {
    const Exercise *exercise;
    const char *label;
    Key *key; // of the original; may be NULL
    CopyOptions options;
    GTree *files;
    bool lacks_comments;
} Copy;

static bool copy_has(const Copy *copy, const char *file) {
    g_autofree char *path = path_in_handout(copy->exercise, file);
    return g_tree_lookup(copy->files, path);
}

static void add_file(Copy *copy, const char *file, GString *text) {
    g_autofree char *path = path_in_handout(copy->exercise, file);
    handout_files_add(copy->files, path, text);
}

static bool copy_file(Copy *copy, const char *file, GError **error) {
    g_autofree char *original = g_build_filename(copy->exercise->folder, file, NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_str_has_suffix(file, "/") && !g_file_get_contents(original, &bytes, &size, error)) {
        return false;
    }
    GString *text = g_string_new_len(bytes, (gssize)size);
    if (is_code_name(file) && !copy->options.keep_comments) {
        g_autofree char *bare = without_comments(bytes, language_of(file));
        copy->lacks_comments |= strlen(bare) != size;
        g_string_assign(text, bare);
    }
    add_file(copy, file, text);
    return true;
}

/* As a key names it: a folder has no slash at its end. The caller frees it. */
static char *key_path(const char *file) {
    return g_strndup(file, strlen(file) - (size_t)g_str_has_suffix(file, "/"));
}

static bool copy_used_files(Copy *copy, GError **error) {
    for (char **file = copy->exercise->files; *file; file++) {
        g_autofree char *path = key_path(*file);
        bool is_used =
            is_source(copy->exercise, *file) || (copy->key && key_uses_file(copy->key, path));
        if (is_used && !copy_file(copy, *file, error)) {
            return false;
        }
    }
    return true;
}

/* A program that lists a folder sees the names in it, but not what the files say. */
static void add_listed_names(Copy *copy) {
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (char **file = copy->exercise->files; *file; file++) {
        g_autofree char *path = key_path(*file);
        g_autofree char *folder = g_path_get_dirname(path);
        if (!copy_has(copy, *file) && key_uses_file(copy->key, folder)) {
            g_ptr_array_add(listed, *file);
        }
    }
    for (guint i = 0; i < listed->len; i++) {
        add_file(copy, listed->pdata[i], g_string_new(NULL));
        key_add_file(copy->key, listed->pdata[i], NULL);
    }
}

/* Their names, with commas between. The caller frees it. */
static char *files_left_out(const Copy *copy) {
    GString *names = g_string_new(NULL);
    for (char **file = copy->exercise->files; *file; file++) {
        if (!copy_has(copy, *file) && !g_str_has_suffix(*file, "/")) {
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", *file);
        }
    }
    return g_string_free(names, FALSE);
}

static bool copies_agree(const Copy *copy) {
    const Exercise *exercise = copy->exercise;
    g_autofree char *scratch = g_dir_make_tmp("loopgrade-XXXXXX", NULL);
    if (!scratch) {
        return false;
    }
    interrupts_hold();
    g_autofree char *folder = g_build_filename(scratch, "exercises", exercise->name, NULL);
    g_autoptr(Key) key = NULL;
    if (handout_files_try(copy->files, scratch)) {
        g_autoptr(Exercise) trial = exercise_open(folder);
        trial->settings->never_ends = exercise->settings->never_ends;
        trial->settings->lag_ms = exercise->settings->lag_ms;
        settings_set_versions(trial->settings, settings_versions(exercise->settings));
        key = make_key(trial, (KeyOptions){.no_cache = copy->options.no_cache}, NULL);
    }
    remove_tree(scratch);
    interrupts_release();
    return key && orders_equal(key->orders, copy->key->orders);
}

static bool try_copy(Copy *copy, GError **error) {
    const char *name = copy->label;
    bool is_whole = g_tree_nnodes(copy->files) == (int)g_strv_length(copy->exercise->files);
    if ((is_whole && !copy->lacks_comments) || copies_agree(copy)) {
        return true;
    }
    int tried = g_tree_nnodes(copy->files);
    add_listed_names(copy);
    if (g_tree_nnodes(copy->files) > tried && copies_agree(copy)) {
        terminal_message("note",
                         "%s lists a folder: the files there that it does not open are "
                         "handed out empty.",
                         name);
        return true;
    }
    if (copy->lacks_comments) {
        return problem(error,
                       "%s prints something else without its comments; it may be reading its own "
                       "source. Delete them from the original, or use --keep-comments.",
                       name);
    }
    g_autofree char *left_out = files_left_out(copy);
    return problem(error,
                   "%s prints something else without files that it never opens by their own names. "
                   "Have it name those that it needs, and move the others out: %s",
                   name, left_out);
}

/* Pages show the key's files, and must show them as students have them. */
static void take_texts_from_copy(const Copy *copy) {
    for (guint i = 0; i < copy->key->files->len; i++) {
        KeyFile *file = copy->key->files->pdata[i];
        if (file->text) {
            g_free(file->text);
            file->text = g_strdup(handout_program_text(copy->files, copy->exercise, file->path));
        }
    }
}

/* The comments of a starter are its instructions. A slip in a name must not give a test away. */
static bool copy_open_files(Copy *copy, GError **error) {
    g_auto(GStrv) scenarios = scenarios_of(copy->exercise, error);
    copy->options.keep_comments = true;
    for (char **file = copy->exercise->files; scenarios && *file; file++) {
        if (!path_is_hidden(*file) && !copy_file(copy, *file, error)) {
            return false;
        }
    }
    if (!scenarios) {
        g_prefix_error(error, "%s: ", copy->label);
    }
    return scenarios;
}

static bool copy_exercise(GTree *files, const KeyJob *job, CopyOptions options, GError **error) {
    g_autofree char *label = exercise_label(job->exercise->name, job->exercise->variant);
    Copy copy = {.exercise = job->exercise,
                 .label = label,
                 .key = job->key,
                 .options = options,
                 .files = files};
    if (job->exercise->settings->ask == ASK_CODE) {
        return copy_open_files(&copy, error);
    }
    if (!copy_used_files(&copy, error) || (copy.key && !try_copy(&copy, error))) {
        return false;
    }
    g_autofree char *left_out = files_left_out(&copy);
    if (!copy.key) {
        terminal_message("warning", "%s has no key, so its copy was not tried%s%s. %s", label,
                         *left_out ? ", and lacks " : "", left_out, job->error->message);
    } else {
        take_texts_from_copy(&copy);
        if (*left_out) {
            terminal_message("note", "%s: left out, as the program does not open them: %s", label,
                             left_out);
        }
    }
    return true;
}

static void handed_out_clear(void *handed_out) {
    key_free(((HandedOut *)handed_out)->key);
    g_tree_unref(((HandedOut *)handed_out)->files);
}

GArray *handout_copy_programs(const GPtrArray *exercises, CopyOptions options, GError **error) {
    g_autofree KeyJob *jobs = g_new0(KeyJob, exercises->len);
    for (guint i = 0; i < exercises->len; i++) {
        jobs[i].exercise = exercises->pdata[i];
    }
    make_keys(jobs, exercises->len, (KeyOptions){.teaching = true, .no_cache = options.no_cache});

    g_autoptr(GArray) all = g_array_new(false, false, sizeof(HandedOut));
    g_array_set_clear_func(all, handed_out_clear);
    bool copied = true;
    for (guint i = 0; i < exercises->len; i++) {
        GTree *files = handout_files_new();
        copied = copied && copy_exercise(files, &jobs[i], options, error);
        g_array_append_val(all, ((HandedOut){jobs[i].exercise, jobs[i].key, files}));
        copied =
            copied && handout_record_choices(&g_array_index(all, HandedOut, all->len - 1), error);
        g_clear_error(&jobs[i].error);
    }
    return copied ? g_steal_pointer(&all) : NULL;
}
