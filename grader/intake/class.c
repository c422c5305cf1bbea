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
        .strays = g_array_new(FALSE, FALSE, sizeof(Stray)),
        .notes = g_ptr_array_new(),
        .unmarked = g_ptr_array_new(),
        .text = g_string_chunk_new(1 << 16),
    };
}

void class_clear(Class *class) {
    g_ptr_array_unref(class->members);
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
    member->notes = g_ptr_array_new();
    g_assert(member->who.id);
    g_ptr_array_add(class->members, member);
    return member;
}

static int compare_members(gconstpointer left, gconstpointer right) {
    return strcmp((*(Member *const *)left)->who.id, (*(Member *const *)right)->who.id);
}

void class_sort(Class *class) {
    g_ptr_array_sort(class->members, compare_members);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < class->members->len; i++) {
        Member *member = class->members->pdata[i];
        char *key = id_key(member->who.id);
        Member *other = g_hash_table_lookup(seen, key);
        if (other) {
            member->who.case_matters = other->who.case_matters = true;
        }
        g_hash_table_insert(seen, key, member);
    }
}

void class_stray(Class *class, const Member *member, const char *source, const char *reason) {
    Stray stray = {
        .source = g_string_chunk_insert(class->text, source),
        .student = member ? member->who.id : NULL,
        .reason = class_keep(class, reason),
    };
    g_array_append_val(class->strays, stray);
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
