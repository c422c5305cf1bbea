#include "generate/reorder.h"

#include "generate/labels.h"
#include "machine/hash.h"
#include "source/tokens.h"

typedef struct {
    const Token *first, *last;
} Range;

/* What some code mentions, or the functions that it names do. Each set has a bit for a member, so
 * in a large program two may be taken for one. */
typedef struct {
    uint64_t placeholders, variables;
    bool holds_thread;
} Reach;

typedef struct {
    Range range;
    uint64_t variables, rank;
    guint waits_for; // earlier statements that share a variable, and have no place yet
    bool is_placed;
} Statement;

typedef enum { GAP_AS_WRITTEN, GAP_NONE, GAP_BLANK_LINE } Gap;

/* The place of a statement, and the one that now stands there. */
typedef struct {
    const Token *last;
    Range tenant;
    Gap gap; // before it
} Slot;

typedef struct {
    Language language;
    guint32 seed;
    const Token *tokens;
    GHashTable *functions; // from a name to a Range
    GHashTable *variables; // names
    Slot *slots;           // for each token, if a statement that may move begins there
} Program;

/* Names */

static char *name_of(const Token *token) {
    return g_strndup(token->text, (size_t)token->length);
}

static bool is_name(const Program *program, const Token *token) {
    return token->kind == TOKEN_WORD && !token_is_keyword(token, program->language);
}

static bool begins_function(const Token *token) {
    return token_is_any(token, "function async") || token_is(token_skip(token), "=>");
}

static void add_function(Program *program, const Token *name, const Token *first,
                         const Token *last) {
    if (last) {
        g_hash_table_insert(program->functions, name_of(name),
                            g_memdup2(&(Range){first, last}, sizeof(Range)));
    }
}

/* `target` is a name, or the end of a pattern such as { a, b }. */
static void note_assignment(Program *program, const Token *target, const Token *value) {
    if (begins_function(value) && is_name(program, target)) {
        add_function(program, target, value, expression_end(value));
    } else if (!token_is(value, "require")) {
        for (const Token *token = target->partner ? target->partner : target; token <= target;
             token++) {
            if (is_name(program, token)) {
                g_hash_table_add(program->variables, name_of(token));
            }
        }
    }
}

static void find_names(Program *program) {
    for (const Token *token = program->tokens + 1; token->kind != TOKEN_EDGE; token++) {
        const Token *next = token + 1;
        if (token_is_any(next, "= += -= *= /= |= &= ||= &&= ?\?= ++ --")) {
            note_assignment(program, token, token_skip(next));
        } else if (is_name(program, token) && token_is_any(token - 1, "++ --")) {
            g_hash_table_add(program->variables, name_of(token));
        } else if (is_name(program, token) && token_is(next, "(") &&
                   token_is(token_skip(next), "{")) {
            add_function(program, token, token_skip(next), token_skip(next)->partner);
        }
    }
}

static void add_reach(const Program *program, Range range, GHashTable *visited, Reach *reach) {
    const char *limit = range.last->text + range.last->length;
    guint number = 0;
    for (const char *at = range.first->text;
         placeholder_find(at, (size_t)(limit - at), &number, &at);) {
        reach->placeholders |= 1ULL << number % 64;
    }
    for (const Token *token = range.first; token <= range.last; token++) {
        if (token->kind != TOKEN_WORD) {
            continue;
        }
        g_autofree char *name = name_of(token);
        Range *function = g_hash_table_lookup(program->functions, name);
        reach->holds_thread |= token_is_any(token, "while block");
        if (g_hash_table_contains(program->variables, name)) {
            reach->variables |= 1ULL << g_str_hash(name) % 64;
        } else if (function && g_hash_table_add(visited, function)) {
            add_reach(program, *function, visited, reach);
        }
    }
}

static Reach reach_of(const Program *program, Range range) {
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    Reach reach = {0};
    add_reach(program, range, visited, &reach);
    return reach;
}

/* Statements */

/* Whether the statement itself, as against a callback in it, pauses or ends its function. */
static bool leaves_function(Range range) {
    for (const Token *token = range.first; token && token <= range.last; token++) {
        if (token_is_any(token, "await yield throw_error process_exit exit") ||
            (token_is(token, "process") && token_is(token + 1, ".") &&
             g_str_has_prefix(token[2].text, "exit"))) {
            return true;
        }
        if (token_is_any(token, "=> function")) {
            token = expression_end(token + 1);
            if (!token) {
                return true;
            }
        }
    }
    return false;
}

/* Only a call or an assignment that has its lines to itself. Nothing crosses any other. */
static bool may_move(const Program *program, Range range) {
    const Token *first = range.first;
    bool is_declaration = first[1].kind == TOKEN_WORD || token_is(first + 1, "*");
    bool is_expression = is_name(program, first) ? !is_declaration : token_is_any(first, "new (");
    bool has_own_lines =
        first->starts_line && (range.last[1].starts_line || range.last[1].kind == TOKEN_EDGE);
    return is_expression && has_own_lines && !leaves_function(range) &&
           !reach_of(program, (Range){first, first}).holds_thread;
}

static Statement *place_next(GArray *statements) {
    Statement *all = (Statement *)statements->data;
    Statement *end = all + statements->len;
    Statement *next = NULL;
    for (Statement *each = all; each < end; each++) {
        if (!each->is_placed && each->waits_for == 0 && (!next || each->rank < next->rank)) {
            next = each;
        }
    }
    g_assert(next);
    next->is_placed = true;
    for (Statement *later = next + 1; later < end; later++) {
        later->waits_for -= (later->variables & next->variables) != 0;
    }
    return next;
}

static bool is_long(Range range) {
    return range.last->line > range.first->line;
}

/* Blank lines that set long statements off must move with them. */
static bool sets_long_ones_off(const GArray *statements) {
    for (guint i = 1; i < statements->len; i++) {
        Range before = g_array_index(statements, Statement, i - 1).range;
        Range after = g_array_index(statements, Statement, i).range;
        if ((is_long(before) || is_long(after)) && after.first->line > before.last->line + 1) {
            return true;
        }
    }
    return false;
}

/* Empties `statements`, which follow one another. */
static void shuffle(Program *program, GArray *statements) {
    bool moves_gaps = sets_long_ones_off(statements);
    bool was_long = false;
    for (guint i = 0; i < statements->len; i++) {
        Range place = g_array_index(statements, Statement, i).range;
        Slot slot = {place.last, place_next(statements)->range, GAP_AS_WRITTEN};
        if (moves_gaps && i > 0) {
            slot.gap = was_long || is_long(slot.tenant) ? GAP_BLANK_LINE : GAP_NONE;
        }
        was_long = is_long(slot.tenant);
        program->slots[place.first - program->tokens] = slot;
    }
    g_array_set_size(statements, 0);
}

static void add_statement(const Program *program, GArray *statements, Range range) {
    Reach reach = reach_of(program, range);
    uint64_t identity = reach.placeholders ? hash_add(0, reach.placeholders) : statements->len;
    Statement statement = {
        .range = range, .variables = reach.variables, .rank = hash_add(program->seed, identity)};
    for (guint i = 0; i < statements->len; i++) {
        statement.waits_for +=
            (g_array_index(statements, Statement, i).variables & reach.variables) != 0;
    }
    g_array_append_val(statements, statement);
}

static void shuffle_block(Program *program, const Token *first) {
    g_autoptr(GArray) statements = g_array_new(FALSE, FALSE, sizeof(Statement));
    for (const Token *last = NULL; (last = statement_end(first)); first = last + 1) {
        if (may_move(program, (Range){first, last})) {
            add_statement(program, statements, (Range){first, last});
        } else {
            shuffle(program, statements);
        }
    }
    shuffle(program, statements);
}

/* The text from `at` up to a statement, which begins its line. */
static void write_up_to(GString *out, const char *at, const Token *first, Gap gap) {
    if (gap != GAP_AS_WRITTEN) {
        const char *line_end = g_strrstr_len(at, first->text - at, "\n");
        at = !line_end ? at : line_end - (line_end[-1] == '\r');
        g_string_append_len(out, at, line_end && gap == GAP_BLANK_LINE ? line_end + 1 - at : 0);
    }
    g_string_append_len(out, at, first->text - at);
}

/* Writes the text from `at` to the end of the range, with the tenants of the slots in it. */
static void write_range(const Program *program, GString *out, const char *at, Range range) {
    for (const Token *token = range.first + 1; token <= range.last; token++) {
        Slot slot = program->slots[token - program->tokens];
        if (slot.last) {
            write_up_to(out, at, token, slot.gap);
            write_range(program, out, slot.tenant.first->text, slot.tenant);
            token = slot.last;
            at = token->text + token->length;
        }
    }
    g_string_append_len(out, at, range.last->text + range.last->length - at);
}

char *reordered(const char *source, Language language, guint32 seed) {
    g_autofree Token *tokens = tokens_read(source, language);
    if (!tokens) {
        return g_strdup(source);
    }
    const Token *end = tokens + 1;
    while (end->kind != TOKEN_EDGE) {
        end++;
    }
    g_autoptr(GHashTable) functions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree Slot *slots = g_new0(Slot, (size_t)(end - tokens) + 1);
    Program program = {language, seed, tokens, functions, variables, slots};
    find_names(&program);
    if (language == LANGUAGE_JAVASCRIPT) {
        shuffle_block(&program, tokens + 1);
    }
    for (const Token *token = tokens + 1; token < end; token++) {
        if (token_is(token, "{") && token_is_any(token - 1, ") => else do try catch finally")) {
            shuffle_block(&program, token + 1);
        }
    }
    GString *out = g_string_new(NULL);
    write_range(&program, out, source, (Range){tokens, end});
    return g_string_free(out, FALSE);
}
