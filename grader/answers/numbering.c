#include "answers/reader.h"

#include <string.h>

#define NUMBER "\\d{1,5}"
#define FIRM_NUMBER                                                      \
    "(?:[(（\\[]" NUMBER "[)）\\]]\\.?|#" NUMBER "[.:)]?(?=\\s)|" NUMBER \
    "(?:\\.?[)）]|[.．](?!\\d))|[①-⑳])"
#define BEFORE_ITEM "(?:\\*\\*)?\\s*+(?=\\S)"

/* The number in the text, in the digits of any script; else its first letter's. */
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

Numbering find_numbering(const char *text, bool rows_count_up) {
    static Pattern firm = TEXT_PATTERN("^(?:\\*\\*)?" FIRM_NUMBER BEFORE_ITEM);
    static Pattern soft =
        TEXT_PATTERN("^(?:[a-z][.)](?=\\s)|\\pL{1,12} ?" NUMBER "\\pL?[:：.]|" NUMBER
                     "(?:\\pL{0,2}[:：.．]|\\s*+(?:[,、→]|[-=]>)|\\s?[-–—](?<!\\s-(?=\\d))|\\pL{0,"
                     "2}\\s))" BEFORE_ITEM);
    const char *rest = pattern_skip(&firm, text);
    rest = rest || !rows_count_up ? rest : pattern_skip(&soft, text);
    return (Numbering){rest, rest ? number_in(text, rest) : 0};
}

/* Whether nothing but a heading comes before this point. */
static bool starts_a_list(const char *text, int start) {
    g_autofree char *before = text_between(text, 0, start);
    return !*before || g_str_has_suffix(before, ":") || g_str_has_suffix(before, "：");
}

GPtrArray *split_at_numbers(const Reader *reader, const char *text) {
    static Pattern number = TEXT_PATTERN("(?<![^\\s,;，；])" FIRM_NUMBER BEFORE_ITEM);
    GPtrArray *rows = g_ptr_array_new();
    Span current = {0, 0};
    g_autoptr(GArray) spans = pattern_spans(&number, text, 2 * MAX_ANSWER_LINES);
    // The numbers may be the lines' own.
    g_autoptr(Parse) list = spans->len > 1 ? read_list(reader, text, REACH_SPELLING) : NULL;
    for (guint i = 0; !list && i < spans->len; i++) {
        Span span = span_at(spans, i);
        int value = number_in(text + span.start, text + span.end);
        if (value == 1 && current.end == 0 && starts_a_list(text, span.start)) {
            current.end = span.end;
        } else if (current.end > 0 && span.start > current.end && value == (int)rows->len + 2) {
            static Pattern joint = TEXT_PATTERN("(?:[-=]{1,2}>|[→⇒])$");
            g_autofree char *row = text_between(text, current.start, span.start);
            g_auto(GStrv) arrow = pattern_groups(&joint, row);
            row[strlen(row) - (arrow ? strlen(arrow[0]) : 0)] = '\0';
            g_strchomp(row);
            g_ptr_array_add(rows, g_string_chunk_insert(reader->pool, row));
            current = span;
        }
    }
    g_ptr_array_add(rows, (char *)text + current.start);
    return rows;
}
