#include "grading/borrowed.h"

#include "answers/keywords.h"
#include "grading/legal.h"
#include "key/lines.h"

enum { LONGEST_TEXT = 4096 };

/* An answer with another variant's labels is unreadable, and reading it against each of hundreds
 * would be slow. So it is looked up by its words alone. Each table is made when first needed. */
struct Siblings {
    const Question *exercise;
    GHashTable *by_lines; // a legal order -> the first Question that has it
    GHashTable *by_words; // likewise, from its words with a space after each
    GHashTable *words;    // the set of those words
};

Siblings *siblings_new(const Question *exercise) {
    Siblings *siblings = g_new0(Siblings, 1);
    siblings->exercise = exercise;
    return siblings;
}

void siblings_free(Siblings *siblings) {
    if (siblings) {
        g_clear_pointer(&siblings->by_lines, g_hash_table_unref);
        g_clear_pointer(&siblings->by_words, g_hash_table_unref);
        g_clear_pointer(&siblings->words, g_hash_table_unref);
        g_free(siblings);
    }
}

static void index_lines(Siblings *siblings) {
    siblings->by_lines = lines_table_new(NULL);
    const GPtrArray *variants = siblings->exercise->variants;
    for (guint i = variants->len; i-- > 0;) {
        const Rubric *rubric = ((const Question *)variants->pdata[i])->rubric;
        for (guint j = 0; rubric && j < rubric->legal->len; j++) {
            const Legal *legal = rubric->legal->pdata[j];
            g_hash_table_insert(siblings->by_lines, legal->lines, variants->pdata[i]);
        }
    }
}

/* The caller frees the result. Adds each word to `words`, a set. */
static char *words_of(char **lines, GHashTable *words) {
    g_autofree char *text = g_strjoinv("\n", lines);
    g_auto(GStrv) all = plain_words(text);
    GString *joined = g_string_new(NULL);
    for (char **word = all; *word; word++) {
        g_string_append_printf(joined, "%s ", *word);
        g_hash_table_add(words, g_strdup(*word));
    }
    return g_string_free(joined, false);
}

static void index_words(Siblings *siblings) {
    siblings->by_words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    siblings->words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const GPtrArray *variants = siblings->exercise->variants;
    for (guint i = variants->len; i-- > 0;) {
        const Rubric *rubric = ((const Question *)variants->pdata[i])->rubric;
        for (guint j = 0; rubric && j < rubric->legal->len; j++) {
            const Legal *legal = rubric->legal->pdata[j];
            g_hash_table_insert(siblings->by_words, words_of(legal->lines, siblings->words),
                                variants->pdata[i]);
        }
    }
}

/* Whether the words are those of an order that the student's own variant has, or might seem to. */
static bool are_own_words(const Siblings *siblings, const Rubric *rubric, const char *typed) {
    g_autoptr(GList) orders = g_hash_table_get_keys(rubric->by_lines);
    for (guint i = 0; i < rubric->outcomes->len; i++) {
        GHashTable *supposed = g_array_index(rubric->outcomes, Outcomes, i).orders;
        orders = g_list_concat(g_hash_table_get_keys(supposed), orders);
    }
    g_autoptr(GHashTable) unused = g_hash_table_new_similar(siblings->words);
    for (const GList *order = orders; order; order = order->next) {
        g_autofree char *words = words_of(order->data, unused);
        if (g_str_equal(words, typed)) {
            return true;
        }
    }
    return false;
}

/* By the first order in the text, without the words that no variant prints. */
static const Question *find_by_words(Siblings *siblings, const Answer *answer) {
    const Response *response = answer->response;
    if (!response->text || response->length > LONGEST_TEXT) {
        return NULL;
    }
    if (!siblings->by_words) {
        index_words(siblings);
    }
    g_autofree char *text = g_strndup(response->text, response->length);
    g_auto(GStrv) all = plain_words(text);
    g_autoptr(GString) typed = g_string_new(NULL);
    for (char **word = all; *word; word++) {
        if (g_hash_table_contains(siblings->words, *word)) {
            g_string_append_printf(typed, "%s ", *word);
        } else if (keyword_meaning(*word) == MEANS_OR) {
            break;
        }
    }
    const Question *other =
        typed->len > 0 ? g_hash_table_lookup(siblings->by_words, typed->str) : NULL;
    return other && !are_own_words(siblings, answer->question->rubric, typed->str) ? other : NULL;
}

static const Question *find_by_lines(Siblings *siblings, const Answer *answer) {
    if (!siblings->by_lines) {
        index_lines(siblings);
    }
    const GPtrArray *orders = answer->grade->read_as;
    for (guint i = 0; i < orders->len; i++) {
        if (!g_hash_table_contains(siblings->by_lines, orders->pdata[i]) ||
            rubric_foresees(answer->question->rubric, orders->pdata[i])) {
            return NULL;
        }
    }
    return orders->len > 0 ? g_hash_table_lookup(siblings->by_lines, orders->pdata[0]) : NULL;
}

const Question *siblings_find(Siblings *siblings, const Answer *answer) {
    const Rubric *rubric = answer->question->rubric;
    Verdict verdict = answer->grade->verdict;
    if (!rubric || rubric->choices || verdict == VERDICT_CORRECT) {
        return NULL;
    }
    return verdict == VERDICT_UNREADABLE ? find_by_words(siblings, answer)
                                         : find_by_lines(siblings, answer);
}
