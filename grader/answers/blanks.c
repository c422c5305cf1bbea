#include "answers/blanks.h"

#include "answers/words.h"

static bool starts_with(char *const *words, char *const *start) {
    for (; *start; start++, words++) {
        if (!*words || !g_str_equal(*words, *start)) {
            return false;
        }
    }
    return true;
}

int blanks_fit(const char *line, const char *text) {
    g_auto(GStrv) parts = g_strsplit(line, BLANK, -1);
    g_auto(GStrv) typed = plain_words(text);
    int count = (int)g_strv_length(typed);
    int at = 0;
    int fixed = 0;
    for (char **part = parts; *part; part++) {
        g_auto(GStrv) words = plain_words(*part);
        int length = (int)g_strv_length(words);
        // The first part begins the text, the last ends it, and the others come as soon as they
        // can.
        int latest = part == parts ? 0 : count;
        at = part[1] ? at : MAX(at, count - length);
        while (at <= latest && !starts_with(typed + at, words)) {
            at++;
        }
        if (at > latest) {
            return NO_FIT;
        }
        at += length;
        fixed += length;
    }
    return fixed;
}
