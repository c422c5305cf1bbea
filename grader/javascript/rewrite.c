#include "javascript/rewrite.h"

#include "javascript/chains.h"
#include "javascript/counting.h"
#include "javascript/place.h"

#include <string.h>

#define LOOP HOOKS "Loop"
#define ERROR HOOKS "Error"

G_GNUC_NORETURN static void reject(const Draft *draft, const Token *token, const char *feature) {
    Place place = {.line = token->line};
    g_strlcpy(place.file, draft->path, sizeof place.file);
    refuse_unsupported_at(place, feature);
}

/* catch, throw and await */

/* The line of the block's only await, or of its end if it has several; 0 if it has none. */
static int await_line(const Token *block) {
    int line = 0;
    for (const Token *token = block; token < block->partner; token++) {
        if (token_is(token, "await")) {
            line = line ? block->partner->line : token->line;
        }
    }
    return line;
}

static bool is_declared_const(const Draft *draft, const Token *name) {
    for (const Token *token = draft->tokens + 1; token->kind != TOKEN_EDGE; token++) {
        if (token_is(token, "const") && token[1].length == name->length &&
            strncmp(token[1].text, name->text, (size_t)name->length) == 0) {
            return true;
        }
    }
    return false;
}

/* The engine has one message for a constant and for a read-only property, where V8 has two. */
static void watch_constants(Draft *draft, const Token *block) {
    const Token *last = block;
    for (const Token *first = block + 1; first < block->partner; first = last + 1) {
        last = statement_end(first);
        if (!last) {
            return;
        }
        if (first->kind == TOKEN_WORD && token_is_any(first + 1, "= += -= *= /= ++ --") &&
            is_declared_const(draft, first)) {
            g_autofree char *clause = g_strdup_printf(
                "} catch (" ERROR ") { " HOOKS ".assigned(" ERROR ", '%.*s', () => %.*s); "
                "throw " ERROR " }",
                first->length, first->text, first->length, first->text);
            put_before(draft, first, ";try { ");
            put_after(draft, last, clause);
        }
    }
}

static void rewrite_try(Draft *draft, const Token *keyword) {
    const Token *clause = token_skip(keyword + 1);
    if (!token_is(keyword + 1, "{") || !token_is(clause, "catch")) {
        return;
    }
    const Token *block = token_is(clause + 1, "(") ? token_skip(clause + 1) : clause + 1;
    if (token_is(block, "{")) { // the clause stays as it is, whatever it binds
        put_before(draft, clause,
                   "catch (" ERROR ") { " HOOKS ".caught(" ERROR ", %d); try { throw " ERROR " } ",
                   await_line(keyword + 1));
        put_after(draft, block->partner, "}");
        watch_constants(draft, keyword + 1);
    }
}

static void rewrite_arrow(Draft *draft, const Token *arrow) {
    if (token_is(arrow + 1, "{")) {
        watch_constants(draft, arrow + 1);
    }
}

static void rewrite_function(Draft *draft, const Token *keyword) {
    const Token *parameters = keyword[1].kind == TOKEN_WORD ? keyword + 2 : keyword + 1;
    if (token_is(parameters, "(") && token_is(token_skip(parameters), "{")) {
        watch_constants(draft, token_skip(parameters));
    }
}

static void rewrite_throw(Draft *draft, const Token *keyword) {
    const Token *operand = keyword + 1;
    if (operand->kind != TOKEN_MARK || token_is_any(operand, "{ [ `")) { // else perhaps a method
        put_before(draft, operand, " " HOOKS ".throwing(%d), ", keyword->line);
    }
}

static void rewrite_await(Draft *draft, const Token *keyword) {
    const Token *last = token_is(keyword - 1, "for") ? NULL : unary_expression_end(keyword + 1);
    if (last) {
        put_before(draft, keyword, HOOKS ".resumed(%d, ", keyword->line);
        put_after(draft, last, ")");
    }
}

/* for await. The engine sees an iterator with no return(), and the `finally` makes that call. */

static const Token *first_label(const Token *statement) {
    while (token_is(statement - 1, ":") && statement[-2].kind == TOKEN_WORD &&
           !token_is(statement - 2, "default") && !statement[-2].is_member &&
           !token_is(statement - 3, "case")) {
        statement -= 2;
    }
    return statement;
}

static void rewrite_for_await(Draft *draft, const Token *keyword) {
    const Token *head = keyword + 2;
    if (!token_is(head, "(")) {
        return;
    }
    const Token *of = token_skip(head + 1);
    while (of < head->partner && !token_is(of, "of")) {
        of = token_skip(of);
    }
    const Token *body = token_skip(head);
    const Token *last = statement_end(body);
    if (!last || of >= head->partner) {
        reject(draft, keyword, "this for await loop without braces around its body");
    }
    put_before(draft, first_label(keyword),
               "{ const " LOOP " = " HOOKS ".iteration().forAwait(); try { ");
    put_after(draft, of, " " LOOP ".over(");
    put_before(draft, head->partner, ")");
    put_before(draft, body, "{ " HOOKS ".resumed(%d); " LOOP ".isOpen = true; ", keyword->line);
    put_after(draft, last,
              "} } catch (" ERROR ") { " LOOP ".threw = true; throw " ERROR " } finally { try { "
              "if (" LOOP ".close()) " LOOP ".check(await " LOOP ".closing) } catch (" ERROR
              ") { if (!" LOOP ".threw) throw " ERROR " } } }");
}

static void rewrite_yield(Draft *draft, const Token *keyword) {
    const Token *last = token_is(keyword + 1, "*") ? expression_end(keyword + 2) : NULL;
    if (last) {
        put_after(draft, keyword + 1, " " HOOKS ".iteration().delegate(");
        put_after(draft, last, ")");
    }
}

/* One of Node's objects would show our keys. */
static void rewrite_for_in(Draft *draft, const Token *head) {
    const Token *name = token_is_any(head + 1, "const let var") ? head + 2 : head + 1;
    if (token_is(head, "(") && name->kind == TOKEN_WORD && token_is(name + 1, "in") &&
        expression_end(name + 2) == head->partner - 1) {
        put_after(draft, name + 1, " " HOOKS ".walked(");
        put_before(draft, head->partner, ")");
    }
}

static void rewrite_for(Draft *draft, const Token *keyword) {
    if (token_is(keyword + 1, "await")) {
        rewrite_for_await(draft, keyword);
    } else {
        rewrite_for_in(draft, keyword + 1);
        shorten_for(draft, keyword);
    }
}

/* Declarations that take a value apart. V8 quotes the program if that fails, and the engine does
 * not even tell the place. */

static void pass_through(Draft *draft, const Token *first, const Token *last, const char *hook,
                         const char *message) {
    g_autofree char *ending = g_strdup_printf(", \"%s\")", message);
    put_before(draft, first, " " HOOKS ".%s(", hook);
    put_after(draft, last, ending);
}

/* The first key of an object pattern, if it is bound to a plain name with no default. */
static const Token *first_key(const Token *pattern) {
    const Token *key = pattern + 1;
    const Token *name = token_is(key + 1, ":") ? key + 2 : key;
    bool is_plain = key->kind == TOKEN_WORD && name->kind == TOKEN_WORD;
    return is_plain && token_is_any(name + 1, ", }") ? key : NULL;
}

static void rewrite_declaration(Draft *draft, const Token *keyword) {
    const Token *target = keyword + 1;
    const Token *link = token_skip(target);
    bool is_loop = token_is(link, "of") && token_is(keyword - 2, "for");
    bool is_pattern = token_is(link, "=") && token_is_any(target, "{ [");
    const Token *last = is_loop || is_pattern ? chain_last(link + 1) : NULL;
    if (!last || last != expression_end(link + 1) || token_is(link + 1, "require")) {
        return;
    }
    char *source = chain_text(link + 1, last);
    bool iterates = is_loop || token_is(target, "[");
    const Token *key = iterates ? NULL : first_key(target);
    if (source && key) {
        g_autofree char *message = g_strdup_printf("Cannot destructure property '%.*s' of '%s'",
                                                   key->length, key->text, source);
        pass_through(draft, link + 1, last, "taken", message);
    } else if (source && iterates && !strchr(source, '(') && (is_loop || last == link + 1)) {
        g_autofree char *message = g_strdup_printf("%s is not iterable", source);
        pass_through(draft, link + 1, last, "iterable", message);
    }
    heap_free(source);
}

/* The bracket that closes what `token` stands in, or the edge. */
static const Token *closer_around(const Token *token) {
    while (token->kind != TOKEN_EDGE && !(token->partner && token->partner < token)) {
        token = token_skip(token);
    }
    return token;
}

static bool may_close_pattern(const Token *closer) {
    for (; token_is_any(closer, "} ]"); closer = closer_around(closer + 1)) {
        if (token_is_any(closer + 1, "= of in")) {
            return true;
        }
        if (!token_is_any(closer + 1, ", } ] )")) {
            return false;
        }
    }
    if (!token_is(closer, ")") || !token_is_any(closer + 1, "=> {")) {
        return false;
    }
    const Token *word = closer->partner - 1; // a method may have any name
    return !token_is_any(word, "for if while") || !token_is_any(closer - 1, "} ]");
}

/* A copy of one of Node's objects would have our keys. A list's iterator is looked up once. */
static void rewrite_spread(Draft *draft, const Token *mark) {
    const Token *last = expression_end(mark + 1);
    const Token *closer = closer_around(mark);
    if (last && !may_close_pattern(closer)) {
        put_after(draft, mark, token_is(closer, "}") ? " " HOOKS ".listed(" : " " HOOKS ".spread(");
        put_after(draft, last, ")");
    }
}

/* The first token of `a.b[c]`, given the last. */
static const Token *start_of_member(const Token *last) {
    const Token *first = chain_first(last);
    return first ? first : last->partner - 1;
}

/* The engines turn the key of `o[key]++` into a text a different number of times. */
static void rewrite_subscript(Draft *draft, const Token *open) {
    const Token *close = open->partner;
    bool is_literal = open + 2 == close && open[1].kind != TOKEN_WORD;
    bool is_subscript = token_ends_operand(open - 1) && !token_is_any(close + 1, "= of in");
    if (!is_subscript || is_literal || expression_end(open + 1) != close - 1) {
        return;
    }
    if (token_is_any(close + 1, "++ -- += -= *= /= %= **= <<= >>= >>>= &= |= ^= &&= ||= ?\?=") ||
        token_is_any(start_of_member(close) - 1, "++ --")) {
        put_after(draft, open, " " HOOKS ".updated(");
        put_before(draft, close, ")");
    }
}

/* The last digit of a power may differ from V8's. */
static void rewrite_power(Draft *draft, const Token *mark) {
    const Token *first = chain_first(mark - 1);
    if (!first && (mark[-1].kind == TOKEN_NUMBER || token_is(mark - 1, ")"))) {
        first = mark[-1].partner ? mark[-1].partner : mark - 1;
    }
    const Token *last = unary_expression_end(mark + 1);
    if (first && last && !token_is(last + 1, "**") && !token_is_any(first - 1, "** ++ -- new") &&
        (first->starts_line || !token_ends_operand(first - 1)) && !first[-1].is_member &&
        !token_is_any(first - 1, "} ?.")) {
        put_before(draft, first, " " HOOKS ".inexact(");
        put_after(draft, last, ")");
    }
}

/* Imports, and code that we would not see */

static void rewrite_import(Draft *draft, const Token *keyword) {
    const Token *next = keyword + 1;
    if (token_is(next, "(") && !token_is(token_skip(next), "{")) {
        g_autofree char *importer = g_uri_escape_string(draft->path, "/", false);
        edit_of(draft, keyword)->dropped = true;
        put_before(draft, keyword, HOOKS ".importer('%s')", importer);
    }
    if (token_is(next, "*") && token_is(next + 1, "as") && next[2].kind == TOKEN_WORD &&
        token_is(next + 3, "from") && next[4].kind == TOKEN_STRING &&
        !strchr("./", next[4].text[1])) {
        edit_of(draft, next)->dropped = edit_of(draft, next + 1)->dropped = true;
    }
}

static void rewrite_function_constructor(Draft *draft, const Token *name) {
    if (token_is(name + 1, "(")) {
        reject(draft, name, "the Function constructor");
    }
}

/* Syntax that Node has and the engine lacks */

static void rewrite_using(Draft *draft, const Token *keyword) {
    const Token *name = keyword + 1;
    if (name->kind == TOKEN_WORD && !name->starts_line && token_is_any(name + 1, "= of")) {
        reject(draft, keyword, "a `using` declaration");
    }
}

static const struct {
    const char *word;
    void (*rewrite)(Draft *draft, const Token *word);
} RULES[] = {
    {"try", rewrite_try},
    {"throw", rewrite_throw},
    {"await", rewrite_await},
    {"for", rewrite_for},
    {"while", shorten_while},
    {"do", shorten_do},
    {"yield", rewrite_yield},
    {"import", rewrite_import},
    {"Function", rewrite_function_constructor},
    {"using", rewrite_using},
    {"**", rewrite_power},
    {"const", rewrite_declaration},
    {"let", rewrite_declaration},
    {"var", rewrite_declaration},
    {"...", rewrite_spread},
    {"[", rewrite_subscript},
    {"=>", rewrite_arrow},
    {"function", rewrite_function},
};

char *rewrite(const char *path, const char *source) {
    g_autofree Token *tokens = tokens_read(source, LANGUAGE_JAVASCRIPT);
    if (!tokens) {
        return NULL;
    }
    g_autofree Edit *edits = g_new0(Edit, strlen(source) + 2);
    Draft draft = {path, tokens, edits};
    for (const Token *token = tokens + 1; token->kind != TOKEN_EDGE; token++) {
        for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
            if (token_is(token, RULES[i].word)) {
                RULES[i].rewrite(&draft, token);
            }
        }
    }
    return draft_finish(&draft);
}
