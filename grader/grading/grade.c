#include "grading/grade.h"

#include "base/translate.h"
#include "grading/code_grade.h"
#include "grading/feedback/beliefs.h"
#include "grading/feedback/departure.h"
#include "grading/feedback/feedback.h"
#include "grading/legal.h"
#include "grading/which.h"
#include "key/lines.h"
#include "key/names.h"

#include <math.h>
#include <stdio.h>

static const char *const VERDICT_NAMES[VERDICTS] = {
    N_("correct"), N_("partial"), N_("wrong"), N_("missing"), N_("unreadable"), N_("ungraded")};
static const char *const LEVEL_NAMES[FEEDBACK_LEVELS] = {"format", "score", "hint", "full"};

const char *verdict_name(Verdict verdict) {
    return VERDICT_NAMES[verdict];
}

const char *feedback_level_name(FeedbackLevel level) {
    return LEVEL_NAMES[level];
}

FeedbackLevel feedback_level_from_name(const char *name) {
    return name_index(LEVEL_NAMES, FEEDBACK_LEVELS, name);
}

double round_score(double score) {
    // 0.145 is stored as 0.14499…, and is a half all the same.
    const double slack = 1 + 1e-12;
    return floor(score * 100 * slack + 0.5) / 100;
}

ScoreText score_text(double score) {
    ScoreText result;
    long long hundredths = llround(fabs(score) * 100);
    int length =
        snprintf(result.text, sizeof result.text, "%s%lld.%02lld",
                 score < 0 && hundredths > 0 ? "-" : "", hundredths / 100, hundredths % 100);
    int unneeded = hundredths % 100 == 0 ? 3 : hundredths % 10 == 0;
    result.text[length - unneeded] = '\0';
    return result;
}

/* Takes over the fields of `reading`. */
static Grade *grade_new(const Settings *settings, Verdict verdict, double share, Reading reading) {
    if (settings->is_void) {
        verdict = VERDICT_CORRECT;
        share = 1;
        g_clear_pointer(&reading.reason, g_free);
    }
    Grade *grade = g_new(Grade, 1);
    *grade = (Grade){
        .verdict = verdict,
        .share = share,
        .score = round_score(share * settings->points),
        .max_score = verdict == VERDICT_UNGRADED ? 0 : round_score(settings->points),
        .read_as = reading.orders,
        .notes = reading.notes,
        .reason = reading.reason,
        .misconceptions = g_ptr_array_new(),
    };
    return grade;
}

static Grade *grade_without_orders(const Settings *settings, Verdict verdict, const char *reason) {
    Reading reading = {
        .orders = lines_array_new(), .notes = g_new0(char *, 1), .reason = g_strdup(reason)};
    Grade *grade = grade_new(settings, verdict, 0, reading);
    grade->feedback = g_strdup(settings->is_void ? FEEDBACK_VOID
                               : reason          ? reason
                                                 : _("No answer was handed in."));
    return grade;
}

static Verdict verdict_of_share(double share) {
    return share == 1 ? VERDICT_CORRECT : share > 0 ? VERDICT_PARTIAL : VERDICT_WRONG;
}

Grade *grade_of_share(const Settings *settings, double share) {
    Reading nothing = {.orders = lines_array_new(), .notes = g_new0(char *, 1)};
    Grade *grade = grade_new(settings, verdict_of_share(share), share, nothing);
    grade->feedback = g_strdup(settings->is_void ? FEEDBACK_VOID : "");
    return grade;
}

Grade *grade_missing(const Settings *settings) {
    return grade_without_orders(settings, VERDICT_MISSING, NULL);
}

Grade *grade_unreadable(const Settings *settings, const char *reason) {
    return grade_without_orders(settings, VERDICT_UNREADABLE, reason);
}

Grade *grade_ungraded(const Settings *settings, const char *reason) {
    return grade_without_orders(settings, VERDICT_UNGRADED, reason);
}

static Comparison compare(const Rubric *rubric, const Attempt *attempt) {
    const Legal *nearest = attempt->nearest;
    Comparison comparison = {g_strdupv(nearest->lines), nearest->key_order, -1, -1};
    if (!attempt->is_legal) {
        comparison.first_wrong = (int)departure_index(rubric, attempt->lines);
        comparison.first_differs = (int)lines_shared_start(attempt->lines, nearest->lines);
    }
    return comparison;
}

static void show_legal_orders(Grade *grade, const Rubric *rubric, const Score *score) {
    grade->comparisons = g_new(Comparison, score->count);
    for (guint i = 0; i < score->count; i++) {
        grade->comparisons[i] = compare(rubric, &score->attempts[i]);
    }
    grade->discussed = score->worst;
    grade->missed = lines_array_new();
    if (score->missed->len > 0) {
        grade->first_missed = ((const Legal *)score->missed->pdata[0])->key_order;
    }
    for (guint i = 0; i < MIN(score->missed->len, MAX_MISSED_ORDERS); i++) {
        const Legal *missed = score->missed->pdata[i];
        g_ptr_array_add(grade->missed, g_strdupv(missed->lines));
    }
}

/* Takes over the orders and notes of `read`. */
static Grade *grade_orders(const Rubric *rubric, Reading *read, FeedbackLevel level) {
    const Settings *settings = rubric->settings;
    Reading reading = {.orders = g_steal_pointer(&read->orders),
                       .notes = g_steal_pointer(&read->notes)};
    rubric_restore_blank_lines(rubric, reading.orders);
    g_autoptr(Score) score = score_new(rubric, reading.orders);
    Grade *grade = grade_new(settings, verdict_of_share(score->share), score->share, reading);
    if (level >= FEEDBACK_HINT && !settings->is_void) {
        find_misconceptions(rubric, score, grade->misconceptions);
    }
    if (level == FEEDBACK_FULL) {
        show_legal_orders(grade, rubric, score);
    }
    grade->feedback = write_feedback(rubric, score, grade->misconceptions, level);
    return grade;
}

Grade *grade_signed_answer(const Rubric *rubric, const char *const *names, const char *text,
                           size_t length, FeedbackLevel level) {
    g_auto(Reading) reading = rubric->choices ? which_read(rubric, names, text, length)
                                              : answer_read(&rubric->printout, names, text, length);
    bool has_orders = reading.orders->len > 0;
    g_autoptr(Grade) read = has_orders ? grade_orders(rubric, &reading, level) : NULL;
    if (!reading.reason || (reading.stands_if_right && read && read->share == 1)) {
        return read ? g_steal_pointer(&read) : grade_missing(rubric->settings);
    }
    Grade *grade = grade_unreadable(rubric->settings, reading.reason);
    if (grade->verdict == VERDICT_UNREADABLE) {
        grade->suggestion = g_steal_pointer(&read);
        grade->gist = g_steal_pointer(&reading.gist);
    }
    return grade;
}

Grade *grade_answer(const Rubric *rubric, const char *text, size_t length, FeedbackLevel level) {
    return grade_signed_answer(rubric, NULL, text, length, level);
}

void grade_free(Grade *grade) {
    if (grade) {
        grade_free(grade->suggestion);
        g_free(grade->gist);
        g_clear_pointer(&grade->failing_run, failing_run_free);
        for (guint i = 0; grade->comparisons && i < grade->read_as->len; i++) {
            g_strfreev(grade->comparisons[i].nearest);
        }
        g_free(grade->comparisons);
        g_clear_pointer(&grade->missed, g_ptr_array_unref);
        g_ptr_array_unref(grade->misconceptions);
        g_ptr_array_unref(grade->read_as);
        g_strfreev(grade->notes);
        g_free(grade->reason);
        g_free(grade->feedback);
        g_free(grade);
    }
}
