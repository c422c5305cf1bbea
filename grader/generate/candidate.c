#include "generate/candidate.h"

#include "base/interrupt.h"
#include "base/problem.h"
#include "grading/quality.h"
#include "runner/scratch.h"

#include <errno.h>

GHashTable *candidate_files_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

Candidate *candidate_new(Settings *settings) {
    Candidate *candidate = g_new(Candidate, 1);
    *candidate = (Candidate){.files = candidate_files_new(), .settings = settings_share(settings)};
    return candidate;
}

/* A program that lists a folder sees all that is in it. */
static bool is_used(const Exercise *exercise, const Key *key, const char *file) {
    g_autofree char *path = g_strndup(file, strlen(file) - (size_t)g_str_has_suffix(file, "/"));
    g_autofree char *folder = g_path_get_dirname(path);
    return g_strcmp0(file, exercise->c_file) == 0 || g_strcmp0(file, exercise->js_file) == 0 ||
           key_uses_file(key, path) || key_uses_file(key, folder);
}

Candidate *candidate_from(const Exercise *exercise, Key *key, GError **error) {
    g_autoptr(Candidate) candidate = candidate_new(exercise->settings);
    candidate->key = key;
    for (char **file = exercise->files; *file; file++) {
        g_autofree char *path = g_build_filename(exercise->folder, *file, NULL);
        char *bytes = NULL;
        gsize size = 0;
        if (!is_used(exercise, key, *file)) {
            continue;
        }
        if (!g_str_has_suffix(*file, "/") && !g_file_get_contents(path, &bytes, &size, error)) {
            return NULL;
        }
        g_hash_table_insert(candidate->files, g_strdup(*file), g_bytes_new_take(bytes, size));
    }
    candidate->rubric = rubric_new(key, candidate->settings, error);
    return candidate->rubric ? g_steal_pointer(&candidate) : NULL;
}

void candidate_free(Candidate *candidate) {
    if (candidate) {
        g_clear_pointer(&candidate->rubric, rubric_free);
        g_clear_pointer(&candidate->key, key_free);
        g_clear_error(&candidate->error);
        cJSON_Delete(candidate->own_fields);
        settings_free(candidate->settings);
        g_hash_table_unref(candidate->files);
        g_free(candidate);
    }
}

GPtrArray *candidates_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)candidate_free);
}

void candidate_take_file(Candidate *candidate, const char *path, char *text) {
    g_hash_table_replace(candidate->files, g_strdup(path), g_bytes_new_take(text, strlen(text)));
}

void candidate_add_files(Candidate *candidate, GHashTable *files) {
    GHashTableIter each;
    void *path = NULL;
    void *bytes = NULL;
    for (g_hash_table_iter_init(&each, files); g_hash_table_iter_next(&each, &path, &bytes);) {
        if (!g_hash_table_contains(candidate->files, path)) {
            g_hash_table_insert(candidate->files, g_strdup(path), g_bytes_ref(bytes));
        }
    }
}

static bool write_entry(const char *folder, const char *name, GBytes *bytes, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0777) != 0) {
        return problem(error, "%s: %s. Make room in TMPDIR.", parent, g_strerror(errno));
    }
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_str_has_suffix(name, "/") ||
           g_file_set_contents_full(path, size > 0 ? data : "", (gssize)size,
                                    G_FILE_SET_CONTENTS_NONE, 0666, error);
}

/* The caller owns the result. */
static Exercise *stage(const Candidate *candidate, const char *folder, GError **error) {
    GHashTableIter each;
    void *name = NULL;
    void *bytes = NULL;
    g_hash_table_iter_init(&each, candidate->files);
    while (g_hash_table_iter_next(&each, &name, &bytes)) {
        if (!write_entry(folder, name, bytes, error)) {
            return NULL;
        }
    }
    Exercise *exercise = exercise_open(folder);
    settings_free(exercise->settings);
    exercise->settings = settings_share(candidate->settings);
    return exercise;
}

bool candidates_try(GPtrArray *candidates, KeyOptions options, GError **error) {
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (!scratch) {
        return false;
    }
    g_autoptr(GPtrArray) staged = g_ptr_array_new_with_free_func((GDestroyNotify)exercise_free);
    g_autofree KeyJob *jobs = g_new0(KeyJob, candidates->len);
    for (guint i = 0; i < candidates->len; i++) {
        g_autofree char *folder = g_strdup_printf("%s/%u", scratch, i);
        Exercise *exercise = stage(candidates->pdata[i], folder, error);
        if (!exercise) {
            return false;
        }
        g_ptr_array_add(staged, exercise);
        jobs[i].exercise = exercise;
    }
    make_keys(jobs, candidates->len, options);
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = candidates->pdata[i];
        candidate->key = jobs[i].key;
        candidate->error = jobs[i].error;
        if (candidate->key) {
            candidate->rubric = rubric_new(candidate->key, candidate->settings, &candidate->error);
        }
    }
    return !interrupt_is_pending() || problem(error, "interrupted");
}

bool candidate_is_fragile(const Candidate *candidate) {
    return candidate->key->margin_ms != NO_MARGIN || candidate->key->depends_on_speed;
}

bool candidate_depends_on_version(const Candidate *candidate) {
    const GPtrArray *what_ifs = candidate->key->what_ifs;
    for (guint i = 0; i < what_ifs->len; i++) {
        if (((const WhatIf *)what_ifs->pdata[i])->kind == WHAT_IF_NODE_VERSION) {
            return true;
        }
    }
    return false;
}

GPtrArray *candidate_catches(const Candidate *candidate) {
    GPtrArray *caught = quality_misconceptions(candidate->rubric);
    for (guint i = 0; i < caught->len; i++) {
        caught->pdata[i] = ((const WhatIf *)caught->pdata[i])->id;
    }
    return caught;
}
