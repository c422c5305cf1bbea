/* What a roster's students are called outside it. */
#include "intake/roster.h"

#include "intake/words.h"

static void add_id(GPtrArray *ids, const char *id) {
    if (id && *id && !g_ptr_array_find_with_equal_func(ids, id, g_str_equal, NULL)) {
        g_ptr_array_add(ids, g_strdup(id));
    }
}

static GPtrArray *ids_in_row(const Roster *roster, const Identity *who) {
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    add_id(ids, roster->columns.is_for_one_assignment ? NULL : who->id);
    for (guint i = 0; i < roster->id_columns->len; i++) {
        int column = g_array_index(roster->id_columns, int, i);
        g_autofree char *id = columns_id(&roster->columns, who->roster_row, column);
        add_id(ids, id);
    }
    add_id(ids, who->email);
    add_id(ids, ids->len == 0 ? who->name : NULL);
    return ids;
}

/* `owners` goes from an id_key to a student's ids, or to NULL if several have it. */
static void claim_ids(GHashTable *owners, GPtrArray *ids, guint count) {
    for (guint i = 0; i < MIN(count, ids->len); i++) {
        char *key = id_key(ids->pdata[i]);
        bool is_taken =
            g_hash_table_contains(owners, key) && g_hash_table_lookup(owners, key) != ids;
        g_hash_table_insert(owners, key, is_taken ? NULL : ids);
    }
}

/* One student's first id may be another's second, where a platform numbers them itself. */
static void drop_shared_ids(GPtrArray *ids, GHashTable *first_owners, GHashTable *owners) {
    for (guint i = ids->len; i-- > 0;) {
        g_autofree char *key = id_key(ids->pdata[i]);
        if (g_hash_table_lookup(i == 0 ? first_owners : owners, key) != ids) {
            g_ptr_array_remove_index(ids, i);
        }
    }
    g_ptr_array_add(ids, NULL);
}

GHashTable *roster_ids(const Roster *roster) {
    GHashTable *rows = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < roster->members->len; i++) {
        const Identity *who = &g_array_index(roster->members, Identity, i);
        GPtrArray *ids = ids_in_row(roster, who);
        claim_ids(firsts, ids, 1);
        claim_ids(owners, ids, ids->len);
        g_hash_table_insert(rows, GINT_TO_POINTER(who->roster_row), ids);
    }
    g_autoptr(GList) all = g_hash_table_get_values(rows);
    for (const GList *ids = all; ids; ids = ids->next) {
        drop_shared_ids(ids->data, firsts, owners);
    }
    return rows;
}

const char *const *roster_ids_of(GHashTable *ids, const Identity *who) {
    const GPtrArray *own = g_hash_table_lookup(ids, GINT_TO_POINTER(who->roster_row));
    return (const char *const *)own->pdata;
}
