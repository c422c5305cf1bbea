#include "generate/vary.h"

#include "generate/labels.h"
#include "generate/quotations.h"
#include "generate/reorder.h"

enum { BATCH = 64, SPARE_TRIALS = 32, DRAWS = 20 };

/* So that a wrong answer is seldom right for somebody else by chance. */
enum { DRAWS_FOR_EACH_ORDER = 100 };

/* The stencil's sources with their statements in one order. Owns them. */
typedef struct {
    char *sources[LANGUAGES];
    bool is_sound; // a variant with it has passed
    bool is_in_use;
} Arrangement;

typedef struct {
    const Candidate *original;
    const Stencil *stencil;
    VaryRequest request;
    Varied *varied;
    GRand *random;
    GPtrArray *pool;
    char *traits;
    bool keeps_orders;        // see settings_quote_lines()
    GHashTable *arrangements; // by their first source: all that have had a trial
    GPtrArray *sound;         // those of them that passed
    GHashTable *taken;        // the text of each order that some program has
    guint misses, clashes;    // trials of unsound arrangements; other trials that failed
} Work;

/* What a candidate was made from. */
typedef struct {
    Arrangement *arrangement;
    GPtrArray *labels;
} Recipe;

/* Fairness */

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* All that a variant must have in common with the original, as one text. The caller frees it. */
static char *traits_of(const Candidate *candidate) {
    const GPtrArray *orders = candidate->key->orders;
    g_autoptr(GPtrArray) traits = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < orders->len; i++) {
        const Order *order = orders->pdata[i];
        g_ptr_array_add(traits, g_strdup_printf("%u %d %d", g_strv_length(order->lines),
                                                order->ending, order->exit_code));
    }
    g_autoptr(GPtrArray) caught = candidate_catches(candidate);
    for (guint i = 0; i < caught->len; i++) {
        g_ptr_array_add(traits, g_strdup(caught->pdata[i]));
    }
    g_ptr_array_sort(traits, compare_texts);
    g_ptr_array_add(traits, g_strdup_printf("%d", candidate_depends_on_version(candidate)));
    g_ptr_array_add(traits, NULL);
    return g_strjoinv(",", (char **)traits->pdata);
}

static bool is_fair(const Work *work, const Candidate *candidate, const GPtrArray *labels) {
    if (!candidate->rubric || candidate_is_fragile(candidate)) {
        return false;
    }
    g_autofree char *traits = traits_of(candidate);
    return g_str_equal(traits, work->traits) &&
           (!work->keeps_orders || key_fits_labels(candidate->key, work->stencil->key, labels));
}

static char *order_text(const Order *order) {
    g_autofree char *lines = g_strjoinv("\n", order->lines);
    return g_strdup_printf("%d %s", order->ending, lines);
}

static bool shares_an_order(const Work *work, const Key *key) {
    for (guint i = 0; i < key->orders->len; i++) {
        g_autofree char *text = order_text(key->orders->pdata[i]);
        if (g_hash_table_contains(work->taken, text)) {
            return true;
        }
    }
    return false;
}

static void take_orders(Work *work, const Key *key) {
    for (guint i = 0; i < key->orders->len; i++) {
        g_hash_table_add(work->taken, order_text(key->orders->pdata[i]));
    }
}

/* Arrangements */

static void arrangement_free(void *data) {
    Arrangement *arrangement = data;
    for (int language = 0; language < LANGUAGES; language++) {
        g_free(arrangement->sources[language]);
    }
    g_free(arrangement);
}

/* NULL if it has been tried. With no seed, it is the original's. */
static Arrangement *add_arrangement(Work *work, const guint32 *seed) {
    Arrangement *arrangement = g_new0(Arrangement, 1);
    char *name = NULL;
    for (int language = LANGUAGES; language-- > 0;) {
        const char *source = work->stencil->sources[language];
        if (work->stencil->names[language]) {
            name = arrangement->sources[language] =
                seed ? reordered(source, (Language)language, *seed) : g_strdup(source);
        }
    }
    if (g_hash_table_contains(work->arrangements, name)) {
        arrangement_free(arrangement);
        return NULL;
    }
    g_hash_table_insert(work->arrangements, name, arrangement);
    return arrangement;
}

/* A new one, until too many have failed; then one that has passed. */
static Arrangement *next_arrangement(Work *work) {
    bool may_explore = work->misses < SPARE_TRIALS + work->request.count / 4;
    for (int draw = 0; may_explore && draw < DRAWS; draw++) {
        Arrangement *arrangement = add_arrangement(work, &(guint32){g_rand_int(work->random)});
        if (arrangement) {
            return arrangement;
        }
    }
    return work->sound->pdata[g_rand_int_range(work->random, 0, (int)work->sound->len)];
}

/* Trials */

static Candidate *cook(const Work *work, Recipe recipe, GError **error) {
    const Stencil *stencil = work->stencil;
    g_autoptr(Candidate) candidate = candidate_like(work->original);
    for (int language = 0; language < LANGUAGES; language++) {
        if (stencil->names[language]) {
            candidate_take_file(
                candidate, stencil->names[language],
                placeholders_fill(recipe.arrangement->sources[language], recipe.labels));
        }
    }
    if (work->keeps_orders) {
        const Settings *shared = work->original->settings;
        candidate->own_fields = quotations_for(shared, stencil, recipe.labels);
        settings_free(candidate->settings);
        candidate->settings =
            settings_of_variant(shared, candidate->own_fields, "exercise.json", error);
    }
    return candidate->settings ? g_steal_pointer(&candidate) : NULL;
}

static void judge(Work *work, const Candidate *candidate, Recipe recipe) {
    Arrangement *arrangement = recipe.arrangement;
    if (!is_fair(work, candidate, recipe.labels)) {
        ++*(arrangement->is_sound ? &work->clashes : &work->misses);
        return;
    }
    if (!arrangement->is_sound) {
        arrangement->is_sound = true;
        g_ptr_array_add(work->sound, arrangement);
    }
    if (shares_an_order(work, candidate->key)) {
        work->clashes++;
        return;
    }
    take_orders(work, candidate->key);
    work->varied->found++;
    work->varied->arrangements += !arrangement->is_in_use;
    arrangement->is_in_use = true;
    work->request.keep(candidate, work->request.data);
}

static void recipe_clear(void *recipe) {
    g_ptr_array_unref(((Recipe *)recipe)->labels);
}

static bool try_batch(Work *work, GError **error) {
    g_autoptr(GArray) recipes = g_array_new(FALSE, FALSE, sizeof(Recipe));
    g_array_set_clear_func(recipes, recipe_clear);
    g_autoptr(GPtrArray) candidates = candidates_new();
    for (guint i = 0; i < MIN(work->request.count - work->varied->found, BATCH); i++) {
        label_pool_draw(work->pool, work->random);
        Recipe recipe = {next_arrangement(work), g_ptr_array_new()};
        g_ptr_array_extend(recipe.labels, work->pool, NULL, NULL);
        g_array_append_val(recipes, recipe);
        Candidate *candidate = cook(work, recipe, error);
        if (!candidate) {
            return false;
        }
        g_ptr_array_add(candidates, candidate);
    }
    KeyOptions options = {.teaching = true, .no_cache = work->request.no_cache};
    if (!candidates_try(candidates, options, error)) {
        return false;
    }
    for (guint i = 0; i < candidates->len; i++) {
        judge(work, candidates->pdata[i], g_array_index(recipes, Recipe, i));
    }
    return true;
}

static GPtrArray *pool_for(const Work *work) {
    const Stencil *stencil = work->stencil;
    Language main = stencil->names[LANGUAGE_JAVASCRIPT] ? LANGUAGE_JAVASCRIPT : LANGUAGE_C;
    double orders =
        g_hash_table_size(work->taken) + (double)work->request.count * stencil->key->orders->len;
    return label_pool_new(stencil->sources[main], stencil->labels->len,
                          DRAWS_FOR_EACH_ORDER * orders, work->random);
}

static bool search(Work *work, GError **error) {
    const GPtrArray *rivals = work->request.rivals;
    take_orders(work, work->original->key);
    for (guint i = 0; rivals && i < rivals->len; i++) {
        take_orders(work, rivals->pdata[i]);
    }
    g_autoptr(GPtrArray) pool G_GNUC_UNUSED = work->pool = pool_for(work);
    Arrangement *as_written = add_arrangement(work, NULL);
    as_written->is_sound = true;
    g_ptr_array_add(work->sound, as_written);
    while (work->varied->found < work->request.count &&
           work->clashes < SPARE_TRIALS + 4 * work->varied->found) {
        if (!try_batch(work, error)) {
            return false;
        }
    }
    return true;
}

bool vary(const Candidate *original, VaryRequest request, Varied *varied, GError **error) {
    g_autoptr(Stencil) stencil = stencil_new(original, error);
    if (!stencil) {
        return false;
    }
    *varied = (Varied){.labels = stencil->labels->len,
                       .lacks_twin = stencil->sources[LANGUAGE_C] && !stencil->names[LANGUAGE_C]};
    // With one seed, neither another exercise nor a second call should draw the same again.
    guint32 seeds[] = {request.seed, g_str_hash(original->key->source),
                       request.rivals ? request.rivals->len : 0};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
    g_autofree char *traits = traits_of(original);
    g_autoptr(GHashTable) arrangements =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, arrangement_free);
    g_autoptr(GPtrArray) sound = g_ptr_array_new();
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Work work = {.original = original,
                 .stencil = stencil,
                 .request = request,
                 .varied = varied,
                 .random = random,
                 .traits = traits,
                 .keeps_orders = settings_quote_lines(original->settings, stencil),
                 .arrangements = arrangements,
                 .sound = sound,
                 .taken = taken};
    return search(&work, error);
}
