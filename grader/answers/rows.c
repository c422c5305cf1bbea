/* Sorting an answer's rows by the marks that say, in any language, that a row is no output. */
#include "answers/reader.h"

#include "answers/keywords.h"
#include "key/lines.h"

#include <string.h>

static bool spells_a_line(const Reader *reader, const char *text) {
    Match match = vocabulary_match(reader->vocabulary, text, REACH_SPELLING);
    return match.line && match.kind <= LINE_STDERR;
}

/* A fence, a rule, a bracket or quote that opens or closes the answer, a shell's prompt, or what
 * Node prints below an error. */
static bool is_frame(const Reader *reader, const char *text) {
    static Pattern frame = TEXT_PATTERN(
        "^(?:[-=_*~`'\"#>\\s─—↓⇩⬇]*+|\\[|\\][;,]?|(?:```|~~~)[`~]*+\\s?[a-z-]{1,16})$");
    static Pattern prompt = TEXT_PATTERN(
        "^(?:\\(\\S{1,40}\\) )?(?:[$%❯](?=\\s|$)|➜\\s|\\[?[\\w.-]{1,40}@[^$#%]{1,200}+[$#%]|"
        "(?:PS )?[a-z]:\\\\[^>]{0,200}+>|[~/]\\S{0,200} ?\\$(?=\\s|$))\\s*+|"
        "^(?:>\\s*+)?(?=node(?:js)? [\\w./\\\\-]{1,200}\\.[cm]?js$|\\./\\S++$)");
    static Pattern stack = TEXT_PATTERN(
        "^at (?:.{1,400}:\\d++:\\d++\\)?|.{1,200} \\((?:<anonymous>|native|index \\d++)\\))"
        "(?: \\{)?$|^Node\\.js v[\\d.]++$");
    const char *command = pattern_skip(&prompt, text);
    g_autoptr(Parse) output = command ? read_row(reader, command, false) : NULL;
    return (command && !output) || pattern_matches(&frame, text) || pattern_matches(&stack, text);
}

/* It is a word such as `Output`, or ends in a colon that is not a line's own. */
static bool is_heading(const Reader *reader, const char *text) {
    static Pattern colon = TEXT_PATTERN("[:：][*_`]{0,3}$");
    if (!pattern_matches(&colon, text)) {
        return keyword_meaning(text) == MEANS_ANSWER &&
               !vocabulary_match(reader->vocabulary, text, REACH_SPELLING).line;
    }
    g_autoptr(Parse) parse = read_row(reader, text, false);
    const Item *last =
        parse && parse->items->len > 0 ? parse_item(parse, parse->items->len - 1) : NULL;
    return !(last && last->match.kind == LINE_PRINTED && last->match.reach <= REACH_SPELLING &&
             !last->remark);
}

/* `Order 1`, `Option A` or `Second possibility`, unless the program could print such a line. */
static bool is_order_label(const Reader *reader, const char *text) {
    static Pattern label =
        TEXT_PATTERN("^[*_(\\[]{0,3}(?|(?:first|second|third|fourth) (\\pL{1,20})|"
                     "([\\pL\\pM ]{1,20}?) #?(?:\\d{1,3}|[a-z]))[*_)\\].]{0,3}$");
    g_auto(GStrv) parts = pattern_groups(&label, text);
    if (!parts || keyword_meaning(parts[1]) != MEANS_ORDER) {
        return false;
    }
    g_autoptr(Parse) parse = read_row(reader, text, false);
    return !parse || parse->items->len == 0;
}

/* The text of a comment, or NULL. `in_block` says whether a block comment is open. */
static const char *comment_text(const Reader *reader, const char *text, bool *in_block) {
    static Pattern line_mark = TEXT_PATTERN("^(?://++(?:\\s?=>)?|#++(?!\\d))\\s*+");
    static Pattern block_mark = TEXT_PATTERN("^/\\*(?:\\*(?!/))*+\\s*+");
    static Pattern margin = TEXT_PATTERN("^(?:\\*(?:\\s++|$))?");
    const char *rest = pattern_skip(*in_block ? &margin : &block_mark, text);
    if (!rest) {
        return pattern_skip(&line_mark, text);
    }
    const char *end = strstr(rest, "*/");
    *in_block = !end;
    // What follows the end of a block is kept with it, so that no output is dropped unseen.
    return end ? g_strstrip(
                     (char *)phrase(reader->pool, "%.*s%s", (int)(end - rest), rest, end + 2))
               : rest;
}

/* The words of a name or a row, as a set: people write their names in either order. */
static GHashTable *words_of(const char *text) {
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *spaced = g_strdelimit(g_strdup(text), "-[].", ' ');
    g_auto(GStrv) terms = find_terms(spaced);
    for (char **term = terms; *term; term++) {
        if (g_unichar_isalnum(g_utf8_get_char(*term))) {
            g_hash_table_add(words, g_strdup(*term));
        }
    }
    return words;
}

/* Whether the text is one or more whole names, and nothing else. */
static bool is_only_names(const char *const *names, const char *text) {
    g_autoptr(GHashTable) typed = words_of(text);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *names; names++) {
        g_autoptr(GHashTable) words = words_of(*names);
        g_autoptr(GList) list = g_hash_table_get_keys(words);
        const GList *lacking = list;
        while (lacking && g_hash_table_contains(typed, lacking->data)) {
            lacking = lacking->next;
        }
        for (const GList *word = list; word && !lacking; word = word->next) {
            g_hash_table_add(named, g_strdup(word->data));
        }
    }
    return g_hash_table_size(named) > 0 && g_hash_table_size(named) == g_hash_table_size(typed);
}

/* With or without a label, as in `Name: Sample Student`. */
static bool is_name(const char *const *names, const char *text) {
    enum { LONGEST = 300 };
    static Pattern label = TEXT_PATTERN("^[^:：]{1,30}+[:：]");
    if (!names || strlen(text) > LONGEST) {
        return false;
    }
    const char *labelled = pattern_skip(&label, text);
    return is_only_names(names, text) || (labelled && is_only_names(names, labelled));
}

/* An exercise may be named after its lines, and a student's id may be a number that it prints. */
static Row sort_name(const Reader *reader, const char *text, RowKind otherwise) {
    g_autoptr(Parse) parse = otherwise == ROW_TEXT ? read_row(reader, text, false) : NULL;
    bool is_output = parse && !parse->doubt && parse_item(parse, 0)->match.kind == LINE_PRINTED &&
                     parse_item(parse, 0)->match.reach <= REACH_SPELLING;
    return (Row){.kind = is_output ? otherwise : ROW_NAME, .text = text, .is_also_a_name = true};
}

static Row sort_row(const Reader *reader, const char *text, bool *in_block) {
    if (g_str_equal(text, LINE_OR)) {
        return (Row){.kind = ROW_OR, .text = text};
    }
    if (!*in_block && vocabulary_match(reader->vocabulary, text, REACH_EXACT).line) {
        return (Row){.kind = ROW_TEXT, .text = text};
    }
    const char *comment =
        *in_block || !spells_a_line(reader, text) ? comment_text(reader, text, in_block) : NULL;
    Row row = {.kind = comment ? ROW_COMMENT : ROW_TEXT, .text = comment ? comment : text};
    if (spells_a_line(reader, row.text)) {
        return row;
    }
    static Pattern rule = TEXT_PATTERN("^[=~#/|<>\\[\\s]*+(.*?)[=~#/|<>\\]\\s]*+$");
    g_auto(GStrv) inside = strlen(row.text) < G_MAXUINT8 ? pattern_groups(&rule, row.text) : NULL;
    row.kind = inside && keyword_meaning(inside[1]) == MEANS_OR ? ROW_OR
               : is_frame(reader, row.text)                     ? ROW_FRAME
               : !comment && is_heading(reader, row.text)       ? ROW_HEADING
                                                                : row.kind;
    return row;
}

static bool is_pointer(const char *text) {
    return *text == '^' && !text[strspn(text, "^")];
}

/* Above an uncaught error, Node prints its place, that line of the source, and a pointer. */
static void frame_excerpt(GArray *rows) {
    static Pattern place = BYTE_PATTERN("^\\S.*\\.[cm]?js:\\d++$");
    Row *first = rows->len >= 3 ? &g_array_index(rows, Row, rows->len - 3) : NULL;
    if (first && is_pointer(first[2].text) && pattern_matches(&place, first->text)) {
        first[0].kind = first[1].kind = first[2].kind = ROW_FRAME;
    }
}

GArray *sort_rows(const Reader *reader, const char *const *names, const GPtrArray *lines,
                  GHashTable *spaced) {
    GArray *rows = g_array_sized_new(false, false, sizeof(Row), lines->len);
    bool in_block = false;
    for (guint i = 0; i < lines->len; i++) {
        Row row = sort_row(reader, lines->pdata[i], &in_block);
        bool begins_order = i == 0 || g_array_index(rows, Row, i - 1).kind == ROW_OR;
        if (row.kind == ROW_TEXT && begins_order && is_order_label(reader, row.text)) {
            row.kind = ROW_HEADING;
        }
        if (row.kind <= ROW_HEADING && is_name(names, row.text)) {
            row = sort_name(reader, row.text, row.kind);
        }
        row.follows_blank = g_hash_table_contains(spaced, lines->pdata[i]);
        g_array_append_val(rows, row);
        frame_excerpt(rows);
    }
    return rows;
}
