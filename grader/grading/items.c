#include "grading/items.h"

#include "grading/standing.h"

#include <math.h>
#include <string.h>

enum { FEWEST_STUDENTS = 3 };
static const double FALSE_ALARMS = 0.05; // at most, of quizzes whose variants are all alike

/* Running sums over the students, of scores in whole hundredths. They stay exact for any real
 * class, so that scores that are all equal have no spread at all. */
typedef struct {
    long double sum, squares, times_total;
} Sums;

struct ItemScores {
    const Quiz *quiz;
    Sums *items;
    Sums total;
    GHashTable *variants; // Question -> VariantFigures, whose difficulty is still a sum
};

ItemAnalysis *item_analysis_new(const Quiz *quiz) {
    ItemAnalysis *analysis = g_new0(ItemAnalysis, 1);
    analysis->items = g_new0(ItemFigures, quiz_count(quiz));
    for (guint i = 0; i < quiz_count(quiz); i++) {
        analysis->items[i].variants = g_array_new(false, false, sizeof(VariantFigures));
    }
    analysis->scores = g_new(struct ItemScores, 1);
    *analysis->scores = (struct ItemScores){
        .quiz = quiz,
        .items = g_new0(Sums, quiz_count(quiz)),
        .variants = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    return analysis;
}

void item_analysis_free(ItemAnalysis *analysis) {
    for (guint i = 0; i < quiz_count(analysis->scores->quiz); i++) {
        g_array_unref(analysis->items[i].variants);
    }
    g_hash_table_unref(analysis->scores->variants);
    g_free(analysis->scores->items);
    g_free(analysis->scores);
    g_free(analysis->items);
    g_free(analysis);
}

static bool takes_part(const Question *question) {
    return !question->settings->is_void && question_max_score(question) > 0;
}

static double hundredths(const Answer *answer) {
    return takes_part(answer->question) ? round(100 * answer->score) : 0;
}

static void add_score(Sums *sums, long double score, long double total) {
    sums->sum += score;
    sums->squares += score * score;
    sums->times_total += score * total;
}

static void add_to_variant(GHashTable *variants, const Answer *answer) {
    VariantFigures *figures = g_hash_table_lookup(variants, answer->question);
    if (!figures) {
        figures = g_new0(VariantFigures, 1);
        figures->question = answer->question;
        g_hash_table_insert(variants, (Question *)answer->question, figures);
    }
    figures->marked++;
    figures->correct += answer->verdict == VERDICT_CORRECT;
    figures->difficulty += answer->score / question_max_score(answer->question);
}

void item_analysis_add(ItemAnalysis *analysis, const Student *student) {
    struct ItemScores *scores = analysis->scores;
    double total = 0;
    for (guint i = 0; i < student->answer_count; i++) {
        const Answer *answer = &student->answers[i];
        total += hundredths(answer);
        if (answer->question->variant && answer->verdict <= VERDICT_WRONG &&
            takes_part(answer->question)) {
            add_to_variant(scores->variants, answer);
        }
    }
    if (student_standing(student) == STANDING_MARKED) {
        analysis->students++;
        add_score(&scores->total, total, total);
        for (guint i = 0; i < student->answer_count; i++) {
            add_score(&scores->items[i], hundredths(&student->answers[i]), total);
        }
    }
}

/* The variance, times the square of the number of students, which cancels in every figure. */
static long double spread(const Sums *sums, int students) {
    return students * sums->squares - sums->sum * sums->sum;
}

static double discrimination(const Sums *item, const Sums *total, int students) {
    long double own = spread(item, students);
    long double with_total = students * item->times_total - item->sum * total->sum;
    long double rest = spread(total, students) - 2 * with_total + own;
    return students >= FEWEST_STUDENTS && own > 0 && rest > 0
               ? (double)((with_total - own) / sqrtl(own * rest))
               : NAN;
}

static double cronbachs_alpha(const struct ItemScores *scores, int students) {
    int count = 0;
    long double parts = 0;
    for (guint i = 0; i < quiz_count(scores->quiz); i++) {
        count += takes_part(quiz_question(scores->quiz, i));
        parts += spread(&scores->items[i], students);
    }
    long double whole = spread(&scores->total, students);
    return students >= FEWEST_STUDENTS && count > 1 && whole > 0
               ? (double)(count * (1 - parts / whole) / (count - 1))
               : NAN;
}

static double log_choose(int n, int k) {
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1);
}

/* Fisher's exact test, one-sided. A variant may have too few students for any approximation. */
static double chance_of_so_few(const VariantFigures *variant, int marked, int correct) {
    double chance = 0;
    for (int k = MAX(0, variant->marked - (marked - correct)); k <= variant->correct; k++) {
        chance += exp(log_choose(correct, k) + log_choose(marked - correct, variant->marked - k) -
                      log_choose(marked, variant->marked));
    }
    return MIN(chance, 1);
}

static void compare_variants(GArray *variants, const Question *exercise, GHashTable *all) {
    int marked = 0;
    int correct = 0;
    for (guint i = 0; exercise->variants && i < exercise->variants->len; i++) {
        const VariantFigures *figures = g_hash_table_lookup(all, exercise->variants->pdata[i]);
        if (figures) {
            g_array_append_vals(variants, figures, 1);
            marked += figures->marked;
            correct += figures->correct;
        }
    }
    for (guint i = 0; i < variants->len; i++) {
        VariantFigures *figures = &g_array_index(variants, VariantFigures, i);
        figures->difficulty /= figures->marked;
        figures->p_value = chance_of_so_few(figures, marked, correct);
        figures->is_harder = figures->p_value * g_hash_table_size(all) < FALSE_ALARMS;
    }
}

void item_analysis_finish(ItemAnalysis *analysis) {
    const struct ItemScores *scores = analysis->scores;
    analysis->reliability = cronbachs_alpha(scores, analysis->students);
    for (guint i = 0; i < quiz_count(scores->quiz); i++) {
        ItemFigures *item = &analysis->items[i];
        item->discrimination =
            discrimination(&scores->items[i], &scores->total, analysis->students);
        compare_variants(item->variants, quiz_question(scores->quiz, i), scores->variants);
    }
}
