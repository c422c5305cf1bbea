#include "cli/check/variants.h"

#include "base/layout.h"
#include "cli/key_findings.h"

bool past_handouts_read(PastHandouts *past, const char *course, const Catalogue *catalogue,
                        GError **error) {
    for (DealKind kind = 0; kind < DEAL_KINDS; kind++) {
        past->deals[kind] = deal_new(kind, catalogue);
        if (!deal_read_in_course(past->deals[kind], course, NULL, error)) {
            return false;
        }
    }
    past->digests = digests_read(course, error);
    return past->digests;
}

void past_handouts_clear(PastHandouts *past) {
    for (DealKind kind = 0; kind < DEAL_KINDS; kind++) {
        deal_free(past->deals[kind]);
    }
    g_clear_pointer(&past->digests, g_hash_table_unref);
}

static void check_none_is_gone(const Deal *deal, const Exercise *exercise, int number,
                               Findings *findings) {
    for (guint i = 0; i < deal->hands->len; i++) {
        const Hand *hand = deal->hands->pdata[i];
        const char *name = hand->variants[number];
        if (name && !g_strv_contains((const char *const *)exercise->variants, name)) {
            findings_add(findings, SEVERITY_ERROR,
                         "%s gives %s the variant %s, which is not there. Put its folder back.",
                         deal_file_name(deal->kind), hand->holder, name);
            return;
        }
    }
}

void check_handed_out(const PastHandouts *past, const Exercise *exercise, int number,
                      const GPtrArray *variants, Findings *findings) {
    g_autofree guint *students =
        deal_count_variants(past->deals[TO_STUDENTS], number, exercise->variants);
    g_autofree guint *papers =
        deal_count_variants(past->deals[TO_PAPERS], number, exercise->variants);
    for (guint i = 0; i < variants->len; i++) {
        const Exercise *variant = variants->pdata[i];
        if (students[i] + papers[i] > 0 && variant_has_changed(past->digests, variant)) {
            findings_add(findings, SEVERITY_ERROR, "Variant %s: " CHANGED_SINCE_HANDOUT,
                         variant->variant);
        }
    }
    for (DealKind kind = 0; kind < DEAL_KINDS; kind++) {
        check_none_is_gone(past->deals[kind], exercise, number, findings);
    }
}

/* An earlier variant that has one of the job's orders, or NULL. `owners` goes from each order seen
 * so far to its variant's name. */
static const char *find_sharer(GHashTable *owners, const KeyJob *job) {
    const char *sharer = NULL;
    for (guint i = 0; job->key && i < job->key->orders->len; i++) {
        g_auto(GStrv) rows = order_rows(job->key->orders->pdata[i]);
        char *text = g_strjoinv("\n", rows);
        const char *owner = g_hash_table_lookup(owners, text);
        sharer = owner && owner != job->exercise->variant ? owner : sharer;
        g_hash_table_insert(owners, text, job->exercise->variant);
    }
    return sharer;
}

static void check_shared_orders(const KeyJob *jobs, guint count, Findings *findings) {
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < count; i++) {
        const char *sharer = find_sharer(owners, &jobs[i]);
        if (sharer) {
            findings_add(findings, SEVERITY_WARNING,
                         "The variants %s and %s share a legal order, so an answer can be copied "
                         "from one to the other. Have them print different lines.",
                         sharer, jobs[i].exercise->variant);
        }
    }
}

static guint line_count(const Key *key) {
    return g_strv_length(((const Order *)key->orders->pdata[0])->lines);
}

static void note_sizes(const KeyJob *jobs, guint count, Findings *findings) {
    const Key *first = jobs[0].key;
    for (guint i = 1; first && i < count; i++) {
        const Key *key = jobs[i].key;
        if (key &&
            (key->orders->len != first->orders->len || line_count(key) != line_count(first))) {
            findings_add(findings, SEVERITY_NOTE,
                         "They may not be equally hard: %s has %u order%s of %u lines, and %s has "
                         "%u of %u.",
                         jobs[0].exercise->variant, first->orders->len, plural(first->orders->len),
                         line_count(first), jobs[i].exercise->variant, key->orders->len,
                         line_count(key));
            return;
        }
    }
}

void check_siblings(const KeyJob *jobs, guint count, Findings *findings) {
    check_shared_orders(jobs, count, findings);
    note_sizes(jobs, count, findings);
}

char *variant_reference(const Exercise *variant) {
    g_autofree char *path = g_build_filename(variant->folder, VARIANT_REFERENCE_FILE, NULL);
    char *text = NULL;
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &text, NULL, NULL)
               ? text
               : NULL;
}
