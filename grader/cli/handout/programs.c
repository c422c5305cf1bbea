#include "cli/handout/programs.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "runner/runner.h"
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

/* Sets *changed if the copy lacks comments that the original has. */
static bool copy_file(GTree *files, const Exercise *exercise, const char *file, CopyOptions options,
                      bool *changed, GError **error) {
    g_autofree char *original = g_build_filename(exercise->folder, file, NULL);
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!g_str_has_suffix(file, "/") && !g_file_get_contents(original, &text, &size, error)) {
        return false;
    }
    GString *copy = g_string_new_len(text, (gssize)size);
    bool is_code = is_source_name(file) || g_str_has_suffix(file, ".h");
    if (is_code && !options.keep_comments) {
        g_autofree char *bare = without_comments(text, language_of(file));
        *changed = *changed || strlen(bare) != size;
        g_string_assign(copy, bare);
    }
    g_autofree char *path = path_in_handout(exercise, file);
    handout_files_add(files, path, copy);
    return true;
}

static bool mentions(GTree *files, const Exercise *exercise, const char *source, const char *file) {
    if (!source) {
        return false;
    }
    g_autofree char *name = g_path_get_basename(file);
    return source_names_file(handout_program_text(files, exercise, source), name);
}

static bool copies_agree(const Key *original, const Exercise *exercise, GTree *copy,
                         CopyOptions options) {
    g_autofree char *scratch = g_dir_make_tmp("loopgrade-XXXXXX", NULL);
    if (!scratch) {
        return false;
    }
    interrupts_hold();
    g_autofree char *folder = g_build_filename(scratch, "exercises", exercise->name, NULL);
    g_autoptr(Key) key = NULL;
    if (handout_files_try(copy, scratch)) {
        g_autoptr(Exercise) trial = exercise_open(folder);
        trial->settings->lag_ms = exercise->settings->lag_ms;
        trial->settings->node_version = exercise->settings->node_version;
        key = make_key(trial, (KeyOptions){.no_cache = options.no_cache}, NULL);
    }
    remove_tree(scratch);
    interrupts_release();
    return key && orders_equal(key->orders, original->orders);
}

/* Tries the copy without the files that no source names, since they may be the author's notes. */
static bool settle_copy(GTree *copy, const Exercise *exercise, const GPtrArray *unnamed,
                        CopyOptions options, GError **error) {
    g_autofree char *names = g_strjoinv(", ", (char **)unnamed->pdata);
    g_autoptr(GError) cause = NULL;
    g_autoptr(Key) key = make_key(exercise, (KeyOptions){.no_cache = options.no_cache}, &cause);
    if (!key) {
        terminal_message("warning", "%s has no key, so its copy was not tried%s%s. %s",
                         exercise->name, *names ? ", and lacks " : "", names, cause->message);
        return true;
    }
    if (copies_agree(key, exercise, copy, options)) {
        if (*names) {
            terminal_message("note", "%s: left out, as the program has no use for them: %s",
                             exercise->name, names);
        }
        return true;
    }
    bool changed = false;
    for (char **file = (char **)unnamed->pdata; *file; file++) {
        if (!copy_file(copy, exercise, *file, options, &changed, error)) {
            return false;
        }
    }
    if (!*names || !copies_agree(key, exercise, copy, options)) {
        return problem(error,
                       "%s prints something else without its comments; it may be reading its own "
                       "source. Delete them from the original, or use --keep-comments.",
                       exercise->name);
    }
    terminal_message("warning",
                     "%s uses files without naming them, so students get all of these. See that "
                     "none tells the answer: %s",
                     exercise->name, names);
    return true;
}

static bool copy_exercise(GTree *copy, const Exercise *exercise, CopyOptions options,
                          GError **error) {
    bool changed = false;
    for (char **file = exercise->files; *file; file++) {
        if (is_source(exercise, *file) &&
            !copy_file(copy, exercise, *file, options, &changed, error)) {
            return false;
        }
    }
    g_autoptr(GPtrArray) unnamed = g_ptr_array_new();
    for (char **file = exercise->files; *file; file++) {
        if (is_source(exercise, *file)) {
            continue;
        }
        if (!mentions(copy, exercise, exercise->c_file, *file) &&
            !mentions(copy, exercise, exercise->js_file, *file)) {
            g_ptr_array_add(unnamed, *file);
        } else if (!copy_file(copy, exercise, *file, options, &changed, error)) {
            return false;
        }
    }
    bool is_faithful = !changed && unnamed->len == 0;
    g_ptr_array_add(unnamed, NULL);
    return is_faithful || settle_copy(copy, exercise, unnamed, options, error);
}

bool handout_add_programs(GTree *files, const GPtrArray *exercises, CopyOptions options,
                          GError **error) {
    for (guint i = 0; i < exercises->len; i++) {
        g_autoptr(GTree) copy = handout_files_new();
        if (!copy_exercise(copy, exercises->pdata[i], options, error)) {
            return false;
        }
        for (GTreeNode *file = g_tree_node_first(copy); file; file = g_tree_node_next(file)) {
            g_tree_replace(files, g_strdup(g_tree_node_key(file)),
                           g_bytes_ref(g_tree_node_value(file)));
        }
    }
    return true;
}
