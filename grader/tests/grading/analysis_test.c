/* The signs of copying, and the test of variants, on simulated classes. To measure the false
 * alarms, set LOOPGRADE_CLASSES to the number of classes of each kind. */
#include "grading/sample.h"

#include "grading/copying.h"
#include "grading/items.h"
#include "key/lines.h"

#include <math.h>
#include <stdio.h>

enum { EXERCISES = 20, LINES = 7, LABELS = 9 };
static const char *const WORDS[LABELS] = {"ant", "bee", "cat", "dog", "eel",
                                          "fox", "gnu", "hen", "yak"};

typedef struct {
    int students, variants;
    double believers; // the share who hold a belief that loopgrade does not know
} Kind;

/* The one legal order is random, and its misconception reverses it. */
static void set_random_key(Question *question, GRand *random) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (int i = 0; i < LABELS; i++) {
        g_ptr_array_add(words, (char *)WORDS[i]);
    }
    shuffle(words, random);
    char *forth[LINES + 1] = {0};
    char *back[LINES + 1] = {0};
    for (int i = 0; i < LINES; i++) {
        forth[i] = back[LINES - 1 - i] = words->pdata[i];
    }
    g_autofree char *legal = g_strjoinv("|", forth);
    g_autofree char *mistaken = g_strjoinv("|", back);
    g_autoptr(Sample) sample = sample_new(legal);
    sample_add_belief(sample, "source-order", mistaken);
    ck_assert(question_set_key(question, g_steal_pointer(&sample->key), NULL));
}

static Quiz *random_quiz(int variants, GRand *random) {
    Quiz *quiz = quiz_new();
    for (int i = 0; i < EXERCISES; i++) {
        g_autofree char *name = g_strdup_printf("%02d", i);
        Question *exercise = quiz_add(quiz, name, settings_new());
        for (int j = 0; j < variants; j++) {
            g_autofree char *variant = g_strdup_printf("v%03d", j);
            set_random_key(question_add_variant(exercise, variant, settings_new()), random);
        }
        if (variants == 0) {
            set_random_key(exercise, random);
        }
    }
    return quiz;
}

static char **legal_lines(const Question *question) {
    return ((const Order *)question->key->orders->pdata[0])->lines;
}

static void move_line(char **lines, int from, int to) {
    char *line = lines[from];
    for (int step = to > from ? 1 : -1; from != to; from += step) {
        lines[from] = lines[from + step];
    }
    lines[to] = line;
}

/* Early places are the more tempting, so that some slips are common. */
static int tempting_place(GRand *random) {
    return (int)(LINES * pow(g_rand_double(random), 2));
}

/* Half of the mistakes are the known misconception. The others move a line, or more than one. */
static char **honest_answer(const Question *question, double ability, bool believes,
                            GRand *random) {
    char **lines = g_strdupv(legal_lines(question));
    double hardness = 3.0 * question->number / EXERCISES - 2;
    if (believes && question->number % 3 == 0) {
        move_line(lines, LINES - 1, 0);
    } else if (g_rand_double(random) < 1 / (1 + exp(hardness - ability))) {
        return lines;
    } else if (g_rand_boolean(random)) {
        for (int i = 0; i < LINES; i++) {
            move_line(lines, 0, LINES - 1 - i);
        }
    } else {
        do {
            int from = tempting_place(random);
            move_line(lines, from, (from + 1 + tempting_place(random) % (LINES - 1)) % LINES);
        } while (g_rand_int_range(random, 0, 4) == 0);
    }
    return lines;
}

/* Owns its fields. */
typedef struct {
    Identity *who;
    Copying *copying;
    ItemAnalysis *analysis;
} Class;

static void class_clear(Class *class) {
    g_free(class->who);
    copying_free(class->copying);
    item_analysis_free(class->analysis);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Class, class_clear)

/* Takes over the lists in `lines`. Grading is left out, for speed. */
static void hand_in(Class *class, int index, const Question **asked, char ***lines) {
    Grade grades[EXERCISES];
    Answer answers[EXERCISES];
    const Response response = {.source = "answers.txt"};
    for (int i = 0; i < EXERCISES; i++) {
        bool is_right =
            g_strv_equal((const char *const *)lines[i], (const char *const *)legal_lines(asked[i]));
        grades[i] = (Grade){.verdict = is_right ? VERDICT_CORRECT : VERDICT_WRONG,
                            .read_as = lines_array_new()};
        g_ptr_array_add(grades[i].read_as, lines[i]);
        answers[i] = (Answer){.question = asked[i],
                              .response = &response,
                              .grade = &grades[i],
                              .verdict = grades[i].verdict,
                              .score = is_right};
    }
    Student student = {.who = &class->who[index], .answers = answers, .answer_count = EXERCISES};
    copying_add(class->copying, &student);
    item_analysis_add(class->analysis, &student);
    for (int i = 0; i < EXERCISES; i++) {
        g_ptr_array_unref(grades[i].read_as);
    }
}

/* If it `has_copier`, the first student is weak, and the second copies all of their answers. */
static Class sit(const Quiz *quiz, Kind kind, bool has_copier, GRand *random) {
    Class class = {g_new0(Identity, (gsize)kind.students), copying_new(quiz),
                   item_analysis_new(quiz)};
    char **copied[EXERCISES] = {0};
    for (int index = 0; index < kind.students; index++) {
        double ability = has_copier && index == 0 ? -2 : g_rand_double_range(random, -2, 2);
        bool believes = g_rand_double(random) < kind.believers;
        const Question *asked[EXERCISES];
        char **lines[EXERCISES];
        for (guint i = 0; i < EXERCISES; i++) {
            const Question *exercise = quiz_question(quiz, i);
            asked[i] = kind.variants > 0
                           ? exercise->variants->pdata[g_rand_int_range(random, 0, kind.variants)]
                           : exercise;
            lines[i] = copied[i] ? g_steal_pointer(&copied[i])
                                 : honest_answer(asked[i], ability, believes, random);
            copied[i] = has_copier && index == 0 ? g_strdupv(lines[i]) : NULL;
        }
        hand_in(&class, index, asked, lines);
    }
    copying_finish(class.copying);
    item_analysis_finish(class.analysis);
    return class;
}

static bool has_harder_variant(const ItemAnalysis *analysis) {
    for (int i = 0; i < EXERCISES; i++) {
        for (guint j = 0; j < analysis->items[i].variants->len; j++) {
            if (g_array_index(analysis->items[i].variants, VariantFigures, j).is_harder) {
                return true;
            }
        }
    }
    return false;
}

static bool names_the_copier(const Class *class) {
    const GArray *pairs = class->copying->pairs;
    const GArray *borrowed = class->copying->borrowed;
    bool is_named = pairs->len > 0 && g_array_index(pairs, AlikePair, 0).who[1] == &class->who[1];
    for (guint i = 0; i < borrowed->len; i++) {
        is_named |= g_array_index(borrowed, BorrowedAnswer, i).who == &class->who[1];
    }
    return is_named;
}

static const Kind KINDS[] = {
    {30, 0, 0}, {100, 0, 0}, {300, 0, 0}, {30, 0, 0.1}, {100, 0, 0.1}, {100, 4, 0}, {100, 30, 0},
};

START_TEST(honest_classes_are_seldom_suspected_and_a_copier_often_is) {
    const Kind kind = KINDS[_i];
    const char *asked = g_getenv("LOOPGRADE_CLASSES");
    int classes = asked ? (int)g_ascii_strtoll(asked, NULL, 10) : 12;
    g_autoptr(GRand) random = seeded_random(_i);
    g_autoptr(Quiz) quiz = NULL;
    int with_pair = 0;
    int with_borrowed = 0;
    int with_harder = 0;
    int caught = 0;
    for (int i = 0; i < classes; i++) {
        if (i % 20 == 0) {
            g_clear_pointer(&quiz, quiz_free);
            quiz = random_quiz(kind.variants, random);
        }
        g_auto(Class) honest = sit(quiz, kind, false, random);
        with_pair += honest.copying->pairs->len > 0;
        with_borrowed += honest.copying->borrowed->len > 0;
        with_harder += has_harder_variant(honest.analysis);
        g_auto(Class) other = sit(quiz, kind, true, random);
        caught += names_the_copier(&other);
    }
    if (asked) {
        printf("%d students, %d variants, %.0f%% believers; of %d classes: pair %d, borrowed %d, "
               "harder %d; copier caught %d\n",
               kind.students, kind.variants, 100 * kind.believers, classes, with_pair,
               with_borrowed, with_harder, caught);
    }
    ck_assert_int_le(with_pair, classes / (kind.believers > 0 ? 2 : 10));
    ck_assert_int_le(with_borrowed, classes / 2);
    ck_assert_int_le(with_harder, classes / 4);
    ck_assert_int_ge(caught, classes / 4);
}
END_TEST

static Question *add_variant(Question *exercise, const char *name, const char *orders,
                             const char *mistaken) {
    g_autoptr(Sample) sample = sample_new(orders);
    sample_add_belief(sample, "source-order", mistaken);
    Question *variant = question_add_variant(exercise, name, settings_new());
    ck_assert(question_set_key(variant, g_steal_pointer(&sample->key), NULL));
    return variant;
}

static const struct {
    const char *typed, *fits;
} BORROWED[] = {
    {"ant\nbee\ncat", NULL},
    {"cat\nant\nbee", "b"},
    {"1. Yak\n2. Ant\n3. Bee", "c"},
    {"cat\nbee\nant", NULL}, // right for d, but a misconception gives it
    {"cat\nbee\nant\nI think", NULL},
    {"ant\nbee\ncat\nI think", NULL},
    {"bee\nant\ncat", NULL},
};

START_TEST(an_answer_to_another_variant_is_a_sign_unless_a_misconception_gives_it) {
    g_autoptr(Quiz) quiz = quiz_new();
    Question *exercise = quiz_add(quiz, "one", settings_new());
    const Question *own = add_variant(exercise, "a", "ant|bee|cat", "cat|bee|ant");
    add_variant(exercise, "b", "cat|ant|bee", "bee|ant|cat");
    add_variant(exercise, "c", "yak|ant|bee", "bee|ant|yak");
    add_variant(exercise, "d", "cat|bee|ant", "ant|bee|cat");
    const Response response = {.text = BORROWED[_i].typed, .length = strlen(BORROWED[_i].typed)};
    g_autoptr(Grade) grade =
        grade_answer(own->rubric, response.text, response.length, FEEDBACK_SCORE);
    const Answer answer = {.question = own, .response = &response, .grade = grade};
    g_autoptr(Copying) copying = copying_new(quiz);
    copying_add(copying, &(Student){.who = &(Identity){0}, .answers = &answer, .answer_count = 1});
    const GArray *found = copying->borrowed;
    ck_assert_pstr_eq(found->len > 0 ? g_array_index(found, BorrowedAnswer, 0).other->variant
                                     : NULL,
                      BORROWED[_i].fits);
}
END_TEST

/* The expected figures are from Pingouin's cronbach_alpha, and SciPy's pearsonr and fisher_exact.
 */
START_TEST(the_figures_are_those_of_a_statistics_package) {
    g_autoptr(Quiz) quiz = quiz_new();
    Question *dealt = quiz_add(quiz, "0", settings_new());
    const Question *variants[] = {add_variant(dealt, "a", "ant|bee", "bee|ant"),
                                  add_variant(dealt, "b", "bee|ant", "ant|bee")};
    const Question *others[] = {quiz_add(quiz, "1", settings_new()),
                                quiz_add(quiz, "2", settings_new()),
                                quiz_add(quiz, "3", settings_new())};
    g_autoptr(ItemAnalysis) analysis = item_analysis_new(quiz);
    const Response response = {.source = "answers.txt"};
    for (int n = 0; n < 24; n++) {
        const double scores[] = {n % 2 ? n > 18 : n > 2, (n + n % 5) * 0.03, 6 * (n * n % 7) < n,
                                 1};
        Answer answers[G_N_ELEMENTS(scores)];
        for (size_t i = 0; i < G_N_ELEMENTS(scores); i++) {
            answers[i] = (Answer){.question = i == 0 ? variants[n % 2] : others[i - 1],
                                  .response = &response,
                                  .verdict = scores[i] == 1 ? VERDICT_CORRECT : VERDICT_WRONG,
                                  .score = scores[i]};
        }
        item_analysis_add(analysis, &(Student){.answers = answers, .answer_count = 4});
    }
    item_analysis_finish(analysis);
    ck_assert_double_eq_tol(analysis->reliability, 0.4423841250, 1e-8);
    ck_assert_double_eq_tol(analysis->items[0].discrimination, 0.2646157916, 1e-8);
    ck_assert_double_eq_tol(analysis->items[1].discrimination, 0.6880019912, 1e-8);
    ck_assert_double_nan(analysis->items[3].discrimination);
    const VariantFigures *figures = &g_array_index(analysis->items[0].variants, VariantFigures, 0);
    ck_assert_double_eq_tol(figures[1].p_value, 0.0061390689, 1e-8);
    ck_assert(!figures[0].is_harder && figures[1].is_harder);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, honest_classes_are_seldom_suspected_and_a_copier_often_is, 0,
                        G_N_ELEMENTS(KINDS));
    tcase_add_loop_test(tests,
                        an_answer_to_another_variant_is_a_sign_unless_a_misconception_gives_it, 0,
                        G_N_ELEMENTS(BORROWED));
    tcase_add_test(tests, the_figures_are_those_of_a_statistics_package);
}
