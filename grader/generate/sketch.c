#include "generate/sketch.h"

#include <string.h>

enum { MOST_NESTED_CALLBACKS = 3, MOST_IN_A_CALLBACK = 5, MOST_OF_A_RARE_FORM = 2 };

static Sketch *statement_new(int form) {
    return g_node_new(GINT_TO_POINTER(form));
}

void sketch_free(Sketch *sketch) {
    g_node_destroy(sketch);
}

static bool is_any(const Sketch *statement, const char *forms) {
    return statement && strchr(forms, (int)form_of(statement));
}

static bool has_body(const Sketch *statement) {
    return !is_any(statement, ".w");
}

/* Returns where the text goes on. */
static const char *read_body(Sketch *parent, const char *text) {
    while (*text && *text != ')') {
        Sketch *statement = g_node_append(parent, statement_new(*text++));
        if (*text == '(') {
            text = read_body(statement, text + 1) + 1;
        } else if (has_body(statement)) {
            g_node_append(statement, statement_new(FORM_PRINT));
        }
        text += strspn(text, " ");
    }
    return text;
}

Sketch *sketch_read(const char *text) {
    Sketch *script = statement_new(FORM_SCRIPT);
    read_body(script, text);
    return script;
}

static void collect(Sketch *sketch, const char *forms, GPtrArray *found) {
    if (is_any(sketch, forms)) {
        g_ptr_array_add(found, sketch);
    }
    for (Sketch *child = sketch->children; child; child = child->next) {
        collect(child, forms, found);
    }
}

guint sketch_count(Sketch *sketch, const char *forms) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    collect(sketch, forms, found);
    return found->len;
}

/* Random changes */

#define CALLBACKS "tjp+012irs"

static int below(GRand *random, size_t limit) {
    return g_rand_int_range(random, 0, (int)limit);
}

/* NULL if there is none. */
static Sketch *any_statement(Sketch *sketch, const char *forms, GRand *random) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    collect(sketch, forms, found);
    return found->len > 0 ? found->pdata[below(random, found->len)] : NULL;
}

static Sketch *any_body(Sketch *sketch, GRand *random) {
    return below(random, 3) == 0 ? sketch : any_statement(sketch, "S" CALLBACKS "ea", random);
}

/* Moves the statements of `from` into `body`, together and in their order. */
static void move_all(Sketch *from, Sketch *body, GRand *random) {
    Sketch *next = g_node_nth_child(body, (guint)below(random, g_node_n_children(body) + 1));
    while (is_any(next, "+")) {
        next = next->next;
    }
    while (from->children) {
        Sketch *statement = from->children;
        g_node_unlink(statement);
        g_node_insert_before(body, next, statement);
    }
}

void sketch_graft(Sketch *sketch, const char *text, GRand *random) {
    g_autoptr(Sketch) scion = sketch_read(text);
    move_all(scion, below(random, 2) == 0 ? sketch : any_body(sketch, random), random);
}

/* Takes it out, with any callback that has nothing left to do. */
static void cut(Sketch *statement) {
    Sketch *parent = statement->parent;
    g_node_unlink(statement);
    if (!parent->children && parent->parent) {
        cut(parent);
        sketch_free(parent);
    }
}

/* The statement, and those that follow it, become the body of a new callback. */
static void wrap(Sketch *first, int form) {
    Sketch *host = g_node_insert_before(first->parent, first, statement_new(form));
    while (host->next) {
        Sketch *statement = host->next;
        g_node_unlink(statement);
        g_node_append(host, statement);
    }
}

void sketch_mutate(Sketch *sketch, const char *palette, GRand *random) {
    Sketch *statement = any_statement(sketch, "." CALLBACKS "ea", random);
    char form = palette[below(random, strlen(palette))];
    int change = strchr(CALLBACKS, form) ? below(random, 4) : 0;
    if (!statement) {
        return;
    }
    if (change == 1) {
        wrap(statement, form);
    } else if (change == 2 && is_any(statement, CALLBACKS)) {
        statement->data = GINT_TO_POINTER(form);
    } else {
        g_autoptr(Sketch) moved = statement_new(FORM_SCRIPT);
        cut(statement);
        g_node_append(moved, statement);
        move_all(moved, any_body(sketch, random), random);
    }
}

void sketch_fit(Sketch *sketch, guint lines, const char *palette, GRand *random) {
    for (guint printed = sketch_count(sketch, "."); printed > lines; printed--) {
        Sketch *print = any_statement(sketch, ".", random);
        cut(print);
        sketch_free(print);
    }
    for (guint printed = sketch_count(sketch, "."); printed < lines; printed++) {
        char text[] = {palette[below(random, strlen(palette))], '\0'};
        Sketch *promise = any_statement(sketch, "p+", random);
        if (*text == FORM_THEN && promise) {
            Sketch *link = g_node_insert_after(promise->parent, promise, statement_new(FORM_THEN));
            g_node_append(link, statement_new(FORM_PRINT));
            continue;
        }
        g_autoptr(Sketch) scion = sketch_read(*text == FORM_THEN ? "p" : text);
        Sketch *body = any_body(sketch, random);
        bool is_roomy = g_node_depth(body) < MOST_NESTED_CALLBACKS &&
                        g_node_n_children(body) + 1 < MOST_IN_A_CALLBACK;
        bool doubles_a_print = *text == FORM_PRINT &&
                               g_node_find_child(body, G_TRAVERSE_ALL, GINT_TO_POINTER(FORM_PRINT));
        if (doubles_a_print) {
            printed--;
        } else {
            move_all(scion, is_roomy ? body : sketch, random);
        }
    }
}

/* Taste */

/* Node does not promise that a file call beats even a long timer, and on a busy machine it fails
 * to. So such a timer is set only once every file call is done. */
static bool follows_all_file_calls(Sketch *statement) {
    guint above = 0;
    for (Sketch *host = statement->parent; host; host = host->parent) {
        above += is_any(host, "rs");
    }
    return above == sketch_count(g_node_get_root(statement), "rs");
}

static bool is_in_place(Sketch *statement) {
    Sketch *previous = statement->prev;
    switch (form_of(statement)) {
    case FORM_PRINT: // two in a row would count as one
        return !is_any(previous, ".");
    case FORM_THEN:
        return is_any(previous, "p+xa");
    case FORM_EXECUTOR:
        return is_any(statement->next, "+");
    case FORM_AWAIT:
        return is_any(statement->parent, "a") && statement->next && !is_any(previous, "w");
    case FORM_ASYNC:
        return g_node_find_child(statement, G_TRAVERSE_ALL, GINT_TO_POINTER(FORM_AWAIT)) &&
               !is_any(statement->parent, "ae");
    case FORM_TIMEOUT_100:
    case FORM_TIMEOUT_200:
        return follows_all_file_calls(statement);
    case FORM_EMIT:
        return !is_any(statement->parent, "e");
    default: // a third of a kind teaches no more than two
        return !(previous && previous->prev && previous->data == statement->data &&
                 previous->prev->data == statement->data);
    }
}

static bool is_tidy_within(Sketch *parent) {
    for (Sketch *statement = parent->children; statement; statement = statement->next) {
        guint body = g_node_n_children(statement);
        bool only_passes_on = body == 1 && !is_any(statement->children, ".");
        if (!is_in_place(statement) || only_passes_on || body > MOST_IN_A_CALLBACK ||
            !is_tidy_within(statement)) {
            return false;
        }
    }
    return true;
}

bool sketch_is_tidy(Sketch *sketch) {
    static const char *const RARE[] = {"rs", "e", "x", "a", "1", "2"};
    for (size_t i = 0; i < G_N_ELEMENTS(RARE); i++) {
        if (sketch_count(sketch, RARE[i]) > MOST_OF_A_RARE_FORM) {
            return false;
        }
    }
    return g_node_max_height(sketch) <= MOST_NESTED_CALLBACKS + 2 && is_tidy_within(sketch);
}
