#include "grading/quality.h"

#include "answers/literals.h"
#include "grading/feedback/beliefs.h"
#include "key/lines.h"

GPtrArray *quality_misconceptions(const Rubric *rubric) {
    GPtrArray *caught = g_ptr_array_new();
    for (guint i = 0; i < rubric->outcomes->len; i++) {
        const Outcomes *outcomes = &g_array_index(rubric->outcomes, Outcomes, i);
        if (belief_costs_points(rubric, outcomes)) {
            g_ptr_array_add(caught, (void *)outcomes->what_if);
        }
    }
    return caught;
}

/* Where a printed line stands in the source. */
typedef struct {
    char *text;
    int line, offset;
} Place;

static int in_source_order(const void *left_place, const void *right_place) {
    const Place *left = left_place;
    const Place *right = right_place;
    return left->line != right->line ? left->line - right->line : left->offset - right->offset;
}

/* A line stands where its text does. One that is computed stands where it is printed, unless that
 * is a helper which prints for callbacks from all over the source. */
static bool find_place(const Rubric *rubric, const Legal *legal, guint index, GHashTable *callers,
                       Place *place) {
    *place = (Place){.text = legal->lines[index]};
    const Literal *literal = g_hash_table_lookup(rubric->literals, place->text);
    if (literal && literal->count == 1 && literal->kind != LITERAL_TEMPLATE) {
        place->line = literal->line;
        place->offset = literal->offset;
        return true;
    }
    if (!legal_has_origin(legal, index)) {
        return false;
    }
    Origin origin = legal->origins[index];
    place->line = origin.source_line;
    int caller = trace_task(legal->trace, trace_step(legal->trace, origin.step)->task)->line + 1;
    int known = GPOINTER_TO_INT(g_hash_table_lookup(callers, GINT_TO_POINTER(place->line)));
    g_hash_table_insert(callers, GINT_TO_POINTER(place->line), GINT_TO_POINTER(caller));
    return place->line > 0 && (known == 0 || known == caller);
}

double quality_source_order_share(const Rubric *rubric) {
    if (rubric->choices) {
        return -1;
    }
    const Legal *legal = rubric->legal->pdata[0];
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(Place));
    g_autoptr(GHashTable) callers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < legal->length && !line_is_ending(legal->lines[i]); i++) {
        Place place;
        if (!find_place(rubric, legal, i, callers, &place)) {
            return -1;
        }
        g_array_append_val(places, place);
    }
    g_array_sort(places, in_source_order); // stable, so a loop's lines keep their order

    g_autofree char **lines = g_new0(char *, places->len + 1);
    for (guint i = 0; i < places->len; i++) {
        lines[i] = g_array_index(places, Place, i).text;
    }
    g_autoptr(GPtrArray) answer = g_ptr_array_new();
    g_ptr_array_add(answer, lines);
    g_autoptr(Score) score = score_new(rubric, answer);
    return score->share;
}

/* The ways to arrange the order's lines, its ending staying last; or more than `enough`. */
static guint64 count_arrangements(const Legal *legal, guint enough) {
    g_autoptr(GHashTable) counts = lines_counter_new();
    guint64 ways = 1;
    for (guint i = 0; i < legal->length && !line_is_ending(legal->lines[i]) && ways <= enough;
         i++) {
        ways = ways * (i + 1) / lines_count(counts, legal->lines[i]);
    }
    return ways;
}

bool quality_accepts_anything(const Rubric *rubric) {
    for (guint i = 0; i < rubric->legal->len; i++) {
        const Legal *legal = rubric->legal->pdata[i];
        if (legal->length != rubric->token_count) {
            return false; // the orders differ in more than arrangement
        }
    }
    guint count = rubric->legal->len;
    return rubric->settings->ask == ASK_ONE && count > 1 &&
           count_arrangements(rubric->legal->pdata[0], count) == count;
}
