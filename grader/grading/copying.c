/* A slip is a wrong answer that no known misconception gives. Two weak students both make many, and
 * some slips are tempting, so a pair is judged against a class in which each question's slips were
 * dealt out afresh among the same students. */
#include "grading/copying.h"

#include "grading/borrowed.h"
#include "grading/legal.h"
#include "grading/mistakes.h"

enum { FEWEST_SHARED = 3, RARE_ONE_IN = 20, ALWAYS_RARE = 3, NEVER_RARE = 30 };
static const double FALSE_ALARMS = 0.01; // at most, of classes whose slips are independent

/* The slips on one exercise or variant. */
typedef struct {
    const Question *question;
    guint answers, slips;
    GHashTable *kinds; // a set of Slip
} Pool;

typedef struct {
    gint64 digest; // of the orders. It comes first, for g_int64_hash
    const Pool *pool;
    GArray *students; // of guint: their indices, ascending
} Slip;

struct WrongAnswers {
    guint width;         // the number of exercises
    Siblings **siblings; // for each; NULL if it has no variants
    GHashTable *pools;   // Question -> Pool
    GPtrArray *students; // of const Identity
    GPtrArray *slips;    // a row for each student: a Slip or NULL for each exercise
};

static void slip_free(void *slip) {
    g_array_unref(((Slip *)slip)->students);
    g_free(slip);
}

static void pool_free(void *pool) {
    g_hash_table_unref(((Pool *)pool)->kinds);
    g_free(pool);
}

static void pair_clear(void *pair) {
    g_ptr_array_unref(((AlikePair *)pair)->questions);
}

Copying *copying_new(const Quiz *quiz) {
    struct WrongAnswers *wrong = g_new(struct WrongAnswers, 1);
    *wrong = (struct WrongAnswers){
        .width = quiz_count(quiz),
        .siblings = g_new0(Siblings *, quiz_count(quiz)),
        .pools = g_hash_table_new_full(NULL, NULL, NULL, pool_free),
        .students = g_ptr_array_new(),
        .slips = g_ptr_array_new(),
    };
    for (guint i = 0; i < wrong->width; i++) {
        const Question *exercise = quiz_question(quiz, i);
        wrong->siblings[i] = exercise->variants ? siblings_new(exercise) : NULL;
    }
    Copying *copying = g_new(Copying, 1);
    *copying = (Copying){g_array_new(false, false, sizeof(BorrowedAnswer)),
                         g_array_new(false, false, sizeof(AlikePair)), wrong};
    g_array_set_clear_func(copying->pairs, pair_clear);
    return copying;
}

void copying_free(Copying *copying) {
    struct WrongAnswers *wrong = copying->wrong;
    for (guint i = 0; i < wrong->width; i++) {
        siblings_free(wrong->siblings[i]);
    }
    g_free(wrong->siblings);
    g_hash_table_unref(wrong->pools);
    g_ptr_array_unref(wrong->students);
    g_ptr_array_unref(wrong->slips);
    g_free(wrong);
    g_array_unref(copying->borrowed);
    g_array_unref(copying->pairs);
    g_free(copying);
}

static bool is_slip(const Answer *answer) {
    const Grade *grade = answer->grade;
    for (guint i = 0; grade->verdict != VERDICT_CORRECT && i < grade->read_as->len; i++) {
        if (!rubric_foresees(answer->question->rubric, grade->read_as->pdata[i])) {
            return true;
        }
    }
    return false;
}

static Pool *pool_of(struct WrongAnswers *wrong, const Question *question) {
    Pool *pool = g_hash_table_lookup(wrong->pools, question);
    if (!pool) {
        pool = g_new(Pool, 1);
        *pool = (Pool){question, 0, 0,
                       g_hash_table_new_full(g_int64_hash, g_int64_equal, slip_free, NULL)};
        g_hash_table_insert(wrong->pools, (Question *)question, pool);
    }
    return pool;
}

/* NULL unless the answer is one. */
static Slip *count_slip(struct WrongAnswers *wrong, const Answer *answer) {
    Pool *pool = pool_of(wrong, answer->question);
    pool->answers += answer->grade->read_as->len > 0;
    if (!is_slip(answer)) {
        return NULL;
    }
    gint64 digest = mistake_digest(answer->grade->read_as);
    Slip *slip = g_hash_table_lookup(pool->kinds, &digest);
    if (!slip) {
        slip = g_new(Slip, 1);
        *slip = (Slip){digest, pool, g_array_new(false, false, sizeof(guint))};
        g_hash_table_add(pool->kinds, slip);
    }
    pool->slips++;
    g_array_append_val(slip->students, wrong->students->len);
    return slip;
}

void copying_add(Copying *copying, const Student *student) {
    struct WrongAnswers *wrong = copying->wrong;
    if (student->who->absent) {
        return;
    }
    for (guint i = 0; i < wrong->width; i++) {
        const Answer *answer = &student->answers[i];
        const Question *other =
            wrong->siblings[i] ? siblings_find(wrong->siblings[i], answer) : NULL;
        if (other) {
            BorrowedAnswer borrowed = {student->who, answer->question, other};
            g_array_append_val(copying->borrowed, borrowed);
        }
        g_ptr_array_add(wrong->slips, count_slip(wrong, answer));
    }
    g_ptr_array_add(wrong->students, (Identity *)student->who);
}

static const Slip *slip_at(const struct WrongAnswers *wrong, guint student, guint exercise) {
    return wrong->slips->pdata[(size_t)student * wrong->width + exercise];
}

/* One that many make is a misconception that we have no name for. */
static bool is_rare(const Slip *slip) {
    return slip &&
           slip->students->len <= CLAMP(slip->pool->answers / RARE_ONE_IN, ALWAYS_RARE, NEVER_RARE);
}

/* The chance that `other`, slipping where they did, would make at least `shared` of the rare slips
 * of `one`. */
static double chance_of_sharing(const struct WrongAnswers *wrong, guint one, guint other,
                                guint shared) {
    g_autofree double *exactly = g_new0(double, shared + 1); // the last is "or more"
    exactly[0] = 1;
    for (guint i = 0; i < wrong->width; i++) {
        const Slip *slip = slip_at(wrong, one, i);
        const Slip *theirs = slip_at(wrong, other, i);
        if (!is_rare(slip) || !theirs || theirs->pool != slip->pool) {
            continue;
        }
        double match = (slip->students->len - 1.0) / (slip->pool->slips - 1.0);
        for (guint count = shared; count > 0; count--) {
            exactly[count] += match * exactly[count - 1];
            exactly[count - 1] *= 1 - match;
        }
    }
    return exactly[shared];
}

static void judge_pair(Copying *copying, guint one, guint other, guint shared) {
    const struct WrongAnswers *wrong = copying->wrong;
    AlikePair pair = {.who = {wrong->students->pdata[one], wrong->students->pdata[other]}};
    if (pair.who[0]->group && g_strcmp0(pair.who[0]->group, pair.who[1]->group) == 0) {
        return;
    }
    double forth = chance_of_sharing(wrong, one, other, shared);
    double back = chance_of_sharing(wrong, other, one, shared);
    pair.p_value = MAX(forth, back);
    double pair_count = wrong->students->len * (wrong->students->len - 1.0) / 2;
    if (pair.p_value * pair_count >= FALSE_ALARMS) {
        return;
    }
    pair.questions = g_ptr_array_new();
    for (guint i = 0; i < wrong->width; i++) {
        const Slip *slip = slip_at(wrong, one, i);
        if (is_rare(slip) && slip == slip_at(wrong, other, i)) {
            g_ptr_array_add(pair.questions, (Question *)slip->pool->question);
        }
    }
    g_array_append_val(copying->pairs, pair);
}

/* `shared` has a zero for each student, and is left so. */
static void judge_later_students(Copying *copying, guint one, guint *shared) {
    g_autoptr(GArray) met = g_array_new(false, false, sizeof(guint));
    for (guint i = 0; i < copying->wrong->width; i++) {
        const Slip *slip = slip_at(copying->wrong, one, i);
        for (guint j = 0; is_rare(slip) && j < slip->students->len; j++) {
            guint other = g_array_index(slip->students, guint, j);
            if (other > one && shared[other]++ == 0) {
                g_array_append_val(met, other);
            }
        }
    }
    for (guint i = 0; i < met->len; i++) {
        guint other = g_array_index(met, guint, i);
        if (shared[other] >= FEWEST_SHARED) {
            judge_pair(copying, one, other, shared[other]);
        }
        shared[other] = 0;
    }
}

static int least_likely_first(const void *left, const void *right) {
    double difference = ((const AlikePair *)left)->p_value - ((const AlikePair *)right)->p_value;
    return (difference > 0) - (difference < 0);
}

void copying_finish(Copying *copying) {
    guint count = copying->wrong->students->len;
    g_autofree guint *shared = g_new0(guint, count);
    for (guint one = 0; one < count; one++) {
        judge_later_students(copying, one, shared);
    }
    g_array_sort(copying->pairs, least_likely_first); // stable
}
