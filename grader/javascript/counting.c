#include "javascript/counting.h"

#include "javascript/rewrite.h"

#include <string.h>

/* The tokens from `first` up to, and without, `end`. */
typedef struct {
    const Token *first, *end;
} Span;

#define WORD(token) (token)->length, (token)->text

static bool same_word(const Token *one, const Token *other) {
    return one && one->kind == TOKEN_WORD && one->length == other->length &&
           strncmp(one->text, other->text, (size_t)one->length) == 0;
}

/* The variable that an expression would change, if it is a step or a sum. */
static const Token *target_of(Span span) {
    return span.first + token_is_any(span.first, "++ --");
}

/* 1 or -1 if the span only steps the variable; else 0. */
static int step_of(const Token *variable, Span span) {
    const Token *mark = span.first + (target_of(span) == span.first);
    ptrdiff_t count = span.end - span.first;
    bool steps = (count == 2 && token_is_any(mark, "++ --")) ||
                 (count == 3 && token_is_any(mark, "+= -=") && token_is(mark + 1, "1"));
    if (!steps || !same_word(variable, target_of(span))) {
        return 0;
    }
    return mark->text[0] == '+' ? 1 : -1;
}

/* Arithmetic on numbers and on variables that the loop leaves alone, as text; else NULL. */
static char *fixed_bound(Span bound, const Token *counter, const Token *total) {
    for (const Token *token = bound.first; token < bound.end; token++) {
        bool is_call = token_is(token, "(") && token_ends_operand(token - 1);
        bool is_name = token->kind == TOKEN_WORD && token_ends_operand(token);
        bool is_plain =
            is_name || token->kind == TOKEN_NUMBER || token_is_any(token, "+ - * ** / ( )");
        if (!is_plain || is_call || same_word(counter, token) || same_word(total, token)) {
            return NULL;
        }
    }
    GString *text = g_string_new("");
    for (const Token *token = bound.first; token < bound.end; token++) {
        g_string_append_printf(text, " %.*s", WORD(token));
    }
    return g_string_free(text, false);
}

/* An assignment that takes the counter to its last value, or NULL. */
static char *jump(Span test, Span update, const Token *total) {
    const Token *counter = test.first;
    int step = step_of(counter, update);
    if (!step || !token_is_any(counter + 1, step > 0 ? "< <=" : "> >=")) {
        return NULL;
    }
    g_autofree char *bound = fixed_bound((Span){counter + 2, test.end}, counter, total);
    return bound ? g_strdup_printf("%.*s = " HOOKS ".skip(%.*s, %s, %d, %d)", WORD(counter),
                                   WORD(counter), bound, step, counter[1].length == 2)
                 : NULL;
}

/* A loop's body without its braces and its last semicolon. `first` is NULL if it is unclear. */
static Span body_of(const Token *head) {
    const Token *first = token_skip(head);
    const Token *last = token_is(head, "(") ? statement_end(first) : NULL;
    if (!last) {
        return (Span){NULL, NULL};
    }
    Span body = token_is(first, "{") ? (Span){first + 1, last} : (Span){first, last + 1};
    body.end -= body.end > body.first && token_is(body.end - 1, ";");
    return body;
}

static Span clause_at(const Token *first, const Token *end) {
    const Token *token = first;
    while (token < end && !token_is(token, ";")) {
        token = token_skip(token);
    }
    return (Span){first, token};
}

static bool names_a_date(const Token *word) {
    g_autofree char *name = g_strndup(word->text, (gsize)word->length);
    return g_strv_contains((const char *[]){"now", "Date", "getTime", "bigint", NULL}, name);
}

static bool is_arithmetic(const Token *token) {
    return (token->kind == TOKEN_WORD && !token_is_any(token, "await yield")) ||
           token->kind == TOKEN_NUMBER || token_is_any(token, "+ - * / ( ) . < <= > >=");
}

/* Whether a test reads the date, and calls and changes nothing else. */
static bool only_reads_date(Span test) {
    bool reads = false;
    for (const Token *token = test.first; token < test.end; token++) {
        bool is_call = token_is(token, "(") && token > test.first && token_ends_operand(token - 1);
        bool is_date = token[-1].kind == TOKEN_WORD && names_a_date(token - 1);
        if (!is_arithmetic(token) || (is_call && !is_date)) {
            return false;
        }
        reads |= is_call;
    }
    return reads;
}

/* Such a loop need turn only once a millisecond. `body` is all that it does beside its test. */
static void mark_spin(Draft *draft, Span test, Span body) {
    if (!only_reads_date(test)) {
        return;
    }
    const Token *total = target_of(body);
    if (body.first == body.end) {
        put_before(draft, test.first, HOOKS ".spin(0), ");
    } else if (step_of(total, body) > 0) {
        put_before(draft, test.first, "typeof %.*s === 'number' && (%.*s += " HOOKS ".spin(1)), ",
                   WORD(total), WORD(total));
    }
}

/* The same for a loop that only keeps the date in a variable: `now = Date.now()`. */
static void mark_stored_spin(Draft *draft, Span test, Span body) {
    if (body.end - body.first < 3 || !token_is(body.first + 1, "=")) {
        return;
    }
    Span reading = {body.first + 2, body.end};
    bool is_plain = body.first->kind == TOKEN_WORD && only_reads_date(reading);
    for (const Token *token = reading.first; token < reading.end; token++) {
        is_plain &= !same_word(body.first, token) && !token->starts_line;
    }
    for (const Token *token = test.first; token < test.end; token++) {
        bool is_call = token_is(token, "(") && token > test.first && token_ends_operand(token - 1);
        is_plain &= is_arithmetic(token) && !is_call;
    }
    if (is_plain) {
        put_before(draft, body.first, HOOKS ".spin(0), ");
    }
}

void shorten_for(Draft *draft, const Token *keyword) {
    const Token *head = keyword + 1;
    Span body = body_of(head);
    if (!body.first) {
        return;
    }
    Span test = clause_at(clause_at(head + 1, head->partner).end + 1, head->partner);
    Span update = {test.end + 1, head->partner};
    if (test.end < head->partner && (body.first == body.end || update.first == update.end)) {
        mark_spin(draft, test, body.first == body.end ? update : body);
    }
    const Token *counter = test.first;
    const Token *total = body.first < body.end ? target_of(body) : NULL;
    g_autofree char *to_last = test.end < head->partner ? jump(test, update, total) : NULL;
    if (!to_last || same_word(total, counter)) {
        return;
    }
    if (!total) {
        put_before(draft, update.first, "%s, ", to_last);
        return;
    }
    bool sums = body.end - body.first == 3 && total->kind == TOKEN_WORD &&
                token_is(total + 1, "+=") && same_word(counter, total + 2);
    if (sums || step_of(total, body) > 0) {
        put_before(draft, update.first,
                   "typeof %.*s === 'number' && (%.*s = " HOOKS ".tally(%.*s, %.*s, %s, %d)), ",
                   WORD(total), WORD(total), WORD(total), WORD(counter), to_last, sums);
    }
}

/* What follows the `while (...)` of a `do` is no body. */
static bool may_end_a_do(const Draft *draft, const Token *keyword) {
    const Token *token = draft->tokens + 1;
    while (token < keyword && !token_is(token, "do")) {
        token++;
    }
    return token < keyword;
}

void shorten_while(Draft *draft, const Token *keyword) {
    const Token *head = keyword + 1;
    Span body = body_of(head);
    if (!body.first || may_end_a_do(draft, keyword)) {
        return;
    }
    Span test = {head + 1, head->partner};
    g_autofree char *to_last = jump(test, body, NULL);
    if (to_last) {
        put_before(draft, body.first, "%s, ", to_last);
    }
    mark_spin(draft, test, body);
    mark_stored_spin(draft, test, body);
}

void shorten_do(Draft *draft, const Token *keyword) {
    const Token *block = keyword + 1;
    const Token *ending = token_skip(block);
    if (token_is(block, "{") && token_is(ending, "while") && token_is(ending + 1, "(")) {
        Span body = {block + 1, block->partner - token_is(block->partner - 1, ";")};
        mark_stored_spin(draft, (Span){ending + 2, ending[1].partner}, body);
    }
}
