#include "explain/explanation.h"

Explanation *explanation_new(void) {
    return g_array_new(false, false, sizeof(Statement));
}

bool explanation_add(Explanation *why, const Statement *statement) {
    g_array_append_vals(why, statement, 1);
    return true;
}

static void link_last(Explanation *why, Link link) {
    if (why->len > 0) {
        g_array_index(why, Statement, why->len - 1).link = link;
    }
}

void because(Explanation *why) {
    link_last(why, THEN_REASON);
}

void because_of(Explanation *why, const Explanation *reasons) {
    if (reasons->len > 0) {
        because(why);
        g_array_append_vals(why, reasons->data, reasons->len);
    }
}

void end_paragraph(Explanation *why) {
    link_last(why, THEN_PARAGRAPH);
}

bool argument_equal(Argument left, Argument right) {
    return left.noun == right.noun && g_strcmp0(left.text, right.text) == 0 &&
           left.number == right.number && left.line == right.line &&
           left.is_one_of_two == right.is_one_of_two;
}

static bool statement_equal(const Statement *left, const Statement *right) {
    bool is_equal = left->sentence == right->sentence && left->link == right->link;
    for (int i = 0; is_equal && i < MAX_ARGUMENTS; i++) {
        is_equal = argument_equal(left->arguments[i], right->arguments[i]);
    }
    return is_equal;
}

bool explanation_equal(const Explanation *left, const Explanation *right) {
    bool is_equal = left->len == right->len;
    for (guint i = 0; is_equal && i < left->len; i++) {
        is_equal = statement_equal(&g_array_index(left, Statement, i),
                                   &g_array_index(right, Statement, i));
    }
    return is_equal;
}
