/* Sorting an answer's rows into output, comments, and what only frames them. */
#include "answers/reader.h"

#include "key/lines.h"

#include <string.h>

static bool is_or(const char *text) {
    static Pattern word =
        TEXT_PATTERN("^[\\W_]{0,40}+(?:or|ou|oder|oppure|или|або|或者?|または|또는)[\\W_]*+$");
    return pattern_matches(&word, text);
}

/* Only a language's name is taken for a tag: in ```red the word is output. */
static bool is_fence(const char *text) {
    static Pattern fence =
        TEXT_PATTERN("^(?:```|~~~)[`~]*+\\s?(?:js|javascript|node(?:js)?|mjs|ts|typescript|"
                     "json|c|cpp|console|(?:ba|z)?sh|shell(?:-session)?|powershell|cmd|"
                     "terminal|te?xt|plain(?:text)?|none|output|log|md|markdown)?$");
    return pattern_matches(&fence, text);
}

/* A rule, or a bracket or quote that opens or closes the answer. */
static bool is_frame(const char *text) {
    static Pattern frame = TEXT_PATTERN("^(?:[-=_*~`'\"#>\\s─—↓⇩⬇]++|\\[|\\][;,]?)$");
    return pattern_matches(&frame, text);
}

static bool is_prompt(const Reader *reader, const char *text) {
    static Pattern prompt = TEXT_PATTERN(
        "^(?:\\(\\S{1,40}\\) )?(?:[$%❯](?=\\s|$)|➜\\s|\\[?[\\w.-]{1,40}@[^$#%]{1,200}+[$#%]|"
        "(?:PS )?[a-z]:\\\\[^>]{0,200}+>|[~/]\\S{0,200} ?\\$(?=\\s|$))\\s*+|"
        "^(?:>\\s*+)?(?=node(?:js)? [\\w./\\\\-]{1,200}\\.[cm]?js$|\\./\\S++$)");
    const char *command = pattern_skip(&prompt, text);
    return command && !vocabulary_match(reader->vocabulary, command).line;
}

static bool is_heading(const Reader *reader, const char *text) {
    static Pattern colon = TEXT_PATTERN("[:：][*_`]{0,3}$");
    if (!pattern_matches(&colon, text)) {
        return false;
    }
    // Unless it is a line with a colon of its own, however decorated.
    if (!vocabulary_has_open_line(reader->vocabulary)) {
        return true;
    }
    g_autoptr(Parse) parse = read_row(reader, text);
    const char *line = parse->items->len > 0 ? parse_item(parse, parse->items->len - 1).line : "";
    return !(vocabulary_find(reader->vocabulary, line) && pattern_matches(&colon, line));
}

bool is_label(const Reader *reader, const char *text, bool *is_own_word) {
#define NOUN                                                                                      \
    "(order(?:ing)?|option|alternative|possibility|outcome|scenario|case|variant|version|answer|" \
    "solution|output|result|run)"
    static Pattern label =
        TEXT_PATTERN("^[\\W_]{0,12}+(?:possible )?(?|" NOUN
                     "(?: ?#?\\d{1,4}| (?:[a-z]|i{2,3}|iv|one|two|three|four))|"
                     "(?:first|second|third|fourth|1st|2nd|3rd|\\dth|another) (?:possible )?" NOUN
                     ")[\\W_]{0,12}+$");
    g_auto(GStrv) groups = pattern_groups(&label, text);
    *is_own_word = groups && vocabulary_has_word(reader->vocabulary, groups[1]);
    return groups;
}

bool opens_an_explanation(const char *text) {
    static Pattern title =
        TEXT_PATTERN("^[\\W_]{0,12}+(?:(?:my|the|short|brief|here(?: is|['’]s)) "
                     "){0,2}(?:explanations?|reason(?:s|ing)?|"
                     "justification|rationale|because|why|notes?|comments?)[\\W_]{0,12}+$");
    return pattern_matches(&title, text);
}

/* A label needs no colon to be the heading of an alternative. */
static bool is_plain_label(const Reader *reader, const char *text) {
    bool is_own_word = false;
    return is_label(reader, text, &is_own_word) && !is_own_word &&
           !vocabulary_match(reader->vocabulary, text).line;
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
                     g_string_chunk_insert(reader->pool, phrase(reader->pool, "%.*s%s",
                                                                (int)(end - rest), rest, end + 2)))
               : rest;
}

static Row sort_row(const Reader *reader, const char *text, bool *in_block) {
    if (g_str_equal(text, LINE_OR)) {
        return (Row){.kind = ROW_OR, .text = text};
    }
    const Vocabulary *vocabulary = reader->vocabulary;
    if (vocabulary_find(vocabulary, text)) {
        return (Row){.kind = *in_block ? ROW_COMMENT : ROW_OUTPUT, .text = text};
    }
    if (is_fence(text)) {
        return (Row){.kind = ROW_FRAME, .text = text};
    }
    bool is_known = vocabulary_match(vocabulary, text).line;
    const char *comment = is_known && !*in_block ? NULL : comment_text(reader, text, in_block);
    if (comment) {
        text = comment;
        is_known = vocabulary_match(vocabulary, text).line;
    }
    if (!is_known && is_or(text)) {
        return (Row){.kind = ROW_OR, .text = text};
    }
    if (!is_known && (!*text || is_frame(text) || is_prompt(reader, text))) {
        return (Row){.kind = ROW_FRAME, .text = text};
    }
    if (is_heading(reader, text)) {
        return (Row){.kind = comment ? ROW_FRAME : ROW_HEADING, .text = text};
    }
    return (Row){.kind = comment ? ROW_COMMENT : ROW_OUTPUT, .text = text};
}

GArray *sort_rows(const Reader *reader, const GPtrArray *lines, GHashTable *spaced) {
    GArray *rows = g_array_sized_new(false, false, sizeof(Row), lines->len);
    bool in_block = false;
    bool has_output = false; // of this alternative
    for (guint i = 0; i < lines->len; i++) {
        Row row = sort_row(reader, lines->pdata[i], &in_block);
        row.follows_blank = g_hash_table_contains(spaced, lines->pdata[i]);
        if (!has_output && (row.kind == ROW_OUTPUT || row.kind == ROW_COMMENT) &&
            is_plain_label(reader, row.text)) {
            row.kind = ROW_HEADING;
        }
        has_output = row.kind == ROW_OUTPUT || (has_output && row.kind != ROW_OR);
        g_array_append_val(rows, row);
    }
    return rows;
}
