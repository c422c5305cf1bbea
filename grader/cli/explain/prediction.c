#include "cli/explain/prediction.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/problem.h"
#include "intake/intake.h"

#include <errno.h>
#include <stdio.h>

/* With the course's other exercises in it, an answer to one of those is not taken for ours. */
static Catalogue *catalogue_around(const Exercise *exercise) {
    Catalogue *catalogue = catalogue_new();
    catalogue_add(catalogue, exercise->name, exercise->settings->titles, true);
    catalogue_set_has_papers(catalogue, exercise->variant != NULL);
    g_autofree char *typed =
        g_build_filename(exercise->folder, exercise->variant ? "../.." : "", NULL);
    g_autofree char *folder = g_canonicalize_filename(typed, NULL);
    g_autofree char *parent = g_path_get_dirname(folder);
    g_auto(GStrv) names =
        g_str_has_suffix(parent, "/exercises") ? folder_names(parent, NULL) : NULL;
    for (char **name = names; name && *name; name++) {
        if (!g_str_equal(*name, exercise->name) && g_utf8_validate(*name, -1, NULL)) {
            catalogue_add(catalogue, *name, NULL, false);
        }
    }
    return catalogue;
}

/* Finds the answer as `grade` would, so that the two never disagree. */
static Grade *grade_submission(const char *path, const char *name, const Exercise *exercise,
                               const Rubric *rubric, GError **error) {
    g_autoptr(Catalogue) catalogue = catalogue_around(exercise);
    g_autoptr(Intake) intake = intake_open_student(path, catalogue, NULL, error);
    if (!intake) {
        return NULL;
    }
    const Response *response = intake_next(intake)->responses;
    if (!response->text) {
        problem(error, "%s has no readable answer to %s. %s", name, exercise->name,
                response->problem ? response->problem
                                  : "It is empty, or answers only other exercises.");
        return NULL;
    }
    return grade_answer(rubric, response->text, response->length, FEEDBACK_FULL);
}

/* Intake opens no pipes, so the text goes through a file. */
static Grade *grade_stream(FILE *stream, const char *name, const Exercise *exercise,
                           const Rubric *rubric, GError **error) {
    g_autofree char *text = g_malloc(MAX_ANSWER_BYTES);
    size_t length = fread(text, 1, MAX_ANSWER_BYTES, stream);
    if (ferror(stream) || length == MAX_ANSWER_BYTES) {
        problem(error, "cannot read %s: %s.", name,
                ferror(stream) ? g_strerror(errno) : "a prediction must be under 1 MiB");
        return NULL;
    }
    g_autofree char *folder = g_dir_make_tmp("loopgrade-XXXXXX", error);
    if (!folder) {
        return NULL;
    }
    interrupts_hold();
    g_autofree char *path = g_build_filename(folder, "answers.txt", NULL);
    Grade *grade = g_file_set_contents(path, text, (gssize)length, error)
                       ? grade_submission(path, name, exercise, rubric, error)
                       : NULL;
    remove_tree(folder);
    interrupts_release();
    return grade;
}

Grade *grade_prediction_at(const char *path, const Exercise *exercise, const Rubric *rubric,
                           GError **error) {
    if (g_str_equal(path, "-")) {
        return grade_stream(stdin, "standard input", exercise, rubric, error);
    }
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR)) {
        return grade_submission(path, path, exercise, rubric, error);
    }
    FILE *stream = fopen(path, "r"); // such as a shell's <(...)
    if (!stream) {
        problem(error, "cannot read the prediction %s: %s. Name a file, or - to type it in.", path,
                g_strerror(errno));
        return NULL;
    }
    Grade *grade = grade_stream(stream, path, exercise, rubric, error);
    fclose(stream);
    return grade;
}
