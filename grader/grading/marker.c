#include "grading/marker.h"

#include "base/problem.h"
#include "grading/own_variant.h"

struct Marker {
    Marking marking;
    GHashTable *applied; // a set of Override
    GradeMemo *memo;
    Answer *answers;
    GArray *beliefs;
    Student student;
};

Marker *marker_new(Marking marking) {
    Marker *marker = g_new0(Marker, 1);
    marker->marking = marking;
    marker->applied = g_hash_table_new(NULL, NULL);
    marker->memo = grade_memo_new(marking.level, marking.acceptance);
    marker->answers = g_new(Answer, quiz_count(marking.quiz));
    marker->beliefs = g_array_new(FALSE, FALSE, sizeof(Belief));
    return marker;
}

void marker_free(Marker *marker) {
    g_hash_table_unref(marker->applied);
    grade_memo_free(marker->memo);
    g_free(marker->answers);
    g_array_unref(marker->beliefs);
    g_free(marker);
}

static void apply_override(Answer *answer, const Override *override) {
    answer->override = override;
    answer->is_withheld = false;
    answer->suggestion = NULL;
    answer->score = round_score(override->score);
    answer->max_score = round_score(answer->question->settings->points); // key or no key
    answer->verdict = answer->score >= answer->max_score ? VERDICT_CORRECT
                      : answer->score > 0                ? VERDICT_PARTIAL
                                                         : VERDICT_WRONG;
}

static Answer mark_answer(Marker *marker, const Question *exercise, const Submission *submission,
                          const GPtrArray *hands) {
    const Response *response = &submission->responses[exercise->number];
    g_autofree char *doubt = NULL;
    const Question *own = own_variant(marker->marking.quiz, exercise, submission, hands, &doubt);
    const Question *question = own ? own : exercise;
    bool is_withheld = !own && response->text;
    Graded *graded = grade_memo_get(marker->memo, question, submission->who,
                                    is_withheld ? &(Response){.problem = doubt} : response);
    Answer answer = {
        .question = question,
        .response = response,
        .grade = graded->grade,
        .suggestion = graded->grade->suggestion,
        .verdict = graded->grade->verdict,
        .is_withheld = is_withheld && graded->grade->verdict == VERDICT_UNREADABLE,
        .score = graded->grade->score,
        .max_score = graded->grade->max_score,
        .json = &graded->json,
    };
    const Override *override =
        marker->marking.overrides
            ? overrides_find(marker->marking.overrides, submission->who, question->number)
            : NULL;
    if (override) {
        apply_override(&answer, override);
        g_hash_table_add(marker->applied, (Override *) override);
    }
    return answer;
}

static void hide_rightness(Answer *answer) {
    Verdict verdict = answer->grade->verdict;
    answer->verdict =
        verdict == VERDICT_PARTIAL || verdict == VERDICT_WRONG ? VERDICT_READABLE : verdict;
    answer->score = 0;
    answer->max_score = answer->grade->max_score;
    answer->override = NULL;
    answer->suggestion = NULL;
}

static void count_belief(GArray *beliefs, const WhatIf *what_if) {
    for (guint i = 0; i < beliefs->len; i++) {
        Belief *belief = &g_array_index(beliefs, Belief, i);
        if (g_str_equal(belief->what_if->id, what_if->id)) {
            belief->answers++;
            return;
        }
    }
    g_array_append_vals(beliefs, &(Belief){what_if, 1}, 1);
}

static int compare_beliefs(const void *left, const void *right) {
    return ((const Belief *)right)->answers - ((const Belief *)left)->answers;
}

static void gather_beliefs(GArray *beliefs, const Student *student) {
    g_array_set_size(beliefs, 0);
    for (guint i = 0; i < student->answer_count; i++) {
        const GPtrArray *misconceptions = student->answers[i].grade->misconceptions;
        for (guint j = 0; j < misconceptions->len; j++) {
            count_belief(beliefs, misconceptions->pdata[j]);
        }
    }
    g_array_sort(beliefs, compare_beliefs); // stable
}

static void add_up(Student *student) {
    double score = 0;
    double max_score = 0;
    for (guint i = 0; i < student->answer_count; i++) {
        score += student->answers[i].score;
        max_score += student->answers[i].max_score;
    }
    student->score = round_score(score);
    student->max_score = round_score(max_score);
}

static void count_verdicts(Student *student) {
    for (guint i = 0; i < student->answer_count; i++) {
        student->verdicts[student->answers[i].verdict]++;
        student->has_override |= student->answers[i].override != NULL;
    }
}

const Student *marker_mark(Marker *marker, const Submission *submission) {
    const double ROUNDING_SLACK = 1e-7;
    const Marking marking = marker->marking;
    Student *student = &marker->student;
    *student = (Student){
        .who = submission->who,
        .notes = submission->notes,
        .answers = marker->answers,
        .answer_count = quiz_count(marking.quiz),
        .beliefs = marker->beliefs,
    };
    grade_memo_trim(marker->memo);
    g_autoptr(GPtrArray) hands = hands_of(marking.quiz, submission);
    for (guint i = 0; i < student->answer_count; i++) {
        marker->answers[i] = mark_answer(marker, quiz_question(marking.quiz, i), submission, hands);
    }
    add_up(student);
    student->under_minimum =
        100 * student->score + ROUNDING_SLACK < marking.min_percent * student->max_score;
    if (marking.level == FEEDBACK_FORMAT) {
        for (guint i = 0; i < student->answer_count; i++) {
            hide_rightness(&marker->answers[i]);
        }
        add_up(student);
    }
    count_verdicts(student);
    gather_beliefs(marker->beliefs, student);
    return student;
}

GArray *marker_unmatched(const Marker *marker) {
    GArray *unmatched = g_array_new(FALSE, FALSE, sizeof(Override));
    if (!marker->marking.overrides) {
        return unmatched;
    }
    const GArray *all = overrides_all(marker->marking.overrides);
    for (guint i = 0; i < all->len; i++) {
        const Override *override = &g_array_index(all, Override, i);
        if (catalogue_wants(marker->marking.quiz->catalogue, override->exercise) &&
            !g_hash_table_contains(marker->applied, override)) {
            g_array_append_vals(unmatched, override, 1);
        }
    }
    return unmatched;
}

bool overrides_fit(const Overrides *overrides, const char *path, const Quiz *quiz, GError **error) {
    const GArray *all = overrides_all(overrides);
    for (guint i = 0; i < all->len; i++) {
        const Override *override = &g_array_index(all, Override, i);
        for (guint j = 0; j < quiz_count(quiz); j++) {
            const Question *question = quiz_question(quiz, j);
            double points = round_score(question->settings->points);
            if (question->number == override->exercise && round_score(override->score) > points) {
                return problem(error,
                               "%s, row %d: the score is above the %s that %s is worth. Give it in "
                               "points, not as a percentage.",
                               path, override->row, score_text(points).text, question->name);
            }
        }
    }
    return true;
}
