#include "grading/feedback/mistake.h"

#include "grading/feedback/departure.h"
#include "grading/likeness.h"
#include "key/lines.h"

const char *mistake_quote(const Mistake *mistake, const char *line) {
    return quoted(mistake->tutor->pool, line);
}

guint legal_index_of(const Legal *legal, guint token, guint start) {
    while (start < legal->length && legal->tokens[start] != token) {
        start++;
    }
    return MIN(start, legal->length);
}

bool mistake_has(const Mistake *mistake, guint token) {
    for (guint i = mistake->at; mistake->lines[i]; i++) {
        if (mistake->tokens[i] == token) {
            return true;
        }
    }
    return false;
}

const Legal *mistake_nearest(const Mistake *mistake, const GPtrArray *orders) {
    g_autoptr(GPtrArray) traced = g_ptr_array_new();
    for (guint i = 0; i < orders->len; i++) {
        if (((const Legal *)orders->pdata[i])->trace) {
            g_ptr_array_add(traced, orders->pdata[i]);
        }
    }
    g_autoptr(Likeness) likeness = likeness_new(mistake->tutor->rubric, mistake->lines);
    double tau = 0;
    return likeness_nearest(likeness, traced->len > 0 ? traced : orders, &tau);
}

static bool has_line_at(const Legal *legal, guint index) {
    return index < legal->length && !line_is_ending(legal->lines[index]);
}

const char *mistake_say_printing(const Mistake *mistake, const Legal *legal, guint index,
                                 const char *unnamed) {
    const Tutor *tutor = mistake->tutor;
    const char *printer = name_printer(tutor, legal, index);
    return phrase(tutor->pool, "%s %s %s", printer ? printer : "the program",
                  mistake->orders->len > 1 ? "can print" : "prints",
                  tutor->may_reveal ? mistake_quote(mistake, legal->lines[index]) : unnamed);
}

static const char *stops_early(const Mistake *mistake) {
    const Tutor *tutor = mistake->tutor;
    const Legal *model = mistake->model;
    if (has_line_at(model, mistake->at)) {
        return phrase(
            tutor->pool, "Output is missing at the end: %s.",
            mistake_say_printing(mistake, model, mistake->at, "a line that you do not have"));
    }
    const char *ending = explain_ending(tutor, model);
    return tutor->may_reveal
               ? phrase(tutor->pool, "The ending is missing. %s Write %s as the last line.", ending,
                        mistake_quote(mistake, model->lines[mistake->at]))
               : "The ending is missing: the program does not end normally.";
}

static const char *wrong_ending(const Mistake *mistake) {
    const Tutor *tutor = mistake->tutor;
    const Legal *model = mistake->model;
    const char *ending = mistake_quote(mistake, mistake->lines[mistake->at]);
    if (mistake->lines[mistake->at + 1]) {
        return phrase(tutor->pool, "%s can only be the last line of an order.", ending);
    }
    if (has_line_at(model, mistake->at)) {
        return phrase(tutor->pool, "%s cannot come here: first %s.", ending,
                      mistake_say_printing(mistake, model, mistake->at, "another line"));
    }
    bool ends_normally = model->length == mistake->at;
    return phrase(tutor->pool, "%s is the wrong ending.%s%s", ending,
                  tutor->may_reveal || ends_normally ? " " : "",
                  tutor->may_reveal || ends_normally ? explain_ending(tutor, model) : "");
}

static const char *say_times(const Tutor *tutor, guint times) {
    return times == 1 ? "once" : times == 2 ? "twice" : phrase(tutor->pool, "%u times", times);
}

static const char *extra_line(const Mistake *mistake) {
    const Tutor *tutor = mistake->tutor;
    const Legal *model = mistake->model;
    const char *line = mistake->lines[mistake->at];
    guint copies = rubric_copies(tutor->rubric, line);
    const char *claim = "cannot be printed after the lines before it";
    if (copies == 0) {
        claim = "is never printed";
    } else if (mistake->tokens[mistake->at] == NO_TOKEN) {
        claim =
            phrase(tutor->pool, "is printed %s %s",
                   tutor->rubric->legal->len > 1 ? "at most" : "only", say_times(tutor, copies));
    }
    claim = phrase(tutor->pool, "%s %s", mistake_quote(mistake, line), claim);

    const char *cause = explain_unprinted(tutor, model, line);
    if (cause) {
        return phrase(tutor->pool, "%s: %s.", claim, cause);
    }
    if (has_line_at(model, mistake->at) && !mistake_has(mistake, model->tokens[mistake->at])) {
        return phrase(tutor->pool, "%s. At this point %s.", claim,
                      mistake_say_printing(mistake, model, mistake->at, "something else"));
    }
    if (model->length > mistake->at && !has_line_at(model, mistake->at)) {
        return phrase(tutor->pool, "%s. %s", claim,
                      tutor->may_reveal ? explain_ending(tutor, model)
                                        : "The program does not get that far.");
    }
    if (model->length == mistake->at && mistake->orders->len == 1) {
        return phrase(tutor->pool, "%s. The program has nothing more to print by then.", claim);
    }
    return phrase(tutor->pool, "%s.", claim);
}

static const char *describe(const Mistake *mistake) {
    const char *line = mistake->lines[mistake->at];
    if (!line) {
        return stops_early(mistake);
    }
    if (mistake->at > 0 && line_is_ending(mistake->lines[mistake->at - 1])) {
        return "Nothing can follow the ending.";
    }
    if (line_is_ending(line)) {
        return wrong_ending(mistake);
    }
    g_autoptr(GPtrArray) with_line = g_ptr_array_new();
    for (guint i = 0; i < mistake->orders->len; i++) {
        Legal *legal = mistake->orders->pdata[i];
        if (legal_index_of(legal, mistake->tokens[mistake->at], mistake->at) < legal->length) {
            g_ptr_array_add(with_line, legal);
        }
    }
    return with_line->len > 0 ? explain_too_soon(mistake, with_line) : extra_line(mistake);
}

const char *explain_mistake(const Tutor *tutor, char *const *lines) {
    guint at = departure_index(tutor->rubric, lines);
    g_autofree guint *tokens = rubric_tokens(tutor->rubric, lines);
    g_autoptr(GPtrArray) orders = orders_starting_with(tutor->rubric, lines, at);
    Mistake mistake = {tutor, lines, tokens, at, orders, NULL};
    mistake.model = mistake_nearest(&mistake, orders);

    const char *description = describe(&mistake);
    if (at == 0) {
        return description;
    }
    return at == 1 ? phrase(tutor->pool, "Your first line is right. %s", description)
                   : phrase(tutor->pool, "Your first %u lines are right. %s", at, description);
}
