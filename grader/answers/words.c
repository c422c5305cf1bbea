#include "answers/words.h"

#include "base/spelling.h"
#include "key/lines.h"

#include <string.h>

static bool is_decoration(gunichar code) {
    if (code < 0x80) {
        return !g_ascii_isalnum(code) && !strchr(",;[]{}/\\#%&@$+<=>^|~", (int)code);
    }
    GUnicodeType type = g_unichar_type(code);
    return code != U'、' &&
           (g_unichar_isspace(code) || type == G_UNICODE_FORMAT ||
            (type >= G_UNICODE_CONNECT_PUNCTUATION && type <= G_UNICODE_OPEN_PUNCTUATION));
}

/* Whether the mark at `at` is part of a value, as in -1, .5, 1.5 and a != b. */
static bool is_part_of_value(const char *at, gunichar before) {
    return (g_ascii_isdigit(at[1]) && strchr("-.", *at) && !g_unichar_isalpha(before)) ||
           (at[0] == '!' && at[1] == '=');
}

static char *without_case(const char *text) {
    if (g_str_is_ascii(text)) {
        return g_ascii_strdown(text, -1);
    }
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    return g_utf8_casefold(plain, -1);
}

char *fold(const char *text) {
    g_autofree char *plain = without_case(text);
    GString *folded = g_string_sized_new(strlen(plain));
    gunichar before = 0;
    gunichar last_kept = 0;
    for (const char *at = plain; *at; at = g_utf8_next_char(at)) {
        gunichar code = g_utf8_get_char(at);
        if (!is_decoration(code) || is_part_of_value(at, before)) {
            if (g_unichar_isdigit(code) && g_unichar_isdigit(last_kept) && before != last_kept) {
                g_string_append_c(folded, ' ');
            }
            g_string_append_unichar(folded, code == U'、' ? ',' : code);
            last_kept = code;
        }
        before = code;
    }
    while (folded->len > 0 && strchr(",;", folded->str[folded->len - 1])) {
        g_string_truncate(folded, folded->len - 1);
    }
    return g_string_free(folded, false);
}

/* A stroke is no accent to Unicode, so these letters do not come apart. */
static gunichar without_stroke(gunichar code) {
    static const gunichar LETTERS[][2] = {
        {U'đ', 'd'}, {U'ł', 'l'}, {U'ø', 'o'}, {U'ħ', 'h'}, {U'ı', 'i'}};
    for (size_t i = 0; i < G_N_ELEMENTS(LETTERS); i++) {
        if (code == LETTERS[i][0]) {
            return LETTERS[i][1];
        }
    }
    return code;
}

char *without_diacritics(const char *text) {
    enum { FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36F };
    if (g_str_is_ascii(text)) {
        return g_strdup(text);
    }
    g_autofree char *apart = g_utf8_normalize(text, -1, G_NORMALIZE_NFD);
    GString *bare = g_string_new(NULL);
    for (const char *at = apart; *at; at = g_utf8_next_char(at)) {
        gunichar code = g_utf8_get_char(at);
        if (code < FIRST_ACCENT || code > LAST_ACCENT) {
            g_string_append_unichar(bare, without_stroke(code));
        }
    }
    return g_string_free(bare, false);
}

#define UNSPACED "\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}"
#define WORD                                                               \
    "(?=[\\pL\\pM])[" UNSPACED "]|(?:(?<![\\pL\\d])-)?\\d++(?:\\.\\d++)?|" \
    "[^\\PL" UNSPACED "][^\\s\\pN\\pP\\pS\\pC" UNSPACED "]*+|\\p{So}"

static Pattern WORDS = TEXT_PATTERN(WORD);

GArray *find_words(const char *text, guint most) {
    return pattern_spans(&WORDS, text, most);
}

static char **plain_matches(Pattern *term, const char *text) {
    g_autofree char *lower = without_case(text);
    g_autofree char *bare = without_diacritics(lower);
    GPtrArray *terms = g_ptr_array_new();
    g_autoptr(GArray) spans = pattern_spans(term, bare, G_MAXUINT8);
    for (guint i = 0; i < spans->len; i++) {
        g_ptr_array_add(terms, text_between(bare, span_at(spans, i).start, span_at(spans, i).end));
    }
    return lines_finish(terms);
}

char **plain_words(const char *text) {
    return plain_matches(&WORDS, text);
}

char **find_terms(const char *text) {
    static Pattern term = TEXT_PATTERN("(?:promise )?(\\{(?:[^{}]++|(?1))*+\\})|"
                                       "(\\[(?:[^][]++|(?2))*+\\])|" WORD "|[-()<>/|#~]|[,;](?!$)");
    return plain_matches(&term, text);
}

bool is_value(const char *text) {
    static Pattern value = TEXT_PATTERN("^(?:-?\\d++(?:\\.\\d++)?n?|true|false|null|undefined|NaN|"
                                        "-?Infinity|\\[.*\\]|(?:Promise )?\\{.*\\})$");
    return pattern_matches(&value, text);
}

/* Whether the word is all in an alphabet with letter case. In other scripts one character is a
 * syllable or a word, and changing it is no slip. */
static bool is_alphabetic(const char *word) {
    for (; *word; word = g_utf8_next_char(word)) {
        if (!g_unichar_islower(g_utf8_get_char(word))) {
            return false;
        }
    }
    return true;
}

/* Whether the words part only at the last letter of `typed`, and that is changed or added: this
 * makes another name, as timerA is beside timerB and timer. */
static bool ends_otherwise(const char *typed, const char *word) {
    const char *last = g_utf8_prev_char(typed + strlen(typed));
    size_t stem = (size_t)(last - typed);
    if (strncmp(typed, word, stem) != 0 || strstr(word + stem, last)) {
        return false;
    }
    return word[stem] || !(g_str_has_suffix(word, last) || g_str_equal(last, "s"));
}

/* Whether the words differ in one place alone, as tick and tock do. */
static bool differ_in_one_letter(const char *left, const char *right) {
    int differences = 0;
    for (; *left && *right; left = g_utf8_next_char(left), right = g_utf8_next_char(right)) {
        differences += g_utf8_get_char(left) != g_utf8_get_char(right);
    }
    return differences == 1 && !*left && !*right;
}

bool is_typo(const char *typed, const char *word) {
    enum { SHORTEST = 4, SHORTEST_WITH_TWO_SLIPS = 9 };
    // The first letter carries meaning too often: sync and async, handled and unhandled.
    if (g_utf8_get_char(typed) != g_utf8_get_char(word)) {
        return false;
    }
    long letters = g_utf8_strlen(word, -1);
    int slips = letters >= SHORTEST_WITH_TWO_SLIPS ? 2 : 1;
    return MIN(letters, g_utf8_strlen(typed, -1)) >= SHORTEST && is_alphabetic(typed) &&
           is_alphabetic(word) && !ends_otherwise(typed, word) &&
           (letters > SHORTEST || !differ_in_one_letter(typed, word)) &&
           edit_distance(typed, word, slips) <= slips;
}

char *fold_between(const char *text, int start, int end) {
    g_autofree char *part = text_between(text, start, end);
    return fold(part);
}
