#include "cli/grade/quiz.h"

#include "base/problem.h"
#include "base/terminal.h"
#include "cli/key_findings.h"
#include "report/keys_file.h"
#include "runner/runner.h"

void quiz_flags_clear(QuizFlags *flags) {
    g_free(flags->only);
    g_free(flags->feedback);
    g_free(flags->visibility);
}

bool quiz_flags_read_level(const QuizFlags *flags, FeedbackLevel *level, GError **error) {
    static const char *const VISIBILITIES[] = {"visible", "after_due_date", "after_published",
                                               "hidden", NULL};
    if (flags->visibility && !g_strv_contains(VISIBILITIES, flags->visibility)) {
        return problem(error,
                       "--visibility takes visible, after_due_date, after_published or hidden, not "
                       "\"%s\".",
                       flags->visibility);
    }
    if (flags->feedback) {
        *level = feedback_level_from_name(flags->feedback);
    }
    return *level < FEEDBACK_LEVELS ||
           problem(error, "--feedback takes format, score, hint or full, not \"%s\".",
                   flags->feedback);
}

char *course_path(const char *course, const char *name) {
    return g_build_filename(g_str_equal(course, ".") ? "" : course, name, NULL);
}

static bool matches_a_question(const Quiz *quiz, const char *glob) {
    for (guint i = 0; i < quiz_count(quiz); i++) {
        if (exercise_is_selected(quiz_question(quiz, i)->name, glob)) {
            return true;
        }
    }
    return false;
}

/* A mistyped name would change every total. */
static bool check_selection(const Quiz *quiz, const char *only, GError **error) {
    g_auto(GStrv) globs = g_strsplit(only ? only : "", ",", -1);
    for (char **glob = globs; *glob; glob++) {
        if (*g_strstrip(*glob) && !matches_a_question(quiz, *glob)) {
            return problem(error,
                           "--only: \"%s\" matches no exercise. Give whole names, or patterns such "
                           "as '*timer*', with commas between them.",
                           *glob);
        }
    }
    return quiz_count(quiz) > 0 || problem(error, "--only names no exercise.");
}

static void warn_of_fragile_keys(const Quiz *quiz) {
    for (guint i = 0; i < quiz_count(quiz); i++) {
        const Question *question = quiz_question(quiz, i);
        g_autofree char *warning = question->key && !question->settings->is_void
                                       ? fragile_key_warning(question->key)
                                       : NULL;
        if (warning) {
            terminal_message("warning", "%s: %s", question->name, warning);
        }
    }
}

static void take_key(Question *question, KeyJob *job) {
    g_autofree char *incomplete = job->key ? incomplete_key_problem(job->key) : NULL;
    if (incomplete) {
        problem(&job->error, "%s", incomplete);
        key_free(job->key);
    } else if (job->key) {
        question_set_key(question, job->key, &job->error);
    }
    job->key = NULL;
}

static void leave_ungraded(Question *question, const char *message, const char *course,
                           bool shows_orders) {
    // The report is to be the same wherever the course lies.
    g_autofree char *folder = course_path(course, "exercises/");
    g_autoptr(GString) portable = g_string_new(message);
    g_string_replace(portable, folder, "exercises/", 0);
    question_set_problem(question, portable->str);
    if (question->problem) {
        terminal_message("error", "%s: %s", question->name,
                         shows_orders ? message : question->problem);
    }
}

static Settings *copy_settings(const Settings *settings) {
    g_autoptr(cJSON) json = settings_to_json(settings);
    return settings_from_json(json, "exercise.json", NULL);
}

Quiz *quiz_from_course(const char *course, const QuizFlags *flags, bool shows_orders,
                       GError **error) {
    g_autoptr(GPtrArray) exercises = course_open(course, error);
    if (!exercises) {
        return NULL;
    }
    g_autoptr(Quiz) quiz = quiz_new();
    g_autofree KeyJob *jobs = g_new0(KeyJob, exercises->len);
    for (guint i = 0; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        if (exercise_is_selected(exercise->name, flags->only)) {
            jobs[quiz_count(quiz)].exercise = exercise;
            quiz_add(quiz, exercise->name, copy_settings(exercise->settings));
        } else {
            quiz_leave_out(quiz, exercise->name, copy_settings(exercise->settings));
        }
    }
    if (!check_selection(quiz, flags->only, error)) {
        return NULL;
    }
    make_keys(jobs, quiz_count(quiz), (KeyOptions){.teaching = true, .no_cache = flags->no_cache});
    for (guint i = 0; i < quiz_count(quiz); i++) {
        take_key(quiz->questions->pdata[i], &jobs[i]);
        if (jobs[i].error) {
            leave_ungraded(quiz->questions->pdata[i], jobs[i].error->message, course, shows_orders);
            g_error_free(jobs[i].error);
        }
    }
    warn_of_fragile_keys(quiz);
    return g_steal_pointer(&quiz);
}

Quiz *quiz_from_keys_file(const char *path, const QuizFlags *flags, GError **error) {
    g_autoptr(Quiz) quiz = keys_file_read(path, flags->only, error);
    if (!quiz || !check_selection(quiz, flags->only, error)) {
        return NULL;
    }
    warn_of_fragile_keys(quiz);
    return g_steal_pointer(&quiz);
}
