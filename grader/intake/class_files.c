#include "intake/class_files.h"

#include "intake/bundle.h"
#include "intake/file_name.h"
#include "intake/platform.h"
#include "intake/student_files.h"
#include "intake/words.h"

static bool is_reference(const Entry *entry) {
    g_autofree char *stem = file_stem(entry->name);
    return g_ascii_strcasecmp(stem, "reference") == 0;
}

static bool is_container(const Entry *entry) {
    return entry->kind == ENTRY_FOLDER ||
           (entry->kind == ENTRY_FILE && file_type(entry->name) == FILE_ARCHIVE);
}

/* Whether a loose file, such as "sample-a.txt", is all of one student's answers. */
static bool is_a_students_bundle(const Class *class, Entry *file, const char *name) {
    const char *extension = strrchr(name, '.');
    if (!extension || g_ascii_strcasecmp(extension, ".txt") != 0 ||
        g_ascii_strcasecmp(name, "readme.txt") == 0 ||
        names_an_answer(answer_name(class->catalogue, name))) {
        return false;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    return read_text(file, TEXT_MAX_BYTES, text, NULL) &&
           bundle_has_answers(class->catalogue, text->str);
}

/* What the entries of a folder are, at a glance. */
typedef struct {
    bool from_platform;
    guint answers;
    guint candidates; // each could be a student's
    Entry *last_candidate;
} Survey;

static Survey survey(const Class *class, const Entry *folder) {
    Survey found = {0};
    for (guint i = 0; i < folder->children->len && !found.from_platform; i++) {
        Entry *entry = folder->children->pdata[i];
        bool is_folder = entry->kind == ENTRY_FOLDER;
        g_autofree char *name = printable_name(entry->name);
        g_autoptr(PlatformName) platform = platform_name(class->catalogue, name, is_folder);
        if (platform) {
            found.from_platform = true;
        } else if (is_folder ? catalogue_find(class->catalogue, name) != NO_EXERCISE
                             : names_an_answer(answer_name(class->catalogue, name))) {
            found.answers++;
        } else if (*name != '.' &&
                   (is_container(entry) || is_a_students_bundle(class, entry, name))) {
            found.candidates++;
            found.last_candidate = entry;
        }
    }
    return found;
}

/* The one folder in `folder`, opened, if it holds the class and is no student's. */
static Entry *extra_top_folder(const Class *class, const Entry *folder) {
    Survey outside = survey(class, folder);
    Entry *only = outside.last_candidate;
    if (outside.from_platform || outside.candidates != 1 || only->kind != ENTRY_FOLDER ||
        is_reference(only) || !entry_open(only, NULL, NULL)) {
        return NULL;
    }
    Survey inside = survey(class, only);
    bool has_one_folder = inside.candidates == 1 && inside.last_candidate->kind == ENTRY_FOLDER;
    bool is_class = inside.answers > 0
                        ? inside.candidates > inside.answers
                        : inside.from_platform || inside.candidates > 1 || has_one_folder;
    return is_class ? only : NULL;
}

static void list_stray(Class *class, Entry *entry) {
    g_autofree char *source = entry_path(entry);
    g_autoptr(GError) error = NULL;
    const char *reason = "It is in no student's folder.";
    if (!entry_may_be_opened(entry, &error)) {
        reason = error->message;
    } else if (file_type(entry->name) == FILE_SHEET) {
        reason = "It is in no student's folder. To grade a response sheet, give it to --solutions.";
    }
    class_stray(class, NULL, source, reason);
}

/* An entry of the class's folder, and whose it is. */
typedef struct {
    Entry *entry;
    Member *member; // NULL if it is nobody's
} Part;

static Member *member_with_id(Class *class, GHashTable *members, const char *id) {
    g_autofree char *normal = g_utf8_normalize(id, -1, G_NORMALIZE_NFC);
    Member *member = g_hash_table_lookup(members, normal);
    if (!member) {
        member = class_add_member(class, normal);
        g_hash_table_insert(members, (char *)member->who.id, member);
    }
    return member;
}

static Member *owner_of(Class *class, GHashTable *members, Entry *entry) {
    g_autofree char *name = printable_name(entry->name);
    bool is_folder = entry->kind == ENTRY_FOLDER;
    if (*name == '.' || strpbrk(name, "/")) {
        return NULL;
    }
    g_autoptr(PlatformName) platform = platform_name(class->catalogue, name, is_folder);
    if (platform) {
        Member *member = member_with_id(class, members, platform->id);
        if (member->who.id_kind == ID_PLAIN) {
            g_autofree char *tidy = tidy_text(platform->name);
            member->who.name = class_keep(class, tidy);
            member->who.id_kind = platform->kind;
        }
        member->who.late |= platform->late;
        return member;
    }
    if (!is_container(entry) && !is_a_students_bundle(class, entry, name)) {
        return NULL;
    }
    g_autofree char *id = is_folder ? g_strdup(name) : file_stem(name);
    Member *member = member_with_id(class, members, id);
    if (member->count > 0) {
        class_note(class, member, "%s has the name of other work, and is read as part of it.",
                   name);
    }
    member->known_by_name = true;
    return member;
}

static int compare_parts(gconstpointer left, gconstpointer right) {
    const Member *a = ((const Part *)left)->member;
    const Member *b = ((const Part *)right)->member;
    return a == b ? 0 : g_strcmp0(a ? a->who.id : NULL, b ? b->who.id : NULL);
}

static Entry *class_folder(Class *class, Entry *folder) {
    enum { MOST_TOP_FOLDERS = 4 };
    Entry *inner = NULL;
    for (int i = 0; i < MOST_TOP_FOLDERS && (inner = extra_top_folder(class, folder)); i++) {
        for (guint j = 0; j < folder->children->len; j++) {
            if (folder->children->pdata[j] != inner) {
                list_stray(class, folder->children->pdata[j]);
            }
        }
        folder = inner;
    }
    if (folder->parent) {
        g_autofree char *path = entry_path(folder);
        class_note(class, NULL, "The students are those in the folder %s.", path);
    }
    return folder;
}

GPtrArray *class_files_list(Class *class, Entry *root) {
    GPtrArray *entries = class_folder(class, root)->children;
    g_autoptr(GHashTable) members = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) parts = g_array_sized_new(FALSE, FALSE, sizeof(Part), entries->len);
    for (guint i = 0; i < entries->len; i++) {
        Part part = {.entry = entries->pdata[i]};
        if (!is_reference(part.entry)) {
            part.member = owner_of(class, members, part.entry);
            if (part.member) {
                part.member->count++;
            } else {
                list_stray(class, part.entry);
            }
        }
        g_array_append_val(parts, part);
    }

    // In the order in which they will be read, which is the order that an archive fetches ahead in.
    g_array_sort(parts, compare_parts);
    for (guint i = parts->len; i-- > 0;) {
        const Part *part = &g_array_index(parts, Part, i);
        entries->pdata[i] = part->entry;
        if (part->member) {
            part->member->first = i;
        }
    }
    return entries;
}
