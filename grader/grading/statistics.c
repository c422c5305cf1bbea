#include "grading/statistics.h"

#include "base/layout.h"
#include "course/exercise.h"
#include "grading/mistakes.h"
#include "grading/standing.h"
#include "key/lines.h"

typedef struct {
    double score_sum;
    MistakeTally *mistakes;
} QuestionTally;

struct Tallies {
    const Quiz *quiz;
    QuestionTally *questions;
    GArray *scores;     // of double: one for each student with a mark
    GStringChunk *text; // of the Reviews
};

static void review_clear(void *data) {
    Review *review = data;
    g_clear_pointer(&review->suggested, g_ptr_array_unref);
}

Statistics *statistics_new(const Quiz *quiz) {
    struct Tallies *tallies = g_new(struct Tallies, 1);
    tallies->quiz = quiz;
    tallies->questions = g_new0(QuestionTally, quiz_count(quiz));
    for (guint i = 0; i < quiz_count(quiz); i++) {
        tallies->questions[i].mistakes = mistake_tally_new();
    }
    tallies->scores = g_array_new(FALSE, FALSE, sizeof(double));
    tallies->text = g_string_chunk_new(1 << 12);

    Statistics *statistics = g_new0(Statistics, 1);
    statistics->max_score = quiz_max_score(quiz);
    statistics->questions = g_new0(QuestionStatistics, quiz_count(quiz));
    statistics->misconceptions = g_array_new(FALSE, FALSE, sizeof(MisconceptionCount));
    statistics->review = g_array_new(FALSE, FALSE, sizeof(Review));
    g_array_set_clear_func(statistics->review, review_clear);
    statistics->analysis = item_analysis_new(quiz);
    statistics->copying = copying_new(quiz);
    statistics->tallies = tallies;
    return statistics;
}

void statistics_free(Statistics *statistics) {
    struct Tallies *tallies = statistics->tallies;
    for (guint i = 0; i < quiz_count(tallies->quiz); i++) {
        g_clear_pointer(&statistics->questions[i].mistakes, g_ptr_array_unref);
        mistake_tally_free(tallies->questions[i].mistakes);
    }
    g_free(tallies->questions);
    g_array_unref(tallies->scores);
    g_string_chunk_free(tallies->text);
    g_free(tallies);
    item_analysis_free(statistics->analysis);
    copying_free(statistics->copying);
    g_free(statistics->questions);
    g_array_unref(statistics->misconceptions);
    g_array_unref(statistics->review);
    g_free(statistics);
}

/* An answer that could not be loaded is a group of its own. The caller frees it. */
static char *group_of(const Identity *who, const Answer *answer) {
    const char *gist = answer->grade->gist;
    g_autofree char *label = exercise_label(answer->question->name, answer->question->variant);
    g_autofree char *identity = g_strjoin("\n", label, gist ? "" : who->id, gist, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    return g_strndup(digest, 16);
}

static void add_review(Statistics *statistics, const Identity *who, const Answer *answer) {
    GStringChunk *chunk = statistics->tallies->text;
    const Response *response = answer->response;
    g_autofree char *whole = g_strndup(response->text ? response->text : "", response->length);
    g_autofree char *start = shortened(g_strchomp(whole), REVIEW_TEXT_CHARACTERS);
    g_autofree char *group = group_of(who, answer);
    const Grade *suggestion = answer->suggestion;
    Review review = {
        .who = who,
        .question = answer->question,
        .source = g_string_chunk_insert(chunk, response->source),
        .reason = g_string_chunk_insert_const(chunk, answer->grade->reason),
        .text = g_string_chunk_insert_const(chunk, start),
        .group = g_string_chunk_insert_const(chunk, group),
        .suggested = suggestion ? g_ptr_array_ref(suggestion->read_as) : NULL,
        .suggested_score = suggestion ? suggestion->score : 0,
        .suggests_full = suggestion && suggestion->verdict == VERDICT_CORRECT,
    };
    g_array_append_val(statistics->review, review);
}

static void add_belief(GArray *counts, const Belief *belief) {
    for (guint i = 0; i < counts->len; i++) {
        MisconceptionCount *count = &g_array_index(counts, MisconceptionCount, i);
        if (g_str_equal(count->what_if->id, belief->what_if->id)) {
            count->students++;
            count->answers += belief->answers;
            return;
        }
    }
    g_array_append_vals(counts, &(MisconceptionCount){belief->what_if, 1, belief->answers}, 1);
}

/* In whole hundredths, so that exactly 70% is not a hair under. */
static int score_band(const Student *student) {
    gint64 score = (gint64)(student->score * 100 + 0.5);
    gint64 max_score = (gint64)(student->max_score * 100 + 0.5);
    return max_score > 0 ? (int)MIN(SCORE_BANDS * score / max_score, SCORE_BANDS - 1) : 0;
}

void statistics_add(Statistics *statistics, const Student *student) {
    item_analysis_add(statistics->analysis, student);
    copying_add(statistics->copying, student);
    statistics->students++;
    statistics->absent += student->who->absent;
    statistics->late += student->who->late;
    statistics->under_minimum += student->under_minimum;
    if (student_standing(student) == STANDING_MARKED) {
        statistics->marked++;
        statistics->bands[score_band(student)]++;
        g_array_append_vals(statistics->tallies->scores, &student->score, 1);
    }

    for (guint i = 0; i < student->answer_count; i++) {
        const Answer *answer = &student->answers[i];
        QuestionTally *tally = &statistics->tallies->questions[i];
        statistics->questions[i].verdicts[answer->verdict]++;
        statistics->withheld += answer->is_withheld;
        statistics->overrides += answer->override != NULL;
        statistics->accepted += answer->grade->is_accepted && !answer->override;
        statistics->questions[i].marked += answer->verdict <= VERDICT_WRONG;
        tally->score_sum += answer->score;
        if (answer->verdict == VERDICT_UNREADABLE) {
            add_review(statistics, student->who, answer);
        } else if (!answer->override && !answer->grade->trial &&
                   (answer->verdict == VERDICT_PARTIAL || answer->verdict == VERDICT_WRONG)) {
            mistake_tally_add(tally->mistakes, answer->question, answer->grade);
        }
    }
    for (guint i = 0; i < student->beliefs->len; i++) {
        add_belief(statistics->misconceptions, &g_array_index(student->beliefs, Belief, i));
    }
}

static int compare_scores(const void *left, const void *right) {
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

static int compare_misconceptions(const void *left_data, const void *right_data) {
    const MisconceptionCount *left = left_data;
    const MisconceptionCount *right = right_data;
    if (left->students != right->students) {
        return right->students - left->students;
    }
    return left->answers != right->answers ? right->answers - left->answers
                                           : strcmp(left->what_if->id, right->what_if->id);
}

static void summarise_scores(Statistics *statistics, GArray *all) {
    g_array_sort(all, compare_scores);
    const double *scores = &g_array_index(all, double, 0);
    double sum = 0;
    for (guint i = 0; i < all->len; i++) {
        sum += scores[i];
    }
    statistics->mean = round_score(sum / all->len);
    statistics->median = round_score((scores[(all->len - 1) / 2] + scores[all->len / 2]) / 2);
    statistics->lowest = scores[0];
    statistics->highest = scores[all->len - 1];
}

void statistics_finish(Statistics *statistics) {
    const struct Tallies *tallies = statistics->tallies;
    if (statistics->marked > 0) {
        summarise_scores(statistics, tallies->scores);
    }
    for (guint i = 0; i < quiz_count(tallies->quiz); i++) {
        QuestionStatistics *question = &statistics->questions[i];
        double mean = tallies->questions[i].score_sum / MAX(question->marked, 1);
        double points = question_max_score(quiz_question(tallies->quiz, i));
        question->share = points > 0 ? MIN(mean / points, 1) : 0;
        question->mistakes = mistake_tally_commonest(tallies->questions[i].mistakes);
    }
    g_array_sort(statistics->misconceptions, compare_misconceptions);
    item_analysis_finish(statistics->analysis);
    copying_finish(statistics->copying);
}

bool statistics_is_unanswered(const Statistics *statistics, guint question) {
    return statistics->students > 0 &&
           statistics->questions[question].verdicts[VERDICT_MISSING] == statistics->students &&
           question_max_score(quiz_question(statistics->tallies->quiz, question)) > 0;
}

static int compare_groups(const void *left_data, const void *right_data) {
    const GPtrArray *left = *(GPtrArray *const *)left_data;
    const GPtrArray *right = *(GPtrArray *const *)right_data;
    int later = ((const Review *)left->pdata[0])->question->number -
                ((const Review *)right->pdata[0])->question->number;
    return later != 0 ? later : (int)right->len - (int)left->len;
}

GPtrArray *statistics_review_groups(const Statistics *statistics) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < statistics->review->len; i++) {
        Review *review = &g_array_index(statistics->review, Review, i);
        GPtrArray *group = g_hash_table_lookup(by_name, review->group);
        if (!group) {
            group = g_ptr_array_new();
            g_hash_table_insert(by_name, (char *)review->group, group);
            g_ptr_array_add(groups, group);
        }
        g_ptr_array_add(group, review);
    }
    g_ptr_array_sort(groups, compare_groups); // stable
    return groups;
}
