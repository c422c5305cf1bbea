#include "intake/deal.h"

#include "base/problem.h"
#include "intake/columns.h"
#include "intake/words.h"

const char *deal_holder_name(DealKind kind) {
    return kind == TO_STUDENTS ? "student" : "paper";
}

const char *deal_file_name(DealKind kind) {
    return kind == TO_STUDENTS ? "assigned.csv" : "papers.csv";
}

static GHashTable *index_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

Deal *deal_new(DealKind kind, const Catalogue *catalogue) {
    Deal *deal = g_new(Deal, 1);
    *deal = (Deal){
        .kind = kind,
        .catalogue = catalogue,
        .hands = g_ptr_array_new_with_free_func(g_free),
        .by_holder = index_new(),
        .by_email = index_new(),
        .text = g_string_chunk_new(1 << 12),
    };
    return deal;
}

void deal_free(Deal *deal) {
    if (deal) {
        g_ptr_array_unref(deal->hands);
        g_clear_pointer(&deal->sheet, sheet_free);
        g_hash_table_unref(deal->by_holder);
        g_hash_table_unref(deal->by_email);
        g_string_chunk_free(deal->text);
        g_free(deal);
    }
}

Hand *deal_add_hand(Deal *deal, const char *holder, const char *email) {
    g_autofree char *key = id_key(holder);
    Hand *hand = g_hash_table_lookup(deal->by_holder, key);
    if (!hand) {
        gsize exercises = (gsize)catalogue_count(deal->catalogue);
        hand = g_malloc0(sizeof(Hand) + exercises * sizeof(char *));
        hand->holder = g_string_chunk_insert(deal->text, holder);
        g_ptr_array_add(deal->hands, hand);
        g_hash_table_insert(deal->by_holder, g_steal_pointer(&key), hand);
    }
    if (email && *email && !hand->email) {
        hand->email = g_string_chunk_insert(deal->text, email);
        char *address = id_key(email);
        bool is_shared = g_hash_table_contains(deal->by_email, address);
        g_hash_table_insert(deal->by_email, address, is_shared ? NULL : hand);
    }
    return hand;
}

void deal_give(Deal *deal, Hand *hand, int exercise, const char *variant) {
    hand->variants[exercise] = g_string_chunk_insert_const(deal->text, variant);
}

Hand *deal_find(const Deal *deal, const char *id) {
    g_autofree char *key = id_key(id);
    Hand *hand = g_hash_table_lookup(deal->by_holder, key);
    return hand ? hand : g_hash_table_lookup(deal->by_email, key);
}

/* From each name, and from its id_key if no other has that, to its place plus 1. */
static GHashTable *index_variants(char *const *variants) {
    GHashTable *places = index_new();
    for (guint i = 0; variants[i]; i++) {
        char *key = id_key(variants[i]);
        guint place = g_hash_table_contains(places, key) ? 0 : i + 1;
        g_hash_table_insert(places, key, GUINT_TO_POINTER(place));
    }
    for (guint i = 0; variants[i]; i++) {
        g_hash_table_insert(places, g_strdup(variants[i]), GUINT_TO_POINTER(i + 1));
    }
    return places;
}

guint *deal_count_variants(Deal *deal, int exercise, char *const *variants) {
    guint *counts = g_new0(guint, g_strv_length((char **)variants));
    g_autoptr(GHashTable) places = deal->hands->len > 0 ? index_variants(variants) : NULL;
    for (guint i = 0; i < deal->hands->len; i++) {
        Hand *hand = deal->hands->pdata[i];
        const char *name = hand->variants[exercise];
        guint place = name ? GPOINTER_TO_UINT(g_hash_table_lookup(places, name)) : 0;
        g_autofree char *key = name && place == 0 ? id_key(name) : NULL;
        place = key ? GPOINTER_TO_UINT(g_hash_table_lookup(places, key)) : place;
        if (place > 0) {
            deal_give(deal, hand, exercise, variants[place - 1]);
            counts[place - 1]++;
        }
    }
    return counts;
}

const char *deal_heading(const Deal *deal, DealColumn column) {
    const char *headings[DEAL_COLUMNS] = {deal_holder_name(deal->kind), "exercise", "variant",
                                          "email"};
    return headings[column];
}

static bool is_deal_heading(const char *cell, const void *deal) {
    g_autofree char *key = words_key(cell);
    for (DealColumn column = 0; column < DEAL_COLUMNS; column++) {
        if (g_str_equal(key, deal_heading(deal, column))) {
            return true;
        }
    }
    return false;
}

static bool find_columns(Deal *deal, GError **error) {
    for (DealColumn column = 0; column < DEAL_COLUMNS; column++) {
        deal->columns[column] = column_headed(deal->sheet, deal_heading(deal, column));
        if (deal->columns[column] == NO_COLUMN && column != DEAL_EMAIL) {
            return problem(
                error, "%s needs one column \"%s\": begin it with the row %s,exercise,variant",
                deal->sheet->path, deal_heading(deal, column), deal_heading(deal, DEAL_HOLDER));
        }
    }
    return true;
}

/* A large deal has few different cells in each column, so each is made sense of only once. */
typedef struct {
    Deal *deal;
    GHashTable *tidied; // from a cell to its text
    GHashTable *hands;  // from such a text, as a pointer, to its Hand
} Reader;

static const char *read_cell(Reader *reader, int row, DealColumn column) {
    const char *cell = sheet_value(reader->deal->sheet, row, reader->deal->columns[column]);
    char *text = g_hash_table_lookup(reader->tidied, cell);
    if (!text) {
        text = tidy_text(cell);
        g_hash_table_insert(reader->tidied, (char *)cell, text);
    }
    return text;
}

static bool read_row(Reader *reader, int row, GError **error) {
    Deal *deal = reader->deal;
    const char *holder = read_cell(reader, row, DEAL_HOLDER);
    const char *name = read_cell(reader, row, DEAL_EXERCISE);
    const char *variant = read_cell(reader, row, DEAL_VARIANT);
    if (!*holder || !*name || !*variant) {
        return row_is_filler(deal->sheet, row) || (!*name && !*variant) ||
               problem(error, "it needs a %s, an exercise and a variant. Fill it in, or delete it",
                       deal_heading(deal, DEAL_HOLDER));
    }
    int exercise = catalogue_find(deal->catalogue, name);
    if (exercise == NO_EXERCISE) {
        return true;
    }
    Hand *hand = g_hash_table_lookup(reader->hands, holder);
    if (!hand || (!hand->email && *read_cell(reader, row, DEAL_EMAIL))) {
        hand = deal_add_hand(deal, holder, read_cell(reader, row, DEAL_EMAIL));
        g_hash_table_insert(reader->hands, (char *)holder, hand);
    }
    const char *earlier = hand->variants[exercise];
    if (earlier && !g_str_equal(earlier, variant)) {
        return problem(error, "an earlier row gives %s the variant %s of %s. Keep one of them",
                       hand->holder, earlier, name);
    }
    deal_give(deal, hand, exercise, variant);
    return true;
}

bool deal_read(Deal *deal, const char *path, const char *encoding, GError **error) {
    deal->sheet = sheet_read(path, encoding, is_deal_heading, deal, error);
    if (!deal->sheet || !find_columns(deal, error)) {
        return false;
    }
    g_autoptr(GHashTable) tidied = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) hands = g_hash_table_new(NULL, NULL);
    Reader reader = {deal, tidied, hands};
    for (int row = deal->sheet->header + 1; row < deal->sheet->rows; row++) {
        if (!read_row(&reader, row, error)) {
            g_prefix_error(error, "%s, row %d: ", path, row + 1);
            return false;
        }
    }
    return true;
}
