#include "intake/catalogue.h"

#include "base/spelling.h"
#include "base/translate.h"
#include "intake/words.h"

/* The ways to name an exercise, the surest first. */
typedef enum { BY_EXACT_NAME, BY_NAME, BY_TITLE, BY_UNNUMBERED_NAME, WAYS } Way;

struct Catalogue {
    GHashTable *coded; // the exercises that take code, as pointers
    GHashTable *given; // digests
    bool wants_code;
    GPtrArray *names;          // NULL-terminated
    GArray *wanted;            // of bool
    GHashTable *indexes[WAYS]; // to an exercise; to NO_EXERCISE if two share the key
    bool has_papers;
};

Catalogue *catalogue_new(void) {
    Catalogue *catalogue = g_new0(Catalogue, 1);
    catalogue->names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(catalogue->names, NULL);
    catalogue->coded = g_hash_table_new(NULL, NULL);
    catalogue->given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    catalogue->wanted = g_array_new(FALSE, FALSE, sizeof(bool));
    for (Way way = 0; way < WAYS; way++) {
        catalogue->indexes[way] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    return catalogue;
}

void catalogue_free(Catalogue *catalogue) {
    if (!catalogue) {
        return;
    }
    g_ptr_array_unref(catalogue->names);
    g_array_unref(catalogue->wanted);
    g_hash_table_unref(catalogue->coded);
    g_hash_table_unref(catalogue->given);
    for (Way way = 0; way < WAYS; way++) {
        g_hash_table_unref(catalogue->indexes[way]);
    }
    g_free(catalogue);
}

static void add_key(GHashTable *index, char *owned_key, int exercise) {
    void *owner = NULL;
    bool is_taken = g_hash_table_lookup_extended(index, owned_key, NULL, &owner);
    bool tells_apart = *owned_key && (!is_taken || GPOINTER_TO_INT(owner) == exercise);
    g_hash_table_insert(index, owned_key, GINT_TO_POINTER(tells_apart ? exercise : NO_EXERCISE));
}

void catalogue_add(Catalogue *catalogue, const char *name, char *const *titles, bool wanted) {
    int exercise = catalogue_count(catalogue);
    char *own_name = printable_name(name);
    g_ptr_array_insert(catalogue->names, exercise, own_name);
    g_array_append_val(catalogue->wanted, wanted);

    GHashTable **indexes = catalogue->indexes;
    add_key(indexes[BY_EXACT_NAME], g_strdup(own_name), exercise);
    add_key(indexes[BY_NAME], words_key(own_name), exercise);
    add_key(indexes[BY_UNNUMBERED_NAME], words_key(own_name + strspn(own_name, "0123456789")),
            exercise);
    for (char *const *title = titles; title && *title; title++) {
        g_autofree char *valid = printable_name(*title);
        add_key(indexes[BY_TITLE], words_key(valid), exercise);
    }
}

void catalogue_set_has_papers(Catalogue *catalogue, bool has_papers) {
    catalogue->has_papers = has_papers;
}

bool catalogue_has_papers(const Catalogue *catalogue) {
    return catalogue->has_papers;
}

int catalogue_count(const Catalogue *catalogue) {
    return (int)catalogue->wanted->len;
}

const char *catalogue_name(const Catalogue *catalogue, int exercise) {
    return catalogue->names->pdata[exercise];
}

bool catalogue_wants(const Catalogue *catalogue, int exercise) {
    return g_array_index(catalogue->wanted, bool, exercise);
}

void catalogue_ask_for_code(Catalogue *catalogue, int exercise) {
    g_hash_table_add(catalogue->coded, GINT_TO_POINTER(exercise));
    catalogue->wants_code |= catalogue_wants(catalogue, exercise);
}

bool catalogue_takes_code(const Catalogue *catalogue, int exercise) {
    return g_hash_table_contains(catalogue->coded, GINT_TO_POINTER(exercise));
}

bool catalogue_wants_code(const Catalogue *catalogue) {
    return catalogue->wants_code;
}

static char *digest_without_spaces(const char *text, size_t length) {
    g_autoptr(GString) dense = g_string_sized_new(length);
    for (size_t i = 0; i < length; i++) {
        if (!g_ascii_isspace(text[i])) {
            g_string_append_c(dense, text[i]);
        }
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, dense->str, (gssize)dense->len);
}

void catalogue_add_given(Catalogue *catalogue, const char *text, size_t length) {
    g_hash_table_add(catalogue->given, digest_without_spaces(text, length));
}

bool catalogue_was_given(const Catalogue *catalogue, const char *text, size_t length) {
    g_autofree char *digest = digest_without_spaces(text, length);
    return g_hash_table_contains(catalogue->given, digest);
}

int catalogue_only_wanted(const Catalogue *catalogue) {
    int only = NO_EXERCISE;
    for (int exercise = 0; exercise < catalogue_count(catalogue); exercise++) {
        if (catalogue_wants(catalogue, exercise)) {
            if (only != NO_EXERCISE) {
                return NO_EXERCISE;
            }
            only = exercise;
        }
    }
    return only;
}

static bool look_up(const Catalogue *catalogue, Way way, const char *key, int *exercise) {
    gpointer value = NULL;
    bool found = g_hash_table_lookup_extended(catalogue->indexes[way], key, NULL, &value);
    *exercise = found ? GPOINTER_TO_INT(value) : NO_EXERCISE;
    return found;
}

int catalogue_find_name(const Catalogue *catalogue, const char *name) {
    int exercise = NO_EXERCISE;
    look_up(catalogue, BY_EXACT_NAME, name, &exercise);
    return exercise;
}

int catalogue_find_title(const Catalogue *catalogue, const char *text) {
    g_autofree char *key = words_key(text);
    int exercise = NO_EXERCISE;
    look_up(catalogue, BY_TITLE, key, &exercise);
    return exercise;
}

int catalogue_find(const Catalogue *catalogue, const char *text) {
    int exercise = catalogue_find_name(catalogue, text);
    if (exercise != NO_EXERCISE) {
        return exercise;
    }
    g_autofree char *key = words_key(text);
    for (Way way = BY_NAME; way < WAYS; way++) {
        if (look_up(catalogue, way, key, &exercise)) {
            break;
        }
    }
    return exercise;
}

int catalogue_find_number(const Catalogue *catalogue, int number) {
    int found = NO_EXERCISE;
    for (int exercise = 0, place = 0; exercise < catalogue_count(catalogue); exercise++) {
        if (catalogue_wants(catalogue, exercise) &&
            (++place == number ||
             strtol(catalogue_name(catalogue, exercise), NULL, 10) == number)) {
            if (found != NO_EXERCISE) {
                return NO_EXERCISE;
            }
            found = exercise;
        }
    }
    return found;
}

int catalogue_nearest(const Catalogue *catalogue, const char *text) {
    enum { LONGEST_SLIP = 200 };
    const char *const *names = (const char *const *)catalogue->names->pdata;
    const char *name = strlen(text) <= LONGEST_SLIP ? nearest_name(text, names) : NULL;
    return name ? catalogue_find_name(catalogue, name) : NO_EXERCISE;
}

char *catalogue_suggestion(const Catalogue *catalogue, const char *text) {
    int nearest = catalogue_nearest(catalogue, text);
    if (nearest == NO_EXERCISE) {
        return g_strdup("");
    }
    return g_strdup_printf(_(" Did you mean %s?"), catalogue_name(catalogue, nearest));
}
