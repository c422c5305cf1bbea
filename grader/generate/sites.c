#include "generate/sites.h"

#include "generate/labels.h"

#include <string.h>

/* An open bracket. */
typedef struct {
    const Token *callee; // the word before it, or NULL
    int argument;
} Call;

typedef struct {
    const char *source;
    Language language;
    GArray *calls, *sites;
} Finder;

static void site_clear(void *site) {
    g_free(((Site *)site)->text);
    g_free(((Site *)site)->role);
}

#define PRINTERS "log info say console_log puts printf"

/* A function's or a method's. `token` may be NULL. */
static bool is_name_among(const Token *token, const char *names) {
    return token && token_is_any(&(Token){TOKEN_WORD, token->text, .length = token->length}, names);
}

static bool has_letter_or_digit(const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        if (g_unichar_isalnum(g_utf8_get_char(text))) {
            return true;
        }
    }
    return false;
}

/* The part of `token` between two offsets. What joins it to a value, as in "sum: ", stays. */
static void add_site(Finder *finder, const Token *token, int from, int to) {
    while (from < to && token->text[from] == ' ') {
        from++;
    }
    while (to > from && strchr(" :=,", token->text[to - 1])) {
        to--;
    }
    Token part = {.kind = TOKEN_TEMPLATE, .text = token->text + from, .length = to - from};
    g_autofree char *text = token_value(&part, finder->language);
    Call call = g_array_index(finder->calls, Call, finder->calls->len - 1);
    if (!has_letter_or_digit(text) || is_name_among(call.callee, "join require")) {
        return;
    }
    bool follows_printer = call.callee && call.argument > 0 && is_name_among(token - 2, PRINTERS);
    size_t start = (size_t)(token->text - finder->source);
    Site site = {.from = start + (size_t)from,
                 .to = start + (size_t)to,
                 .text = g_steal_pointer(&text),
                 .role = call.callee ? g_strdup_printf("%.*s %d", call.callee->length,
                                                       call.callee->text, call.argument)
                                     : NULL,
                 .is_number = token->kind == TOKEN_NUMBER,
                 .is_printed = follows_printer || is_name_among(call.callee, PRINTERS),
                 .label = NO_LABEL};
    g_array_append_val(finder->sites, site);
}

/* The length of the line break, tab or format directive at `at`; else 0. */
static int gap_length(const char *at) {
    if (*at == '\n' || *at == '\r') {
        return 1;
    }
    if (*at == '\\') {
        return at[1] && strchr("nrt", at[1]) ? 2 : 0;
    }
    size_t flags = *at == '%' ? 1 + strspn(at + 1, "-+#.*lhz" G_CSET_DIGITS) : 0;
    return flags > 0 && (g_ascii_isalpha(at[flags]) || at[flags] == '%') ? (int)flags + 1 : 0;
}

static void add_pieces(Finder *finder, const Token *token) {
    int quote = token->kind == TOKEN_STRING;
    int end = token->length - quote;
    int from = quote;
    for (int at = from; at < end;) {
        int gap = gap_length(token->text + at);
        if (gap > 0) {
            add_site(finder, token, from, at);
            from = at += gap;
        } else {
            at += token->text[at] == '\\' ? 2 : 1;
        }
    }
    add_site(finder, token, from, MAX(from, end));
}

static void follow_brackets(GArray *calls, const Token *token) {
    if (token_is_any(token, "( [ { ${")) {
        bool is_call = token_is(token, "(") && token[-1].kind == TOKEN_WORD;
        g_array_append_vals(calls, &(Call){is_call ? token - 1 : NULL, 0}, 1);
    } else if (token_is_any(token, ") ] }") && calls->len > 1) {
        g_array_set_size(calls, calls->len - 1);
    } else if (token_is(token, ",")) {
        g_array_index(calls, Call, calls->len - 1).argument++;
    }
}

GArray *sites_find(const char *source, Language language) {
    g_autoptr(GArray) tokens = lex(source, language);
    g_autoptr(GArray) calls = g_array_new(FALSE, TRUE, sizeof(Call));
    g_array_set_size(calls, 1);
    Finder finder = {source, language, calls, g_array_new(FALSE, FALSE, sizeof(Site))};
    g_array_set_clear_func(finder.sites, site_clear);
    for (guint i = 1; i + 1 < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        if (token->kind == TOKEN_STRING || token->kind == TOKEN_TEMPLATE) {
            add_pieces(&finder, token);
        } else if (token->kind == TOKEN_NUMBER && language == LANGUAGE_JAVASCRIPT &&
                   token_is_any(token - 1, "( , return =>") && token_is_any(token + 1, ") , ;")) {
            add_site(&finder, token, 0, token->length);
        } else {
            follow_brackets(calls, token);
        }
    }
    return finder.sites;
}

char *sites_mark(const char *source, const GArray *sites) {
    GString *marked = g_string_new(NULL);
    size_t done = 0;
    for (guint i = 0; i < sites->len; i++) {
        const Site *site = &g_array_index(sites, Site, i);
        if (site->label != NO_LABEL) {
            g_autofree char *placeholder = placeholder_new((guint)site->label);
            const char *quote = site->is_number ? "'" : "";
            g_string_append_len(marked, source + done, (gssize)(site->from - done));
            g_string_append_printf(marked, "%s%s%s", quote, placeholder, quote);
            done = site->to;
        }
    }
    return g_string_free(g_string_append(marked, source + done), FALSE);
}
