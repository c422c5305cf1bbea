#include "answers/keywords.h"

#include "answers/words.h"
#include "base/translate.h"

#include <string.h>

/* A message catalogue adds its own spellings of each `word`. */
static const struct {
    const char *word, *others;
} KEYWORDS[MEANINGS] = {
    [MEANS_OR] = {ANSWER_WORD("or"), "ou|oder|oppure|или|або|或|或者|または|또는"},
    [MEANS_THEN] = {ANSWER_WORD("then"), "and|next|finally|lastly|followed|by"},
    [MEANS_HEDGE] = {ANSWER_WORD("not printed"),
                     "never|not logged|not run|cancelled|canceled|cleared|skipped|maybe|either|any "
                     "order|in any order|vice versa|twice"},
    [MEANS_ANSWER] = {ANSWER_WORD("answer"), "output"},
    [MEANS_QUESTION] = {ANSWER_WORD("question"), "exercise|q"},
    [MEANS_ORDER] = {ANSWER_WORD("order"), "option|possibility|alternative|case"},
    [MEANS_NOTHING] = {ANSWER_WORD("(nothing)"), "no output|prints nothing"},
    [MEANS_CRASHES] = {ANSWER_WORD("(crashes)"), "crash"},
    [MEANS_NEVER_ENDS] = {ANSWER_WORD("(never ends)"),
                          "never exits|hangs|runs forever|infinite loop"},
};

static char *key_of(const char *text) {
    g_autofree char *folded = fold(text);
    return without_diacritics(folded);
}

/* Takes over `words`. */
static void add_words(GHashTable *meanings, char **words, Meaning meaning) {
    for (char **word = words; *word; word++) {
        g_hash_table_insert(meanings, key_of(*word), GUINT_TO_POINTER(meaning));
    }
    g_strfreev(words);
}

static void *index_keywords(void *unused G_GNUC_UNUSED) {
    GHashTable *meanings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Meaning meaning = 0; meaning < MEANINGS; meaning++) {
        add_words(meanings, answer_spellings(KEYWORDS[meaning].word), meaning);
        add_words(meanings, g_strsplit(KEYWORDS[meaning].others, "|", -1), meaning);
    }
    g_hash_table_remove(meanings, "");
    return meanings;
}

Meaning keyword_meaning(const char *text) {
    enum { LONGEST = 100 };
    static GOnce once = G_ONCE_INIT;
    GHashTable *meanings = g_once(&once, index_keywords, NULL);
    g_autofree char *folded = strnlen(text, LONGEST) < LONGEST ? key_of(text) : NULL;
    void *meaning = NULL;
    return folded && g_hash_table_lookup_extended(meanings, folded, NULL, &meaning)
               ? GPOINTER_TO_UINT(meaning)
               : MEANINGS;
}

bool is_hedge(const char *text) {
    enum { MOST_WORDS = 3 };
    g_autoptr(GArray) words = find_words(text, MOST_WORDS);
    for (guint i = 0; i < words->len; i++) {
        g_autofree char *start = text_between(text, 0, span_at(words, i).end);
        Meaning meaning = keyword_meaning(start);
        if (meaning == MEANS_HEDGE || meaning == MEANS_OR) {
            return true;
        }
    }
    return false;
}
