#include "grading/likeness.h"

#include "key/lines.h"

#include <string.h>

struct Likeness {
    char *const *lines;
    guint length;
    guint *places; // for each token, its place in the prediction counted from 1; else 0
    guint *tree;   // a Fenwick tree over those places
};

Likeness *likeness_new(const Rubric *rubric, char *const *lines) {
    Likeness *likeness = g_new(Likeness, 1);
    guint length = g_strv_length((char **)lines);
    *likeness =
        (Likeness){lines, length, g_new0(guint, rubric->token_count), g_new(guint, length + 1)};
    g_autofree guint *tokens = rubric_tokens(rubric, lines);
    for (guint i = 0; i < length; i++) {
        if (tokens[i] != NO_TOKEN) {
            likeness->places[tokens[i]] = i + 1;
        }
    }
    return likeness;
}

void likeness_free(Likeness *likeness) {
    if (likeness) {
        g_free(likeness->places);
        g_free(likeness->tree);
        g_free(likeness);
    }
}

/* Marks `place` as seen, and returns how many earlier places have been. */
static guint visit(Likeness *likeness, guint place) {
    guint earlier = 0;
    for (guint node = place; node > 0; node &= node - 1) {
        earlier += likeness->tree[node];
    }
    for (guint node = place; node <= likeness->length; node += node & -node) {
        likeness->tree[node]++;
    }
    return earlier;
}

double likeness_to(Likeness *likeness, const Legal *legal) {
    memset(likeness->tree, 0, (likeness->length + 1) * sizeof(guint));
    gint64 right = 0;
    gint64 shared = 0;
    for (guint i = 0; i < legal->length; i++) {
        guint place = likeness->places[legal->tokens[i]];
        if (place > 0) {
            right += visit(likeness, place);
            shared++;
        }
    }
    // One division of whole numbers, so that equal fractions tie exactly. Tau times `shared` is
    // (right - wrong) over half of (shared - 1).
    gint64 wrong = shared * (shared - 1) / 2 - right;
    gint64 longer = MAX(likeness->length, legal->length);
    return shared > 1 ? (double)(2 * (right - wrong)) / (double)((shared - 1) * longer) : 0;
}

const Legal *likeness_nearest(Likeness *likeness, const GPtrArray *orders, double *tau) {
    const Legal *nearest = orders->pdata[0];
    *tau = likeness_to(likeness, nearest);
    for (guint i = 1; i < orders->len; i++) {
        const Legal *legal = orders->pdata[i];
        double alike = likeness_to(likeness, legal);
        if (alike > *tau ||
            (alike == *tau && lines_shared_start(likeness->lines, legal->lines) >
                                  lines_shared_start(likeness->lines, nearest->lines))) {
            nearest = legal;
            *tau = alike;
        }
    }
    return nearest;
}
