#include "intake/code_files.h"

#include "base/pattern.h"
#include "intake/file_name.h"
#include "intake/words.h"

bool is_javascript_file(const char *name) {
    static Pattern javascript = BYTE_PATTERN("(?i)\\.[cm]?js(?:\\.txt)?$");
    return pattern_matches(&javascript, name);
}

/* "exercise.js", as it was handed out, or a copy of it. */
static bool has_starters_name(const char *name) {
    static Pattern starter = BYTE_PATTERN("(?i)^exercise(?:[-_ (.]|$)");
    return pattern_matches(&starter, name);
}

/* The one that the folder or archive around a file is named after. */
static int exercise_around(const Catalogue *catalogue, const Entry *file) {
    g_autofree char *path =
        g_canonicalize_filename(file->parent ? file->parent->name : file->name, NULL);
    g_autofree char *folder = file->parent ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *base = g_path_get_basename(folder);
    g_autofree char *name = printable_name(base);
    return answer_name(catalogue, name).exercise;
}

static int only_code_exercise(const Catalogue *catalogue) {
    int only = NO_EXERCISE;
    for (int i = 0; i < catalogue_count(catalogue); i++) {
        if (catalogue_wants(catalogue, i) && catalogue_takes_code(catalogue, i)) {
            if (only != NO_EXERCISE) {
                return NO_EXERCISE;
            }
            only = i;
        }
    }
    return only;
}

/* A name that says less than the exercise's counts only where one exercise can be meant. */
CodeClaim code_claim(const Catalogue *catalogue, CodeFile file) {
    AnswerName named = answer_name(catalogue, file.name);
    CodeClaim found = {named.exercise, CLAIM_SURE, named.exercise != NO_EXERCISE};
    bool is_solution = named.is_bundle || has_starters_name(file.name);
    if (!found.is_named_after_it && (is_solution || file.stands_alone)) {
        g_autofree char *stem = file_stem(file.name);
        int around = exercise_around(catalogue, file.entry);
        int nearest = is_solution ? NO_EXERCISE : catalogue_nearest(catalogue, stem);
        int meant = around != NO_EXERCISE ? around : only_code_exercise(catalogue);
        found.exercise = nearest == NO_EXERCISE || nearest == meant ? meant : NO_EXERCISE;
        found.claim = is_solution ? CLAIM_SURE : CLAIM_WEAK;
    }
    return catalogue_takes_code(catalogue, found.exercise)
               ? found
               : (CodeClaim){NO_EXERCISE, CLAIM_NONE, false};
}
