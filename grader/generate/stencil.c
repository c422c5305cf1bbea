#include "generate/stencil.h"

#include "base/problem.h"
#include "generate/labels.h"
#include "generate/sites.h"
#include "source/comments.h"

enum { MOST_SITES = 500 };

static bool is_program(const char *path) {
    return g_regex_match_simple("^exercise\\.(c|m?js)\\z", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static gboolean is_program_entry(void *path, void *bytes G_GNUC_UNUSED, void *data G_GNUC_UNUSED) {
    return is_program(path);
}

Candidate *candidate_like(const Candidate *original) {
    Candidate *candidate = candidate_new(original->settings);
    candidate_add_files(candidate, original->files);
    g_hash_table_foreach_remove(candidate->files, is_program_entry, NULL);
    return candidate;
}

bool key_fits_labels(const Key *key, const Key *marked, const GPtrArray *labels) {
    g_autoptr(GPtrArray) orders = orders_new();
    for (guint i = 0; i < marked->orders->len; i++) {
        const Order *order = marked->orders->pdata[i];
        Order *filled = g_new(Order, 1);
        *filled = (Order){.lines = g_new0(char *, g_strv_length(order->lines) + 1),
                          .ending = order->ending,
                          .exit_code = order->exit_code};
        for (guint line = 0; order->lines[line]; line++) {
            filled->lines[line] = placeholders_fill(order->lines[line], labels);
        }
        g_ptr_array_add(orders, filled);
    }
    orders_sort(orders);
    return marked->complete && orders_equal(orders, key->orders);
}

/* A comment may tell the answer, or name an old label. Its line goes with it. */
static char *bare_source(GBytes *bytes, Language language) {
    g_autofree char *text =
        g_utf8_make_valid(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    g_autofree char *bare = without_comments(text, language);
    g_auto(GStrv) before = g_strsplit(text, "\n", -1);
    g_auto(GStrv) after = g_strsplit(bare, "\n", -1);
    GString *source = g_string_new(NULL);
    for (guint i = 0; before[i] && after[i]; i++) {
        bool is_blank = after[i][strspn(after[i], " \t\r")] == '\0';
        if (!is_blank || (source->len > 0 && g_str_equal(before[i], after[i]))) {
            g_string_append_printf(source, "%s%s", after[i], after[i + 1] ? "\n" : "");
        }
    }
    return g_string_free(source, FALSE);
}

typedef enum { NOT_SHOWN, SHOWN, NO_LABEL_THERE } Showing;

/* A suffix is no label but a unit, as in "5ms". */
static Showing showing_in(const Key *probed) {
    Showing showing = NOT_SHOWN;
    for (guint i = 0; i < probed->orders->len; i++) {
        for (char **line = ((const Order *)probed->orders->pdata[i])->lines; *line; line++) {
            guint number = 0;
            const char *end = NULL;
            const char *at = placeholder_find(*line, strlen(*line), &number, &end);
            if (at) {
                showing =
                    MAX(showing, at > *line && g_ascii_isalnum(at[-1]) ? NO_LABEL_THERE : SHOWN);
            }
        }
    }
    return showing;
}

static bool is_inert(const Candidate *original, const Candidate *probe, const Site *site) {
    g_autoptr(GPtrArray) text = g_ptr_array_new();
    g_ptr_array_add(text, site->text);
    return probe->key && key_fits_labels(original->key, probe->key, text);
}

static int number_of_label(GPtrArray *labels, const char *text) {
    guint number = labels->len;
    if (!g_ptr_array_find_with_equal_func(labels, text, g_str_equal, &number)) {
        g_ptr_array_add(labels, g_strdup(text));
    }
    return (int)number;
}

/* A label that is never printed must not stand out from the rest. It is told from an event's name
 * or an encoding by its role. */
static void choose_labels(Stencil *stencil, const Candidate *original, GArray *sites,
                          const GPtrArray *probes) {
    g_autoptr(GHashTable) roles = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) unseen = g_ptr_array_new();
    for (guint i = 0; i < sites->len; i++) {
        Site *site = &g_array_index(sites, Site, i);
        const Candidate *probe = probes->pdata[i];
        Showing showing = is_inert(original, probe, site) ? showing_in(probe->key) : NO_LABEL_THERE;
        if (showing == SHOWN) {
            site->label = number_of_label(stencil->labels, site->text);
            g_hash_table_add(roles, site->role ? site->role : "");
        } else if (showing == NOT_SHOWN && site->role) {
            g_ptr_array_add(unseen, site);
        }
    }
    for (guint i = 0; i < unseen->len; i++) {
        Site *site = unseen->pdata[i];
        if (site->is_printed || g_hash_table_contains(roles, site->role)) {
            site->label = number_of_label(stencil->labels, site->text);
        }
    }
}

/* Tries a placeholder at each site in turn. */
static bool mark_source(Stencil *stencil, const Candidate *original, Language language,
                        GError **error) {
    const char *name = stencil->names[language];
    g_autofree char *source = bare_source(g_hash_table_lookup(original->files, name), language);
    g_autoptr(GArray) sites = sites_find(source, language);
    if (sites->len > MOST_SITES) {
        return problem(error, "%s is past the limit of %d strings and numbers. Make it smaller.",
                       name, MOST_SITES);
    }
    g_autoptr(GPtrArray) probes = candidates_new();
    for (guint i = 0; i < sites->len; i++) {
        Candidate *probe = candidate_like(original);
        g_array_index(sites, Site, i).label = 0;
        candidate_take_file(probe, name, sites_mark(source, sites));
        g_array_index(sites, Site, i).label = NO_LABEL;
        g_ptr_array_add(probes, probe);
    }
    if (!candidates_try(probes, (KeyOptions){.no_cache = true}, error)) {
        return false;
    }
    choose_labels(stencil, original, sites, probes);
    stencil->sources[language] = sites_mark(source, sites);
    return true;
}

/* Leaves it with no key if there is none. */
static bool try_stencil(Stencil *stencil, const Candidate *original, GError **error) {
    g_autoptr(GPtrArray) trial = candidates_new();
    Candidate *marked = candidate_like(original);
    g_ptr_array_add(trial, marked);
    for (int language = 0; language < LANGUAGES; language++) {
        if (stencil->names[language]) {
            candidate_take_file(marked, stencil->names[language],
                                g_strdup(stencil->sources[language]));
        }
    }
    if (!candidates_try(trial, (KeyOptions){.no_cache = true}, error)) {
        return false;
    }
    g_clear_pointer(&marked->rubric, rubric_free);
    stencil->key = g_steal_pointer(&marked->key);
    return true;
}

static void find_sources(Stencil *stencil, const Candidate *original) {
    GHashTableIter each;
    void *path = NULL;
    g_hash_table_iter_init(&each, original->files);
    while (g_hash_table_iter_next(&each, &path, NULL)) {
        if (is_program(path) && (LOOPGRADE_JAVASCRIPT || language_of(path) == LANGUAGE_C)) {
            stencil->names[language_of(path)] = g_intern_string(path);
        }
    }
}

Stencil *stencil_new(const Candidate *original, GError **error) {
    g_autoptr(Stencil) stencil = g_new0(Stencil, 1);
    stencil->labels = g_ptr_array_new_with_free_func(g_free);
    find_sources(stencil, original);
    for (int language = 0; language < LANGUAGES; language++) {
        if (stencil->names[language] &&
            !mark_source(stencil, original, (Language)language, error)) {
            return NULL;
        }
    }
    if (!try_stencil(stencil, original, error)) {
        return NULL;
    }
    if (!stencil->key && stencil->names[LANGUAGE_JAVASCRIPT] && stencil->names[LANGUAGE_C]) {
        stencil->names[LANGUAGE_C] = NULL;
        if (!try_stencil(stencil, original, error)) {
            return NULL;
        }
    }
    if (!stencil->key) {
        problem(error, "it has no key once its comments and labels are gone. Let nothing depend on "
                       "them, or write its variants by hand.");
        return NULL;
    }
    return g_steal_pointer(&stencil);
}

void stencil_free(Stencil *stencil) {
    if (stencil) {
        for (int language = 0; language < LANGUAGES; language++) {
            g_free(stencil->sources[language]);
        }
        g_ptr_array_unref(stencil->labels);
        g_clear_pointer(&stencil->key, key_free);
        g_free(stencil);
    }
}
