#include "answers/numbering.h"

#include <string.h>

#define NUMBER "\\d{1,5}"
#define FIRM_NUMBER                                                      \
    "(?:[(（\\[]" NUMBER "[)）\\]]\\.?|#" NUMBER "[.:)]?(?=\\s)|" NUMBER \
    "(?:\\.?[)）]|[.．](?!\\d))|"                                      \
    "[①-⑳])"
#define BEFORE_ITEM "(?:\\*\\*)?\\s*+(?=\\S)"

/* The first number in the text, in the digits of any script; else its first letter's. */
static int number_in(const char *text, const char *end) {
    int number = 0;
    for (const char *at = text; at < end; at = g_utf8_next_char(at)) {
        gunichar code = g_utf8_get_char(at);
        if (g_unichar_isdigit(code)) {
            number = 10 * number + g_unichar_digit_value(code);
        } else if (code >= U'①' && code <= U'⑳') {
            return (int)(code - U'①') + 1;
        }
    }
    return number == 0 && g_ascii_isalpha(*text) ? g_ascii_tolower(*text) - 'a' + 1 : number;
}

Numbering find_numbering(const Reader *reader, const char *text) {
    static Pattern firm =
        TEXT_PATTERN("^(?:\\*\\*)?(?:" FIRM_NUMBER "|[a-z][.)](?=\\s))" BEFORE_ITEM);
    static Pattern marked =
        TEXT_PATTERN("^(?:(?:step|line) ?)?" NUMBER
                     "(?:st|nd|rd|th)?(?:[:：.．]|\\s?[-–—](?!>)(?<!\\s-(?=\\d)))" BEFORE_ITEM);
    static Pattern bare =
        TEXT_PATTERN("^" NUMBER "(?:st|nd|rd|th)?(?:\\s*+(?:[,、→]|[-=]>)|\\s)" BEFORE_ITEM);
    const char *rest = pattern_skip(&firm, text);
    if (!rest && reader->is_numbered) {
        rest = pattern_skip(&marked, text);
    }
    if (!rest && reader->is_numbered && (rest = pattern_skip(&bare, text))) {
        // `1, 3` is a list where the program prints 1.
        g_autofree char *number = g_strdup_printf("%d", number_in(text, rest));
        rest = vocabulary_find(reader->vocabulary, number) ? NULL : rest;
    }
    return (Numbering){rest, rest ? number_in(text, rest) : 0};
}

bool rows_count_up(const Reader *reader, const GPtrArray *texts) {
    Reader supposing = *reader;
    supposing.is_numbered = true;
    bool numbers_a_line = false;
    for (guint i = 0; i < texts->len; i++) {
        if (vocabulary_find(reader->vocabulary, texts->pdata[i])) {
            return false;
        }
        Numbering numbering = find_numbering(&supposing, texts->pdata[i]);
        if (numbering.number != (int)i + 1) {
            return false;
        }
        if (!numbers_a_line) {
            g_autoptr(Parse) item = read_item(reader, numbering.rest, GUESSED);
            g_autoptr(Parse) remarked = read_remarked(reader, numbering.rest);
            numbers_a_line = item || remarked;
        }
    }
    return texts->len > 1 && numbers_a_line;
}

/* Whether nothing but a heading comes before this point. */
static bool starts_a_list(const char *text, int start) {
    g_autofree char *before = text_between(text, 0, start);
    return !*before || g_str_has_suffix(before, ":") || g_str_has_suffix(before, "：");
}

GPtrArray *split_at_numbers(const Reader *reader, const char *text) {
    static Pattern number = TEXT_PATTERN("(?<![^\\s,;，；])" FIRM_NUMBER BEFORE_ITEM);
    GPtrArray *items = g_ptr_array_new();
    Span current = {0, 0};
    g_autoptr(Parse) unnumbered = read_in_full(reader, text);
    if (!unnumbered) {
        g_autoptr(GArray) spans = pattern_spans(&number, text, 2 * MAX_ANSWER_LINES);
        for (guint i = 0; i < spans->len; i++) {
            Span span = span_at(spans, i);
            int value = number_in(text + span.start, text + span.end);
            if (value == 1 && current.end == 0 && starts_a_list(text, span.start)) {
                current.end = span.end;
            } else if (current.end > 0 && span.start > current.end &&
                       value == (int)items->len + 2) {
                g_autofree char *item = text_between(text, current.start, span.start);
                g_ptr_array_add(items, g_string_chunk_insert(reader->pool, item));
                current = span;
            }
        }
    }
    g_ptr_array_add(items, (char *)text + current.start);
    return items;
}
