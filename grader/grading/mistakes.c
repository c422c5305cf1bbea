#include "grading/mistakes.h"

typedef struct {
    gint64 digest; // of the orders. It comes first, for g_int64_hash
    guint arrival;
    Mistake mistake; // its lists are NULL unless it is a leader
} Count;

struct MistakeTally {
    GHashTable *counts; // a set of Count
    GPtrArray *leaders; // of Count: the COMMON_MISTAKES commonest so far, in order
};

static void drop_lists(void *data) {
    Count *count = data;
    g_clear_pointer(&count->mistake.read_as, g_ptr_array_unref);
    g_clear_pointer(&count->mistake.misconceptions, g_ptr_array_unref);
}

MistakeTally *mistake_tally_new(void) {
    MistakeTally *tally = g_new(MistakeTally, 1);
    tally->counts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    tally->leaders = g_ptr_array_new_with_free_func(drop_lists);
    return tally;
}

void mistake_tally_free(MistakeTally *tally) {
    g_ptr_array_unref(tally->leaders);
    g_hash_table_unref(tally->counts);
    g_free(tally);
}

static guint64 digest_order(char *const *lines) {
    const guint64 PRIME = 0x100000001B3; // FNV-1a. No score depends on it
    guint64 digest = 0xCBF29CE484222325;
    for (; *lines; lines++) {
        for (const char *at = *lines; *at; at++) {
            digest = (digest ^ (guchar)*at) * PRIME;
        }
        digest = (digest ^ '\n') * PRIME;
    }
    return digest * (digest >> 32);
}

/* A sum, since `A or B` is the same answer as `B or A`. */
gint64 mistake_digest(const GPtrArray *orders) {
    guint64 sum = 0;
    for (guint i = 0; i < orders->len; i++) {
        sum += digest_order(orders->pdata[i]);
    }
    return (gint64)sum;
}

static bool is_ahead(const Count *count, const Count *other) {
    return count->mistake.students != other->mistake.students
               ? count->mistake.students > other->mistake.students
               : count->arrival < other->arrival;
}

static int compare_leaders(const void *left, const void *right) {
    return is_ahead(*(Count *const *)left, *(Count *const *)right) ? -1 : 1;
}

/* A count only grows, so it can take the lead only now, while its grade is at hand. */
static void promote(GPtrArray *leaders, Count *count, const Grade *grade) {
    if (!count->mistake.read_as) {
        if (leaders->len == COMMON_MISTAKES) {
            if (!is_ahead(count, leaders->pdata[COMMON_MISTAKES - 1])) {
                return;
            }
            g_ptr_array_remove_index(leaders, COMMON_MISTAKES - 1);
        }
        count->mistake.read_as = g_ptr_array_ref(grade->read_as);
        count->mistake.misconceptions = g_ptr_array_ref(grade->misconceptions);
        g_ptr_array_add(leaders, count);
    }
    g_ptr_array_sort(leaders, compare_leaders);
}

void mistake_tally_add(MistakeTally *tally, const Question *question, const Grade *grade) {
    gint64 digest = mistake_digest(grade->read_as) ^ (gint64)(guintptr)question;
    Count *count = g_hash_table_lookup(tally->counts, &digest);
    if (!count) {
        count = g_new(Count, 1);
        *count = (Count){.digest = digest,
                         .arrival = g_hash_table_size(tally->counts),
                         .mistake.question = question};
        g_hash_table_add(tally->counts, count);
    }
    count->mistake.students++;
    promote(tally->leaders, count, grade);
}

GPtrArray *mistake_tally_commonest(const MistakeTally *tally) {
    GPtrArray *mistakes = g_ptr_array_new();
    for (guint i = 0; i < tally->leaders->len; i++) {
        Count *count = tally->leaders->pdata[i];
        g_ptr_array_add(mistakes, &count->mistake);
    }
    return mistakes;
}
