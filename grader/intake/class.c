#include "intake/class.h"

#include "intake/words.h"

static void free_member(gpointer member) {
    g_ptr_array_unref(((Member *)member)->notes);
    g_free(member);
}

void class_init(Class *class, const Catalogue *catalogue, const IntakeOptions *options) {
    *class = (Class){
        .catalogue = catalogue,
        .options = intake_options_or_defaults(options),
        .members = g_ptr_array_new_with_free_func(free_member),
        .by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .strays = g_array_new(FALSE, FALSE, sizeof(Stray)),
        .notes = g_ptr_array_new(),
        .unmarked = g_ptr_array_new(),
        .text = g_string_chunk_new(1 << 16),
    };
}

void class_clear(Class *class) {
    g_ptr_array_unref(class->members);
    g_hash_table_unref(class->by_id);
    g_array_unref(class->strays);
    g_ptr_array_unref(class->notes);
    g_ptr_array_unref(class->unmarked);
    g_string_chunk_free(class->text);
}

const char *class_keep(Class *class, const char *text) {
    return text && *text ? g_string_chunk_insert_const(class->text, text) : NULL;
}

Member *class_add_member(Class *class, const char *id) {
    Member *member = g_new0(Member, 1);
    member->who = (Identity){.id = class_keep(class, id), .roster_row = -1};
    member->given_id = member->who.id;
    member->notes = g_ptr_array_new();
    g_assert(member->who.id);
    g_ptr_array_add(class->members, member);
    return member;
}

static int compare_members(gconstpointer left, gconstpointer right) {
    return strcmp((*(Member *const *)left)->who.id, (*(Member *const *)right)->who.id);
}

/* Two people with one id stay two: "7 (a@example.org)" and "7 (b@example.org)". */
static void qualify_ids(Class *class) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < class->members->len; i++) {
        char *id = (char *)((Member *)class->members->pdata[i])->who.id;
        if (!g_hash_table_add(ids, id)) {
            g_hash_table_add(shared, id);
        }
    }
    for (guint i = 0; i < class->members->len; i++) {
        Member *member = class->members->pdata[i];
        const char *qualifier = g_steal_pointer(&member->qualifier);
        if (qualifier && g_hash_table_contains(shared, member->who.id)) {
            g_autofree char *id = g_strdup_printf("%s (%s)", member->who.id, qualifier);
            for (guint number = i; g_hash_table_contains(ids, id); number++) {
                g_free(id);
                id = g_strdup_printf("%s (%s, %u)", member->who.id, qualifier, number);
            }
            member->who.id = class_keep(class, id);
            member->who.participant = NULL;
            g_hash_table_add(ids, (char *)member->who.id);
        }
    }
}

void class_sort(Class *class) {
    qualify_ids(class);
    g_ptr_array_sort(class->members, compare_members);
    g_hash_table_remove_all(class->by_id);
    for (guint i = 0; i < class->members->len; i++) {
        Member *member = class->members->pdata[i];
        char *key = id_key(member->who.id);
        Member *other = g_hash_table_lookup(class->by_id, key);
        if (other) {
            member->who.case_matters = other->who.case_matters = true;
        }
        g_hash_table_insert(class->by_id, key, member);
    }
}

bool class_id_is_anothers(const Class *class, const Member *member, const char *id) {
    g_autofree char *key = id_key(id);
    g_autofree char *own_key = id_key(member->given_id);
    const Member *owner = g_hash_table_lookup(class->by_id, key);
    // Students do not know a platform's numbers for them, so a match with one is chance.
    return owner && !owner->issuer && !g_str_equal(key, own_key) &&
           !(owner->first == member->first && owner->count == member->count);
}

void class_stray(Class *class, const Member *member, const char *source, const char *reason) {
    Stray stray = {
        .source = g_string_chunk_insert(class->text, source),
        .student = member ? member->who.id : NULL,
        .reason = class_keep(class, reason),
    };
    g_array_append_val(class->strays, stray);
}

void class_unclaimed(Class *class, const char *source, const char *reason) {
    class_stray(class, NULL, source, reason);
    g_array_index(class->strays, Stray, class->strays->len - 1).is_loss = true;
    class->unclaimed = class->unclaimed ? class->unclaimed : class_keep(class, source);
}

void class_note(Class *class, Member *member, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = printable_name(note);
    GPtrArray *notes = member ? member->notes : class->notes;
    char *kept = g_string_chunk_insert_const(class->text, valid);
    if (!g_ptr_array_find(notes, kept, NULL)) {
        g_ptr_array_add(notes, kept);
    }
}
