/* A row that is no line of the program is a wrong line, unless it looks like another way to say
 * something about the output. Those forms are too rare to read and too costly to misread. */
#include "answers/reader.h"

#include <string.h>

static struct {
    Pattern form;
    const char *problem;
} OTHER_FORMS[] = {
    {TEXT_PATTERN("\\b(?:console[._]log|printf)\\s*+\\("), "is code, not output"},
    {TEXT_PATTERN(
         "^(?:Uncaught\\b|\\w{0,20}Error(?::|$)|at .{1,200}:\\d|\\(node:\\d|Node\\.js v\\d)|"
         "\\b(?:throws|crash(?:es|ed)|forever|hangs|never (?:ends|stops|exits|finishes))\\b"),
     "seems to be about how the program ends, which is written `(crashes)` or `(never ends)`"},
    {TEXT_PATTERN("^\\W*+(?:\\.\\.\\.|…|etc\\b|and so on)|^[(（]?(?:\\.\\.\\.|…)|^[x×]\\d++$"),
     "stands for lines that are not written out"},
    {TEXT_PATTERN("^\\W*+(?:because|explanation|reason(?:ing)?)\\b.|^[(（].*+(?<=[)）])$|^or\\s|"
                  "^either$|^\\W*+(?:notes?|why|justification|rationale)\\W{0,3}[:：]|"
                  "\\b(?:any|either) order\\b|vice versa"),
     "may be a remark or a line of output"},
    {TEXT_PATTERN(
         "^(?:the |my )?(?:output|answer|result|prediction)s?(?: is)?$|^(?:name|student):|^```"),
     "may be a heading or a line of output"},
};

/* Whether it is built around printable lines: `green or blue`, `| 2 | green |`, `green x3`. */
static bool talks_of_lines(const Reader *reader, const char *text) {
    enum { WORDS_OF_A_SENTENCE = 3 };
    static Pattern structure =
        TEXT_PATTERN("[][(){}|:：=<>/~,;，\\t\\p{So}]|\\b(?:or|after|before)\\b");
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    int other_words = vocabulary_mentions(reader->vocabulary, text, lines);
    if (lines->len != 1) {
        return lines->len > 1;
    }
    bool may_be_an_article = strlen(lines->pdata[0]) == 1;
    return other_words == 0 || pattern_matches(&structure, text) || is_hedge(text) ||
           (other_words >= WORDS_OF_A_SENTENCE && !may_be_an_article);
}

bool has_a_known_tag(const Reader *reader, const char *text) {
    const char *colon = strchr(text, ':');
    g_autofree char *tag = colon ? text_between(text, 0, (int)(colon - text)) : NULL;
    g_autoptr(GArray) words = find_words(text, G_MAXUINT8);
    return tag && vocabulary_continues(reader->vocabulary, tag, colon) &&
           (int)words->len <= vocabulary_most_words(reader->vocabulary);
}

static const char *other_form(const Reader *reader, const char *text) {
    if (has_a_known_tag(reader, text)) {
        return NULL;
    }
    // Where the program prints `run 1`, a `run 3` further down is only a wrong line.
    bool is_own_word = false;
    if ((is_label(reader, text, &is_own_word) && (reader->is_first || !is_own_word)) ||
        opens_an_explanation(text)) {
        return "may be a heading or a line of output";
    }
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_FORMS); i++) {
        if (pattern_matches(&OTHER_FORMS[i].form, text)) {
            return OTHER_FORMS[i].problem;
        }
    }
    return talks_of_lines(reader, text) ? "is neither a printed line nor a plain list of them"
                                        : NULL;
}

Parse *read_unknown(const Reader *reader, const char *text) {
    const char *problem = other_form(reader, text);
    Parse *parse = parse_doubt(problem ? doubt_about(reader, text, problem) : NULL);
    Item item = {.line = g_string_chunk_insert_const(reader->pool, text)};
    g_array_append_val(parse->items, item);
    return parse;
}
