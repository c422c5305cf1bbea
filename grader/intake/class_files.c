#include "intake/class_files.h"

#include "base/translate.h"
#include "intake/class_folders.h"
#include "intake/file_name.h"
#include "intake/words.h"

enum { INDEX_MAX_BYTES = 128 << 20 };

static void clear_part(gpointer part) {
    label_free(((Part *)part)->label);
}

static Member *add_member(Class *class, const char *id, const Part *part) {
    g_autofree char *path = entry_path(part->entry);
    Member *member = class_add_member(class, id);
    member->qualifier = class_keep(class, path);
    return member;
}

static void describe(Class *class, Member *member, const Label *label) {
    g_autofree char *name = tidy_text(label->name ? label->name : "");
    member->who.name = *name ? class_keep(class, name) : member->who.name;
    member->who.email = class_keep(class, label->email);
    member->who.late |= label->late;
}

/* `parts` are all one owner's, who may be a group. */
static void add_owner(Class *class, const GArray *parts, guint first, guint count,
                      GHashTable *index) {
    const Part *part = &g_array_index(parts, Part, first);
    const GPtrArray *people = part->label ? g_hash_table_lookup(index, part->label->id) : NULL;
    for (guint i = 0; i < (people && people->len > 0 ? people->len : 1); i++) {
        const Label *person = people && people->len > 0 ? people->pdata[i] : NULL;
        Member *member = add_member(class, person ? person->id : part->id, part);
        member->first = first;
        member->count = count;
        member->known_by_name = !part->label;
        member->shares_work = people && people->len > 1;
        member->issuer = part->label && part->platform->ids != IDS_PUBLIC ? part->platform : NULL;
        if (member->issuer && member->issuer->ids == IDS_PRIVATE && is_number(part->id)) {
            member->who.participant = part->id;
        }
        for (guint j = 0; part->label && j < count; j++) {
            describe(class, member, person ? person : part[j].label);
        }
        if (!part->label && count > 1) {
            class_note(class, member, _("%u files or folders have this name, and are read as one."),
                       count);
        }
    }
}

/* Entries are one owner's only if they agree in all that is known of that. A platform's ids hold in
 * every section; a folder's name holds only in its own. */
static int compare_owners(gconstpointer left, gconstpointer right) {
    const Part *a = left;
    const Part *b = right;
    int order = strcmp(a->id, b->id);
    order = order ? order : (a->label != NULL) - (b->label != NULL);
    if (order || !a->label) {
        return order ? order : strcmp(a->entry->parent->name, b->entry->parent->name);
    }
    return a->platform->ids == IDS_PUBLIC ? 0 : g_strcmp0(a->label->name, b->label->name);
}

static void add_part(Class *class, GArray *parts, const Platform *platform, Entry *entry) {
    Part part = {.entry = entry, .platform = platform, .label = platform_label(platform, entry)};
    g_autofree char *id = NULL;
    if (part.label) {
        id = g_strdup(part.label->id);
    } else if (platform && platform_of_entry(entry)) {
        g_autofree char *source = entry_path(entry);
        g_autofree char *reason =
            g_strdup_printf("The download is %s's, and this is named as %s would name it. Grade "
                            "it by itself.",
                            platform->name, platform_of_entry(entry)->name);
        class_unclaimed(class, source, reason);
    } else if (is_a_students(class, entry)) {
        g_autofree char *name = printable_name(entry->name);
        id = entry->kind == ENTRY_FOLDER ? g_strdup(name) : file_stem(name);
    } else {
        id = id_on_loose_sheet(entry); // browsers save them all as "answers (N).txt"
        if (!id) {
            list_loose_entry(class, entry);
        }
    }
    if (id) {
        g_autofree char *normal = g_utf8_normalize(id, -1, G_NORMALIZE_NFC);
        part.id = class_keep(class, normal);
        g_array_append_val(parts, part);
    }
}

static bool read_index(const Platform *platform, Entry *file, GHashTable *index, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (platform->read_index && !(entry_read_text(file, INDEX_MAX_BYTES, text, error) &&
                                  platform->read_index(text, index, error))) {
        g_autofree char *source = entry_path(file);
        g_prefix_error(error, "%s: ", source);
        return false;
    }
    return true;
}

static int compare_places(gconstpointer left, gconstpointer right, gpointer places) {
    return GPOINTER_TO_INT(g_hash_table_lookup(places, *(Entry *const *)left)) -
           GPOINTER_TO_INT(g_hash_table_lookup(places, *(Entry *const *)right));
}

/* An archive fetches ahead in the order of its tree, so that must be the order of reading. */
static void order_children(const GPtrArray *folders, const GArray *parts) {
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < parts->len; i++) {
        g_hash_table_insert(places, g_array_index(parts, Part, i).entry, GUINT_TO_POINTER(i));
    }
    for (guint i = 0; i < folders->len; i++) {
        g_ptr_array_sort_with_data(((Entry *)folders->pdata[i])->children, compare_places, places);
    }
}

GArray *class_files_list(Class *class, Entry *root, GError **error) {
    g_autoptr(GPtrArray) folders = class_folders_find(class, root);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    for (guint i = 0; i < folders->len; i++) {
        g_ptr_array_extend(entries, ((Entry *)folders->pdata[i])->children, NULL, NULL);
    }
    const Platform *platform = platform_of_download(entries);
    if (platform) {
        class_note(class, NULL, "The files are named as %s names them.", platform->name);
    }
    g_autoptr(GHashTable) index =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GArray) parts = g_array_sized_new(FALSE, FALSE, sizeof(Part), entries->len);
    g_array_set_clear_func(parts, clear_part);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        if (platform && g_strcmp0(entry->name, platform->index) == 0) {
            if (!read_index(platform, entry, index, error)) {
                return NULL;
            }
        } else if (!is_reference(entry)) {
            add_part(class, parts, platform, entry);
        }
    }
    g_array_sort(parts, compare_owners);
    const Part *all = (const Part *)parts->data;
    for (guint start = 0, end = 0; start < parts->len; start = end) {
        while (end < parts->len && compare_owners(&all[start], &all[end]) == 0) {
            end++;
        }
        add_owner(class, parts, start, end - start, index);
    }
    order_children(folders, parts);
    return g_steal_pointer(&parts);
}
