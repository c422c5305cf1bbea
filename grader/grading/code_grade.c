#include "grading/code_grade.h"

#include "base/phrases.h"
#include "base/translate.h"
#include "grading/feedback/failure.h"

#include <string.h>

static void add_paragraph(GString *text, const char *paragraph) {
    g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", paragraph);
}

/* Review */

/* A refusal goes on to tell the author of an exercise what to do. */
static const char *first_sentence(Phrases *pool, const char *refusal) {
    const char *end = strstr(refusal, ". ");
    return end ? phrase(pool, "%.*s", (int)(end - refusal), refusal) : refusal;
}

static const char *describe_obstacle(Phrases *pool, const ScenarioResult *result,
                                     FeedbackLevel level) {
    const char *path = result->scenario->path;
    if (path_is_hidden(path) && level < FEEDBACK_FULL) {
        return _("loopgrade cannot judge this code on a hidden scenario.");
    }
    if (!result->obstacle) {
        return phrase(pool,
                      _("loopgrade cannot judge this code on `%s`: it has too many schedules to "
                        "try, and none of those tried fails."),
                      path);
    }
    return phrase(pool, _("loopgrade cannot judge this code on `%1$s`: %2$s."), path,
                  first_sentence(pool, result->obstacle));
}

static char *review_reason(const Trial *trial, FeedbackLevel level) {
    g_autoptr(Phrases) pool = phrases_new();
    const ScenarioResult *result = trial->results;
    while (result->end != SCENARIO_UNDECIDED) {
        result++;
    }
    return g_strconcat(describe_obstacle(pool, result, level), " ",
                       _("That does not make it wrong: a person has to look at it."), NULL);
}

/* Feedback */

static void tell_failures(GString *text, const Trial *trial, FeedbackLevel level) {
    g_autoptr(Phrases) pool = phrases_new();
    if (trial_count(trial, SCENARIO_UNDECIDED) == 0) { // or else the rest would seem to have failed
        add_paragraph(text,
                      phrase(pool,
                             translate_plural("It passes %1$u of %2$u scenario.",
                                              "It passes %1$u of %2$u scenarios.", trial->count),
                             trial_count(trial, SCENARIO_PASSED), trial->count));
    }
    guint untold = 0;
    for (const ScenarioResult *each = trial->results; each < trial->results + trial->count;
         each++) {
        if (each->failure && scenario_is_shown(each->scenario, level)) {
            g_autofree char *story = describe_failure(each, level == FEEDBACK_FULL);
            add_paragraph(text, story);
        } else {
            untold += each->failure != NULL;
        }
    }
    if (untold > 0) {
        add_paragraph(text, phrase(pool,
                                   translate_plural("%u hidden scenario fails.",
                                                    "%u hidden scenarios fail.", untold),
                                   untold));
    }
}

/* A syntax error is a matter of form, and so is told at every level. */
static char *write_code_feedback(const Trial *trial, const char *reason, FeedbackLevel level) {
    GString *text = g_string_new(reason);
    if (trial->syntax_error) {
        g_string_append_printf(text, _("There is a syntax error on line %1$d: %2$s."),
                               trial->syntax_line, trial->syntax_error);
    } else if (level >= FEEDBACK_HINT && trial_count(trial, SCENARIO_PASSED) < trial->count) {
        tell_failures(text, trial, level);
    }
    return g_string_free(text, false);
}

static FailingRun *choose_run(const CodeKey *code_key, const Settings *settings, const char *code,
                              const Trial *trial, FeedbackLevel level) {
    for (const ScenarioResult *each = trial->results; each < trial->results + trial->count;
         each++) {
        if (each->failure && each->failure->trace && scenario_is_shown(each->scenario, level)) {
            Key *key = key_new();
            key->source_name = g_strdup(code_key->starter_name);
            key->source = g_strdup(code);
            key->is_module = g_str_has_suffix(each->scenario->path, ".mjs");
            key->node_version = settings->node_version;
            key->lag_ms = settings->lag_ms;
            key->orders = g_ptr_array_new();
            g_ptr_array_add(key->orders, each->failure);
            FailingRun run = {key, each->scenario->path, failure_focus(each)};
            return g_memdup2(&run, sizeof run);
        }
    }
    return NULL;
}

void failing_run_free(FailingRun *run) {
    key_free(run->key);
    g_free(run);
}

static double share_of(const Settings *settings, const Trial *trial) {
    guint passed = trial_count(trial, SCENARIO_PASSED);
    return passed < trial->count && settings->partial_credit == 0 ? 0
                                                                  : (double)passed / trial->count;
}

Grade *grade_code(const CodeKey *key, const Settings *settings, const char *code,
                  const Trial *trial, FeedbackLevel level) {
    bool is_decided = trial_count(trial, SCENARIO_UNDECIDED) == 0;
    g_autofree char *reason = is_decided ? NULL : review_reason(trial, level);
    Grade *grade = is_decided ? grade_of_share(settings, share_of(settings, trial))
                              : grade_unreadable(settings, reason);
    if (settings->is_void) {
        return grade;
    }
    g_free(grade->feedback);
    grade->feedback = write_code_feedback(trial, reason, level);
    grade->gist = is_decided ? NULL : g_compute_checksum_for_string(G_CHECKSUM_SHA256, code, -1);
    grade->trial = trial;
    grade->failing_run = choose_run(key, settings, code, trial, level);
    return grade;
}
