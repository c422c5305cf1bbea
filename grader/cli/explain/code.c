/* `explain` for a code exercise: a solution's verdict, and the run on which it fails. */
#include "base/files.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "base/translate.h"
#include "cli/explain/view.h"
#include "grading/code_grade.h"
#include "runner/trials.h"

static char *read_code(const char *path, GError **error) {
    g_autofree char *code = NULL;
    gsize size = 0;
    if (has_extension(path, ".c")) {
        problem(error, "%s is not run: native code could forge its own result. Give JavaScript.",
                path);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        problem(error, "%s is a folder. Name the solution's file in it.", path);
    } else if (g_file_get_contents(g_str_equal(path, "-") ? "/dev/stdin" : path, &code, &size,
                                   error) &&
               (g_utf8_validate_len(code, size, NULL) ||
                problem(error, "%s is not UTF-8 text. Save it as UTF-8.", path))) {
        return g_steal_pointer(&code);
    }
    return NULL;
}

static void print_verdict(const Exercise *exercise, const Grade *grade, int most_frames) {
    const FailingRun *run = grade->failing_run;
    if (run) {
        g_autoptr(Walkthrough) walkthrough =
            walkthrough_new(run->key, run->key->orders->pdata[0], most_frames, run->focus);
        g_autofree char *scenario = terminal_text(run->scenario);
        explain_print_program(exercise, walkthrough);
        putchar('\n');
        printf(_("This is a run on which `%s` fails."), scenario);
        putchar('\n');
        explain_print_steps(walkthrough, NULL, most_frames == G_MAXINT);
    }
    explain_print_grade(grade);
}

bool explain_code(const Exercise *exercise, const char *path, int most_frames, bool no_cache,
                  GError **error) {
    CodeKeyJob made = {.exercise = exercise};
    bool ran = make_code_keys(&made, 1, no_cache, error);
    g_autoptr(CodeKey) key = made.key;
    g_autoptr(GError) fault = made.error;
    if (!ran || !key) {
        return ran && problem(error, "%s: %s", exercise->name, fault->message);
    }
    g_autofree char *code = path ? read_code(path, error) : code_key_starter(key);
    TrialJob job = {key, exercise->settings, code, NULL};
    ran = code && run_trials(&job, 1, (TrialOptions){EXPLAIN_ALL, no_cache}, error);
    g_autoptr(Trial) trial = job.trial;
    if (ran) {
        g_autoptr(Grade) grade = grade_code(key, exercise->settings, code, trial, FEEDBACK_FULL);
        print_verdict(exercise, grade, most_frames);
    }
    return ran;
}
