#include "answers/literals.h"

#include "base/pattern.h"
#include "key/lines.h"

#include <string.h>

typedef struct {
    GHashTable *literals;
    const char *source;
    Language language;
    const Token *tokens, *end;
} Finder;

static void add(const Finder *finder, const char *text, LiteralKind kind, const Token *first) {
    static Pattern conversion = BYTE_PATTERN("%[-+.\\d]{0,8}+[lz]{0,2}+[cdfgijosux]");
    g_autoptr(GString) filled = g_string_new(text);
    g_autoptr(GArray) holes = pattern_spans(&conversion, text, strchr(text, '%') ? G_MAXUINT8 : 0);
    for (guint i = holes->len; i-- > 0;) {
        Span hole = span_at(holes, i);
        g_string_insert_c(g_string_erase(filled, hole.start, hole.end - hole.start), hole.start,
                          '0');
        kind = LITERAL_TEMPLATE;
    }
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    lines_append(lines, filled->str, filled->len, G_MAXUINT);
    for (guint i = 0; i < lines->len; i++) {
        Literal *literal = g_hash_table_lookup(finder->literals, lines->pdata[i]);
        if (!literal) {
            literal = g_new(Literal, 1);
            *literal = (Literal){kind, first->line, (int)(first->text - finder->source), 0};
            g_hash_table_insert(finder->literals, g_strdup(lines->pdata[i]), literal);
        }
        literal->kind = kind == LITERAL_STRING ? kind : literal->kind;
        literal->count++;
    }
}

static void append_value(const Finder *finder, GString *text, const Token *token) {
    g_autofree char *value = token_value(token, finder->language);
    g_string_append(text, value);
}

/* This and the next return the last token that they have read. */
static const Token *add_strings(const Finder *finder, const Token *first) {
    const Token *last = first;
    while (finder->end - last > 2 && token_is_any(last + 1, ", +") &&
           last[2].kind == TOKEN_STRING) {
        last += 2;
    }
    bool are_arguments = last > first && first > finder->tokens && token_is_any(first - 1, "( ,") &&
                         last + 1 < finder->end && token_is_any(last + 1, ") ,");
    g_autoptr(GString) joined = g_string_new(NULL);
    for (ptrdiff_t i = 0; i <= last - first; i += 2) {
        g_string_append(joined, i > 0 && token_is(first + i - 1, ",") ? " " : "");
        gsize start = joined->len;
        append_value(finder, joined, first + i);
        add(finder, joined->str + start, are_arguments ? LITERAL_PIECE : LITERAL_STRING, first + i);
    }
    if (are_arguments) {
        add(finder, joined->str, LITERAL_JOINED, first);
    }
    return last;
}

static const Token *add_literals(const Finder *finder, const Token *token, int depth);

static const Token *add_template(const Finder *finder, const Token *first, int depth) {
    g_autoptr(GString) text = g_string_new(NULL);
    LiteralKind kind = LITERAL_STRING;
    const Token *token = first + 1;
    while (token < finder->end && !token_is(token, "`")) {
        if (token->kind == TOKEN_TEMPLATE) {
            append_value(finder, text, token);
        } else {
            g_string_append_c(text, '0');
            kind = LITERAL_TEMPLATE;
            token = add_literals(finder, token + 1, depth + 1);
        }
        token++;
    }
    add(finder, text->str, kind, first);
    return MIN(token, finder->end - 1);
}

/* Inside `depth` templates, it stops at the brace that closes the innermost one's value. */
static const Token *add_literals(const Finder *finder, const Token *token, int depth) {
    enum { DEEPEST = 16 };
    for (int braces = 0; token < finder->end; token++) {
        if (token->kind == TOKEN_STRING) {
            token = add_strings(finder, token);
        } else if (token->kind == TOKEN_MARK && token_is(token, "`") && depth < DEEPEST) {
            token = add_template(finder, token, depth);
        } else if (token->kind == TOKEN_MARK) {
            braces += token_is_any(token, "{ ${") - token_is(token, "}");
        }
        if (depth > 0 && braces < 0) {
            return token;
        }
    }
    return finder->end - 1;
}

GHashTable *literals_find(const char *source, Language language) {
    GHashTable *literals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) tokens = lex(source, language);
    if (tokens->len > 0) {
        const Token *first = &g_array_index(tokens, Token, 0);
        add_literals(&(Finder){literals, source, language, first, first + tokens->len}, first, 0);
    }
    return literals;
}
