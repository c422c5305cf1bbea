#include "practice/offer.h"

#include "course/exercise.h"
#include "key/blanks.h"
#include "key/lines.h"
#include "source/lexer.h"

typedef struct {
    GPtrArray *lines, *values; // of char *
    bool computes;
    Language language; // of the file that is being read
} Offer;

static void add_distinct(GPtrArray *texts, const char *text) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    lines_append(lines, text, strlen(text), G_MAXUINT);
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        if (!g_str_equal(line, LINE_BLANK) && !line_is_reserved(line) &&
            !g_ptr_array_find_with_equal_func(texts, line, g_str_equal, NULL)) {
            g_ptr_array_add(texts, g_strdup(line));
        }
    }
}

static bool is_mark(const Token *token, const char *marks) {
    return token->kind == TOKEN_MARK && token_is_any(token, marks);
}

static void append_text(const Offer *offer, GString *text, const Token *token) {
    g_autofree char *value = token_value(token, offer->language);
    g_string_append(text, value);
}

/* A string is a value unless it names a module, an event, a file or an encoding. */
static void add_value(Offer *offer, const Token *token) {
    bool is_name =
        token_is_any(token - 1, "from import include") ||
        (is_mark(token - 1, "(") && token_is_any(token - 2, "require import on once off emit"));
    g_autoptr(GString) text = g_string_new(NULL);
    append_text(offer, text, token);
    if (!is_name &&
        !g_regex_match_simple("^(utf-?8|use strict|[\\w./-]+\\.\\w{1,4})$", text->str, 0, 0)) {
        add_distinct(offer->values, text->str);
    }
}

/* Passes over code whose value is not known, up to one of `stops` outside all brackets. */
static const Token *skip_value(Offer *offer, GString *line, const Token *token, const char *stops) {
    for (int depth = 0; token->kind != TOKEN_EDGE; token++) {
        if (depth == 0 && is_mark(token, stops)) {
            break;
        }
        depth += is_mark(token, "( [ { ${") - is_mark(token, ") ] }");
        if (token->kind == TOKEN_STRING) {
            add_value(offer, token);
        }
    }
    if (!g_str_has_suffix(line->str, LINE_BLANK)) {
        g_string_append(line, LINE_BLANK);
    }
    offer->computes = true;
    return token;
}

static const Token *read_template(Offer *offer, GString *line, const Token *token) {
    while (token->kind != TOKEN_EDGE && !is_mark(token, "`")) {
        if (token->kind == TOKEN_TEMPLATE) {
            append_text(offer, line, token);
        } else {
            token = skip_value(offer, line, token + 1, "}");
        }
        token += token->kind != TOKEN_EDGE;
    }
    return token + (token->kind != TOKEN_EDGE);
}

/* Reads the operands that commas and pluses join, and returns the token after them. */
static const Token *read_arguments(Offer *offer, GString *line, const Token *token) {
    for (;; token++) {
        if (token->kind == TOKEN_STRING && is_mark(token + 1, ", + )")) {
            append_text(offer, line, token++);
        } else if (is_mark(token, "`")) {
            token = read_template(offer, line, token + 1);
        } else if (!is_mark(token, ")")) {
            token = skip_value(offer, line, token, ", + )");
        }
        if (!is_mark(token, ", +")) {
            return token;
        }
        g_string_append(line, is_mark(token, ",") ? " " : "");
    }
}

/* `first` is the first argument. Returns the token after the last. */
static const Token *read_print(Offer *offer, const Token *first) {
    g_autoptr(GString) line = g_string_new(NULL);
    const Token *end = read_arguments(offer, line, first);
    g_autoptr(GRegex) conversion = g_regex_new("%[-+.\\d]*[lz]*[cdfgijosuxO]", 0, 0, NULL);
    if (first->kind == TOKEN_STRING && is_mark(first + 1, ",")) {
        g_autofree char *format = token_value(first, offer->language);
        g_autofree char *open =
            g_regex_replace_literal(conversion, format, -1, 0, LINE_BLANK, 0, NULL);
        if (!g_str_equal(open, format)) {
            g_string_assign(line, open);
        }
    }
    add_distinct(offer->lines, line->str);
    return end;
}

/* The code's tokens, with two edges before them and two after. The caller unrefs the array. */
static GArray *code_of(const char *source, Language language) {
    g_autoptr(GArray) all = lex(source, language);
    const Token edges[] = {{.kind = TOKEN_EDGE, .text = ""}, {.kind = TOKEN_EDGE, .text = ""}};
    GArray *code = g_array_new(false, false, sizeof(Token));
    g_array_append_vals(code, edges, G_N_ELEMENTS(edges));
    for (guint i = 0; i < all->len; i++) {
        Token token = g_array_index(all, Token, i);
        token.is_member = false; // so that `log` and `on` can be matched
        if (token.kind != TOKEN_COMMENT && token.kind != TOKEN_DISABLED) {
            g_array_append_val(code, token);
        }
    }
    return g_array_append_vals(code, edges, G_N_ELEMENTS(edges));
}

static void read_source(Offer *offer, const char *name, const char *source) {
    offer->language = language_of(name);
    g_autoptr(GArray) code = code_of(source, offer->language);
    for (const Token *token = &g_array_index(code, Token, 2); token->kind != TOKEN_EDGE;) {
        bool prints = token->kind == TOKEN_WORD && token_is_any(token, "log info console_log say");
        if (prints && is_mark(token + 1, "(")) {
            token = read_print(offer, token + 2);
        } else if (prints && is_mark(token + 1, ",") && token[2].kind == TOKEN_STRING) {
            g_autofree char *text = token_value(token + 2, offer->language);
            add_distinct(offer->lines, text); // a callback and its argument
            token += 3;
        } else {
            offer->computes |= prints; // it is passed on, and may be given anything
            if (token->kind == TOKEN_STRING) {
                add_value(offer, token);
            }
            token++;
        }
    }
}

cJSON *offer_new(const Key *key) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    Offer offer = {.lines = lines, .values = values};
    read_source(&offer, key->source_name, key->source);
    for (guint i = 0; i < key->files->len; i++) {
        const KeyFile *file = key->files->pdata[i];
        if (file->text && is_code_name(file->path)) {
            read_source(&offer, file->path, file->text);
        }
    }
    cJSON *json = cJSON_CreateObject();
    cJSON *line_list = cJSON_AddArrayToObject(json, "lines");
    cJSON *value_list = cJSON_AddArrayToObject(json, "values");
    for (guint i = 0; i < lines->len; i++) {
        cJSON_AddItemToArray(line_list, cJSON_CreateString(lines->pdata[i]));
    }
    for (guint i = 0; offer.computes && i < values->len; i++) {
        if (!g_ptr_array_find_with_equal_func(lines, values->pdata[i], g_str_equal, NULL)) {
            cJSON_AddItemToArray(value_list, cJSON_CreateString(values->pdata[i]));
        }
    }
    return json;
}
