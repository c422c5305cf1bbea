#include "cli/grade/code.h"

#include "grading/own_variant.h"
#include "runner/trials.h"

bool make_keys_for_code(KeyJob *jobs, Question *const *questions, size_t count, bool no_cache,
                        GError **error) {
    g_autoptr(GArray) code_jobs = g_array_new(false, false, sizeof(CodeKeyJob));
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].exercise->settings->ask == ASK_CODE) {
            g_array_append_vals(code_jobs, &(CodeKeyJob){.exercise = jobs[i].exercise}, 1);
        }
    }
    CodeKeyJob *made = (CodeKeyJob *)code_jobs->data;
    bool ran = make_code_keys(made, code_jobs->len, no_cache, error);
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].exercise->settings->ask == ASK_CODE) {
            g_clear_error(&jobs[i].error);
            jobs[i].error = made->error;
            question_set_code(questions[i], made++->key);
        }
    }
    return ran;
}

typedef struct {
    GArray *jobs;      // of TrialJob
    GPtrArray *tables; // for each, the trials of its question, which own its code
} Plan;

static void plan_trial(Plan *plan, const Question *question, const Response *response) {
    if (!question || !question->code || question->settings->is_void || !response->text) {
        return;
    }
    g_autofree char *code = g_strndup(response->text, response->length);
    if (!g_hash_table_contains(question->trials, code)) {
        TrialJob job = {question->code, question->settings, code, NULL};
        g_array_append_val(plan->jobs, job);
        g_ptr_array_add(plan->tables, question->trials);
        g_hash_table_insert(question->trials, g_steal_pointer(&code), NULL);
    }
}

static void plan_student(Plan *plan, const Quiz *quiz, const Submission *submission) {
    g_autoptr(GPtrArray) hands = hands_of(quiz, submission);
    for (guint i = 0; i < quiz_count(quiz); i++) {
        const Question *exercise = quiz_question(quiz, i);
        g_autofree char *doubt = NULL;
        plan_trial(plan, own_variant(quiz, exercise, submission, hands, &doubt),
                   &submission->responses[exercise->number]);
    }
}

bool try_code(const Quiz *quiz, Intake *intake, FeedbackLevel level, bool no_cache,
              GError **error) {
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(TrialJob));
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    for (const Submission *each; (each = intake_next(intake));) {
        plan_student(&(Plan){jobs, tables}, quiz, each);
    }
    TrialOptions options = {level == FEEDBACK_FULL   ? EXPLAIN_ALL
                            : level == FEEDBACK_HINT ? EXPLAIN_OPEN
                                                     : EXPLAIN_NONE,
                            no_cache};
    bool ran = run_trials((TrialJob *)jobs->data, jobs->len, options, error);
    for (guint i = 0; i < jobs->len; i++) {
        const TrialJob *job = &g_array_index(jobs, TrialJob, i);
        g_hash_table_insert(tables->pdata[i], g_strdup(job->code), job->trial);
    }
    return ran;
}
