#include "cli/grade/quiz.h"

#include "base/problem.h"
#include "base/terminal.h"
#include "cli/grade/code.h"
#include "cli/key_findings.h"
#include "cli/ledger.h"
#include "report/keys_file.h"
#include "runner/runner.h"

void quiz_flags_clear(QuizFlags *flags) {
    g_free(flags->only);
    g_free(flags->assigned);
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

static bool may_speak_of(const Question *question, QuizNeeds needs) {
    return !question->variant || needs.purpose != FOR_ONE_STUDENT;
}

static void tell(const char *kind, const Question *question, const char *message) {
    g_autofree char *label = exercise_label(question->name, question->variant);
    terminal_message(kind, "%s: %s", label, message);
}

static void warn_of_shaky_questions(const Quiz *quiz, QuizNeeds needs) {
    g_autoptr(GPtrArray) asked = quiz_all_asked(quiz);
    for (guint i = 0; i < asked->len; i++) {
        const Question *question = asked->pdata[i];
        g_autofree char *warning = question->key && !question->settings->is_void
                                       ? fragile_key_warning(question->key)
                                       : NULL;
        if (warning && may_speak_of(question, needs)) {
            tell("warning", question, warning);
        }
        if (needs.purpose == FOR_A_CLASS && question->rubric && rubric_choices(question->rubric) &&
            !question->settings->choices) {
            tell("warning", question,
                 "It has no " CHOICES_FILE ", so its choices were picked afresh. If it was handed "
                 "out, put back the file that `handout` wrote, and grade again.");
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

/* A quiz while it is being made from a course. */
typedef struct {
    const char *course;
    QuizNeeds needs;
    Digests *digests;
    GHashTable *published; // the labels of the variants that an LMS must not draw; else NULL
    GPtrArray *variants;   // of Exercise: those that were opened
    GArray *jobs;          // of KeyJob
    GPtrArray *questions;  // the one that each job is for
} Making;

static void leave_ungraded(const Making *making, Question *question, const char *message) {
    // The report is to be the same wherever the course lies.
    g_autofree char *folder = course_path(making->course, "exercises/");
    g_autoptr(GString) portable = g_string_new(message);
    g_string_replace(portable, folder, "exercises/", 0);
    question_set_problem(question, portable->str);
    if (question->problem && may_speak_of(question, making->needs)) {
        tell("error", question, making->needs.shows_orders ? message : question->problem);
    }
}

static void order_key(Making *making, Question *question, const Exercise *exercise) {
    g_array_append_vals(making->jobs, &(KeyJob){.exercise = exercise}, 1);
    g_ptr_array_add(making->questions, question);
}

static bool is_published(const Making *making, const Exercise *exercise, const char *variant) {
    g_autofree char *label = making->published ? exercise_label(exercise->name, variant) : NULL;
    return label && g_hash_table_contains(making->published, label);
}

static bool are_all_published(const Making *making, const Exercise *exercise) {
    char *const *name = exercise->variants;
    while (name && *name && is_published(making, exercise, *name)) {
        name++;
    }
    return name && !*name;
}

static void add_variants(Making *making, Quiz *quiz, Question *question, const Exercise *exercise) {
    char *const *names = exercise->variants;
    g_autofree guint *students =
        deal_count_variants(quiz->deals[TO_STUDENTS], question->number, names);
    g_autofree guint *papers = deal_count_variants(quiz->deals[TO_PAPERS], question->number, names);
    question_expect_variants(question);
    for (guint i = 0; names[i]; i++) {
        bool is_dealt = students[i] + papers[i] > 0;
        if ((!is_dealt && making->needs.purpose < FOR_KEYS_FILE) ||
            is_published(making, exercise, names[i])) {
            continue;
        }
        Exercise *opened = exercise_open_variant(exercise, names[i]);
        g_ptr_array_add(making->variants, opened);
        Question *variant =
            question_add_variant(question, names[i], settings_share(opened->settings));
        if (is_dealt && variant_has_changed(making->digests, opened)) {
            leave_ungraded(making, variant, CHANGED_SINCE_HANDOUT);
        } else {
            order_key(making, variant, opened);
        }
    }
}

static bool add_keys(Quiz *quiz, const GPtrArray *exercises, Making making, bool no_cache,
                     GError **error) {
    g_autoptr(Digests) digests = making.digests = digests_read(making.course, error);
    if (!digests) {
        return false;
    }
    g_autoptr(GPtrArray) variants G_GNUC_UNUSED = making.variants =
        g_ptr_array_new_with_free_func((GDestroyNotify)exercise_free);
    g_autoptr(GArray) jobs = making.jobs = g_array_new(FALSE, FALSE, sizeof(KeyJob));
    g_autoptr(GPtrArray) questions = making.questions = g_ptr_array_new();
    for (guint i = 0; i < quiz_count(quiz); i++) {
        Question *question = quiz->questions->pdata[i];
        const Exercise *exercise = exercises->pdata[question->number];
        if (are_all_published(&making, exercise)) {
            leave_ungraded(&making, question,
                           "every variant is on a practice page, with its answers. Add others with "
                           "`loopgrade vary`.");
        } else if (exercise->variants && !exercise->problem) {
            add_variants(&making, quiz, question, exercise);
        } else {
            order_key(&making, question, exercise);
        }
    }
    make_keys((KeyJob *)jobs->data, jobs->len,
              (KeyOptions){.teaching = true, .no_cache = no_cache});
    bool ran = make_keys_for_code((KeyJob *)jobs->data, (Question **)questions->pdata, jobs->len,
                                  no_cache, error);
    for (guint i = 0; i < jobs->len; i++) {
        KeyJob *job = &g_array_index(jobs, KeyJob, i);
        take_key(questions->pdata[i], job);
        if (job->error) {
            leave_ungraded(&making, questions->pdata[i], job->error->message);
            g_error_free(job->error);
        }
    }
    return ran;
}

static bool read_deals(Quiz *quiz, const char *course, const QuizFlags *flags, QuizNeeds needs,
                       GError **error) {
    Deal *students = quiz->deals[TO_STUDENTS];
    return needs.purpose == FOR_AN_LMS ||
           ((flags->assigned ? deal_read(students, flags->assigned, needs.encoding, error)
                             : deal_read_in_course(students, course, needs.encoding, error)) &&
            deal_read_in_course(quiz->deals[TO_PAPERS], course, needs.encoding, error));
}

static Quiz *finish(Quiz *quiz, QuizNeeds needs) {
    quiz_note_given_files(quiz);
    catalogue_set_has_papers(quiz->catalogue, quiz->deals[TO_PAPERS]->hands->len > 0);
    warn_of_shaky_questions(quiz, needs);
    return quiz;
}

Quiz *quiz_from_course(const char *course, const QuizFlags *flags, QuizNeeds needs,
                       GError **error) {
    g_autoptr(GPtrArray) exercises = course_open(course, error);
    if (!exercises) {
        return NULL;
    }
    g_autoptr(Quiz) quiz = quiz_new();
    for (guint i = 0; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        if (exercise_is_selected(exercise->name, flags->only)) {
            quiz_add(quiz, exercise->name, settings_share(exercise->settings));
        } else {
            quiz_leave_out(quiz, exercise->name, settings_share(exercise->settings));
        }
    }
    g_autoptr(GHashTable) published = NULL;
    if (needs.purpose == FOR_AN_LMS && !(published = published_read(course, error))) {
        return NULL;
    }
    Making making = {.course = course, .needs = needs, .published = published};
    bool is_made = check_selection(quiz, flags->only, error) &&
                   read_deals(quiz, course, flags, needs, error) &&
                   add_keys(quiz, exercises, making, flags->no_cache, error);
    return is_made ? finish(g_steal_pointer(&quiz), needs) : NULL;
}

static bool replace_deal(Quiz *quiz, const char *path, const char *encoding, GError **error) {
    deal_free(quiz->deals[TO_STUDENTS]);
    Deal *deal = quiz->deals[TO_STUDENTS] = deal_new(TO_STUDENTS, quiz->catalogue);
    if (!deal_read(deal, path, encoding, error)) {
        return false;
    }
    for (guint i = 0; i < quiz_count(quiz); i++) {
        const Question *exercise = quiz_question(quiz, i);
        guint count = exercise->variants ? exercise->variants->len : 0;
        g_autofree char **names = g_new0(char *, count + 1);
        for (guint j = 0; j < count; j++) {
            names[j] = ((const Question *)exercise->variants->pdata[j])->variant;
        }
        g_free(deal_count_variants(deal, exercise->number, names)); // to respell them
    }
    return true;
}

/* The working folder may be a student's repository, so an assigned.csv in it counts for nothing. */
Quiz *quiz_from_keys_file(const char *path, const QuizFlags *flags, QuizNeeds needs,
                          GError **error) {
    g_autoptr(Quiz) quiz = keys_file_read(path, flags->only, error);
    bool is_read = quiz && check_selection(quiz, flags->only, error) &&
                   (!flags->assigned || replace_deal(quiz, flags->assigned, needs.encoding, error));
    return is_read ? finish(g_steal_pointer(&quiz), needs) : NULL;
}
