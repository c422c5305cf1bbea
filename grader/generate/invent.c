/* Sketches are put together from motifs, and changed at random. Those that come nearest to the
 * commission, by their keys, are changed further. */
#include "generate/invent.h"

#include "base/problem.h"
#include "base/spelling.h"
#include "generate/labels.h"
#include "generate/motifs.h"
#include "generate/writers.h"
#include "grading/quality.h"

enum { FIRST_BATCH = 2, BATCH = 8, MOST_DRAFTS = 2000 };
enum { ROUNDS = 150, ROUNDS_FOR_A_LINE = 10, ROUNDS_AT_ONE_SIZE = 8 };
enum { USUAL_LINES = 6, MOST_ORDERS = 6, NO_KEY = G_MAXINT };

/* The forms that fill a program up. Any other needs a misconception to give it a purpose. */
#define PALETTE "..ttjp+0i"

typedef struct {
    Commission commission;
    guint lines;
    bool is_module;
    GPtrArray *motifs;
    GRand *random;
    GHashTable *tried; // the script of each sketch so far
    Sketch *best;      // so far, or NULL
    int shortfall;     // its distance from the commission
    GPtrArray *missed; // the motifs whose misconceptions it does not catch
} Inventor;

/* The commission */

static bool refuse_unknown(const char *id, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; misconception_id(i); i++) {
        g_strv_builder_add(builder, misconception_id(i));
    }
    g_auto(GStrv) ids = g_strv_builder_end(builder);
    const char *nearest = nearest_name(id, (const char *const *)ids);
    g_autofree char *list = g_strjoinv("\n  ", ids);
    return nearest ? problem(error, "unknown misconception \"%s\". Did you mean %s?", id, nearest)
                   : problem(error, "unknown misconception \"%s\". They are:\n  %s", id, list);
}

static bool add_motif(Inventor *inventor, const char *id, GError **error) {
    const Motif *motif = motif_named(id);
    if (!motif) {
        return refuse_unknown(id, error);
    }
    if (motif->beyond) {
        return problem(error,
                       "catching %s takes %s, which no generated program has. Write one yourself; "
                       "`loopgrade check` says what it catches.",
                       id, motif->beyond);
    }
    if (motif->needs_race && !inventor->commission.races) {
        return problem(error, "only a program with a race can catch %s. Add --races.", id);
    }
    if (motif->needs_javascript && inventor->commission.languages[LANGUAGE_C]) {
        return problem(error, "a C program cannot catch %s. Use --language js.", id);
    }
    inventor->is_module |= motif->needs_module;
    g_ptr_array_add(inventor->motifs, (void *)motif);
    return true;
}

/* Sketching */

static const char *any_sketch_of(const Inventor *inventor, const GPtrArray *motifs) {
    const Motif *motif = motifs->pdata[g_rand_int_range(inventor->random, 0, (int)motifs->len)];
    return motif->sketches[g_rand_int_range(inventor->random, 0,
                                            (int)g_strv_length((char **)motif->sketches))];
}

static Sketch *fresh_sketch(const Inventor *inventor) {
    Sketch *sketch = sketch_read("");
    if (inventor->commission.races && g_rand_boolean(inventor->random)) {
        sketch_graft(sketch, "0 i", inventor->random);
    }
    for (guint i = 0; i < inventor->motifs->len && sketch_count(sketch, ".") < inventor->lines;
         i++) {
        sketch_graft(sketch, any_sketch_of(inventor, inventor->motifs), inventor->random);
    }
    return sketch;
}

static Sketch *changed_sketch(const Inventor *inventor) {
    Sketch *sketch = g_node_copy(inventor->best);
    if (inventor->missed->len > 0 && g_rand_boolean(inventor->random)) {
        sketch_graft(sketch, any_sketch_of(inventor, inventor->missed), inventor->random);
        return sketch;
    }
    do {
        sketch_mutate(sketch, PALETTE, inventor->random);
    } while (g_rand_boolean(inventor->random));
    return sketch;
}

/* NULL if no draft is both tidy and new. */
static Sketch *next_sketch(const Inventor *inventor) {
    for (int draft = 0; draft < MOST_DRAFTS; draft++) {
        bool is_fresh = !inventor->best || g_rand_int_range(inventor->random, 0, 4) == 0;
        g_autoptr(Sketch) sketch = is_fresh ? fresh_sketch(inventor) : changed_sketch(inventor);
        sketch_fit(sketch, inventor->lines, PALETTE, inventor->random);
        if (sketch_is_tidy(sketch) &&
            g_hash_table_add(inventor->tried, sketch_in_javascript(sketch, false))) {
            return g_steal_pointer(&sketch);
        }
    }
    return NULL;
}

static Candidate *candidate_of(const Inventor *inventor, Sketch *sketch) {
    const bool *languages = inventor->commission.languages;
    g_autofree char *script = sketch_in_javascript(sketch, inventor->is_module);
    g_autoptr(GPtrArray) labels = label_pool_new(script, inventor->lines, 1, inventor->random);
    Candidate *candidate = candidate_new(inventor->commission.settings);
    if (languages[LANGUAGE_JAVASCRIPT]) {
        candidate_take_file(candidate, inventor->is_module ? "exercise.mjs" : "exercise.js",
                            placeholders_fill(script, labels));
    }
    if (languages[LANGUAGE_C]) {
        g_autofree char *source = sketch_in_c(sketch);
        candidate_take_file(candidate, "exercise.c", placeholders_fill(source, labels));
    }
    return candidate;
}

/* Judging */

static int count_flaws(const Inventor *inventor, const Candidate *candidate) {
    guint orders = candidate->key->orders->len;
    bool has_right_orders =
        inventor->commission.races ? orders > 1 && orders <= MOST_ORDERS : orders == 1;
    bool is_given_away =
        inventor->lines > FEWEST_LINES && quality_source_order_share(candidate->rubric) >= 1;
    return !has_right_orders + (orders > 2 * MOST_ORDERS) + is_given_away +
           candidate_is_fragile(candidate) + candidate_depends_on_version(candidate);
}

/* Adds to `missed`. A flaw weighs more than a miss, as it is harder to get rid of. */
static int shortfall_of(const Inventor *inventor, const Candidate *candidate, GPtrArray *missed) {
    if (!candidate->rubric) {
        return NO_KEY;
    }
    g_autoptr(GPtrArray) caught = candidate_catches(candidate);
    for (guint i = 0; i < inventor->motifs->len; i++) {
        const Motif *motif = inventor->motifs->pdata[i];
        if (!g_ptr_array_find_with_equal_func(caught, motif->id, g_str_equal, NULL)) {
            g_ptr_array_add(missed, (void *)motif);
        }
    }
    return 2 * (int)missed->len + 3 * count_flaws(inventor, candidate);
}

/* An equal one takes its place too, so that the search can cross a plain. */
static void consider(Inventor *inventor, Sketch *sketch, const Candidate *candidate) {
    g_autoptr(GPtrArray) missed = g_ptr_array_new();
    int shortfall = shortfall_of(inventor, candidate, missed);
    if (shortfall != NO_KEY && shortfall <= inventor->shortfall) {
        g_clear_pointer(&inventor->best, sketch_free);
        inventor->best = g_node_copy(sketch);
        inventor->shortfall = shortfall;
        g_ptr_array_set_size(inventor->missed, 0);
        g_ptr_array_extend(inventor->missed, missed, NULL, NULL);
    }
}

/* Sets *found if one of them meets the commission. */
static bool try_round(Inventor *inventor, guint size, Candidate **found, GError **error) {
    g_autoptr(GPtrArray) sketches = g_ptr_array_new_with_free_func((GDestroyNotify)sketch_free);
    g_autoptr(GPtrArray) candidates = candidates_new();
    for (Sketch *sketch = NULL; sketches->len < size && (sketch = next_sketch(inventor));) {
        g_ptr_array_add(sketches, sketch);
        g_ptr_array_add(candidates, candidate_of(inventor, sketch));
    }
    if (!candidates_try(candidates, (KeyOptions){.teaching = true, .no_cache = true}, error)) {
        return false;
    }
    for (guint i = 0; i < candidates->len && !*found; i++) {
        const Candidate *candidate = candidates->pdata[i];
        if (!candidate->key && !inventor->best) { // there is no compiler, say
            return problem(error, "%s", candidate->error->message);
        }
        consider(inventor, sketches->pdata[i], candidate);
        if (inventor->shortfall == 0) {
            *found = g_ptr_array_steal_index(candidates, i);
        }
    }
    return true;
}

static void report_failure(const Inventor *inventor, GError **error) {
    g_autoptr(GString) missed = g_string_new(NULL);
    for (guint i = 0; i < inventor->missed->len; i++) {
        g_string_append_printf(missed, "%s%s", i > 0 ? ", " : " The nearest misses ",
                               ((const Motif *)inventor->missed->pdata[i])->id);
    }
    problem(error,
            "no program was found that does all this in %u lines.%s%s Allow more --lines, name "
            "fewer misconceptions, or try another --seed.",
            inventor->lines, missed->str, missed->len > 0 ? "." : "");
}

static Candidate *search(Inventor *inventor, GError **error) {
    bool may_grow = inventor->commission.lines == ANY_LINES;
    inventor->lines = may_grow ? CLAMP(inventor->motifs->len + 3, USUAL_LINES, MOST_LINES)
                               : inventor->commission.lines;
    Candidate *found = NULL;
    int rounds = MIN(ROUNDS, ROUNDS_FOR_A_LINE * (int)inventor->lines);
    for (int round = 1; round <= rounds && !found; round++) {
        if (!try_round(inventor, round == 1 ? FIRST_BATCH : BATCH, &found, error)) {
            return NULL;
        }
        inventor->lines +=
            may_grow && round % ROUNDS_AT_ONE_SIZE == 0 && inventor->lines < MOST_LINES;
    }
    if (!found) {
        report_failure(inventor, error);
    }
    return found;
}

Candidate *invent(Commission commission, GError **error) {
    g_autoptr(GPtrArray) motifs = g_ptr_array_new();
    g_autoptr(GPtrArray) missed = g_ptr_array_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(commission.seed);
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Inventor inventor = {.commission = commission,
                         .motifs = motifs,
                         .random = random,
                         .tried = tried,
                         .shortfall = NO_KEY,
                         .missed = missed};
    for (const char *const *id = commission.catches; *id; id++) {
        if (!add_motif(&inventor, *id, error)) {
            return NULL;
        }
    }
    Candidate *found = search(&inventor, error);
    g_clear_pointer(&inventor.best, sketch_free);
    return found;
}
