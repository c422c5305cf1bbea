#include "intake/paper.h"

#include "answers/words.h"
#include "base/layout.h"
#include "base/pattern.h"
#include "base/translate.h"
#include "intake/words.h"

enum { LONGEST_LINE = 60 };

static char *bare_key(const char *text) {
    g_autofree char *key = words_key(text);
    return without_diacritics(key);
}

static bool means_paper(const char *text) {
    g_autofree char *key = bare_key(text);
    g_auto(GStrv) spellings = answer_spellings(ANSWER_WORD("paper"));
    bool found = g_str_equal(key, "version");
    for (char **spelling = spellings; *spelling && !found; spelling++) {
        g_autofree char *known = bare_key(*spelling);
        found = g_str_equal(key, known);
    }
    return found;
}

char *paper_in_line(const char *line) {
    static Pattern naming = TEXT_PATTERN("^[#/*\\s\\p{Z}]*+(\\pL[\\pL\\pM ]*?)[*:：=\\s\\p{Z}-]++"
                                         "([a-z]{1,2}+)[*.\\s\\p{Z}]*+$");
    size_t length = strcspn(line, "\r\n");
    g_autofree char *text = length <= LONGEST_LINE ? g_strndup(line, length) : NULL;
    g_auto(GStrv) parts = text ? pattern_groups(&naming, text) : NULL;
    return parts && means_paper(parts[1]) ? g_ascii_strup(parts[2], -1) : NULL;
}

char *paper_in_lines(const char *text, const char *end) {
    g_autofree char *first = NULL;
    for (; (text = skip_spaces(text, end)) < end; text += strcspn(text, "\r\n")) {
        g_autofree char *name = paper_in_line(text);
        if (!first) {
            first = g_steal_pointer(&name);
        } else if (name && !g_str_equal(name, first)) {
            return g_strconcat(first, " or ", name, NULL);
        }
    }
    return g_steal_pointer(&first);
}

char *paper_in_field(const char *text) {
    g_autofree char *tidy = tidy_text(text);
    char *name = paper_in_lines(tidy, tidy + strlen(tidy));
    return name || !*tidy ? name : shortened(tidy, LONGEST_LINE);
}

bool is_paper_field(const char *name) {
    static Pattern field = BYTE_PATTERN("^\\d*(?:which|your|exam|test)*(?:paper|version)"
                                        "(?:letter|doyouhave|didyouget)?$");
    g_autofree char *key = strlen(name) <= LONGEST_LINE ? words_key(name) : NULL;
    return key && (pattern_matches(&field, key) || means_paper(name));
}
