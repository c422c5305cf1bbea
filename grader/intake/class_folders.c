#include "intake/class_folders.h"

#include "intake/answer_sheet.h"
#include "intake/bundle.h"
#include "intake/file_name.h"
#include "intake/furniture.h"
#include "intake/office/document.h"
#include "intake/platforms/platform.h"
#include "intake/words.h"

bool is_reference(const Entry *entry) {
    g_autofree char *stem = file_stem(entry->name);
    return g_ascii_strcasecmp(stem, "reference") == 0;
}

bool is_a_students(const Class *class, Entry *entry) {
    static Pattern plain_text = BYTE_PATTERN("(?i)\\.txt$");
    g_autofree char *name = printable_name(entry->name);
    FileType type = file_type(name);
    if (*name == '.' || strchr(name, '/')) {
        return false;
    }
    if (entry->kind != ENTRY_FILE || type == FILE_ARCHIVE) {
        return entry->kind == ENTRY_FILE || entry->kind == ENTRY_FOLDER;
    }
    if (is_furniture(entry) || names_an_answer(answer_name(class->catalogue, name))) {
        return false;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_read = type == FILE_DOCUMENT ? document_read(entry, text, NULL)
                                         : pattern_matches(&plain_text, name) &&
                                               entry_read_text(entry, TEXT_MAX_BYTES, text, NULL);
    return is_read && bundle_has_answers(class->catalogue, text->str);
}

char *id_on_loose_sheet(Entry *entry) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (entry->kind != ENTRY_FILE || file_type(entry->name) != FILE_TEXT || is_furniture(entry) ||
        !entry_read_text(entry, TEXT_MAX_BYTES, text, NULL)) {
        return NULL;
    }
    g_autoptr(AnswerSheet) sheet = answer_sheet_read(text->str, NULL);
    return sheet && *sheet->student ? g_strdup(sheet->student) : NULL;
}

void list_loose_entry(Class *class, Entry *entry) {
    g_autofree char *source = entry_path(entry);
    g_autoptr(GError) error = NULL;
    if (!entry_may_be_opened(entry, &error)) {
        class_unclaimed(class, source, error->message);
    } else if (file_type(entry->name) == FILE_SHEET) {
        class_stray(class, NULL, source,
                    "It is in no student's folder. To grade a response sheet, give it to "
                    "--solutions.");
    } else if (entry->kind == ENTRY_FOLDER ? *entry->name == '.' : is_furniture(entry)) {
        class_stray(class, NULL, source, "It is in no student's folder.");
    } else {
        class_unclaimed(class, source, "It is in no student's folder.");
    }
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
        g_autofree char *name = printable_name(entry->name);
        if (platform_of_entry(entry)) {
            found.from_platform = true;
        } else if (entry->kind == ENTRY_FOLDER
                       ? catalogue_find(class->catalogue, name) != NO_EXERCISE
                       : names_an_answer(answer_name(class->catalogue, name))) {
            found.answers++;
        } else if (is_a_students(class, entry)) {
            found.candidates++;
            found.last_candidate = entry;
        }
    }
    return found;
}

static bool has_sheets_of_several(const Entry *folder) {
    g_autofree char *first = NULL;
    for (guint i = 0; i < folder->children->len; i++) {
        g_autofree char *id = id_on_loose_sheet(folder->children->pdata[i]);
        if (!first) {
            first = g_steal_pointer(&id);
        } else if (id && !g_str_equal(id, first)) {
            return true;
        }
    }
    return false;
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
                        ? inside.candidates > inside.answers || has_sheets_of_several(only)
                        : inside.from_platform || inside.candidates > 1 || has_one_folder;
    return is_class ? only : NULL;
}

static bool may_be_section(const Entry *entry) {
    return entry->kind == ENTRY_FOLDER && *entry->name != '.' && !is_reference(entry);
}

/* Sections have no answers of their own, and most hold several students. Students' own subfolders,
 * such as "week 1", are told from those by having the same names in every folder. */
static bool has_sections(const Class *class, const Entry *folder) {
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint folders = 0;
    guint crowded = 0;
    guint inner = 0;
    for (guint i = 0; i < folder->children->len; i++) {
        Entry *entry = folder->children->pdata[i];
        if (!may_be_section(entry)) {
            continue;
        }
        if (platform_of_entry(entry) || !entry_open(entry, NULL, NULL)) {
            return false;
        }
        Survey inside = survey(class, entry);
        for (guint j = 0; j < entry->children->len; j++, inner++) {
            g_hash_table_add(names, g_strdup(((Entry *)entry->children->pdata[j])->name));
        }
        entry_close(entry);
        if (inside.answers > 0) {
            return false;
        }
        folders++;
        crowded += inside.from_platform || inside.candidates > 1;
    }
    return folders > 1 && 2 * crowded >= folders && 2 * g_hash_table_size(names) > inner;
}

GPtrArray *class_folders_find(Class *class, Entry *root) {
    enum { MOST_TOP_FOLDERS = 4 };
    Entry *folder = root;
    Entry *inner = NULL;
    for (int i = 0; i < MOST_TOP_FOLDERS && (inner = extra_top_folder(class, folder)); i++) {
        for (guint j = 0; j < folder->children->len; j++) {
            if (folder->children->pdata[j] != inner) {
                list_loose_entry(class, folder->children->pdata[j]);
            }
        }
        folder = inner;
    }
    bool is_divided = has_sections(class, folder);
    GPtrArray *folders = g_ptr_array_new();
    for (guint i = 0; is_divided && i < folder->children->len; i++) {
        Entry *entry = folder->children->pdata[i];
        if (may_be_section(entry) && entry_open(entry, NULL, NULL)) {
            g_ptr_array_add(folders, entry);
        } else if (!is_reference(entry)) {
            list_loose_entry(class, entry);
        }
    }
    if (!is_divided) {
        g_ptr_array_add(folders, folder);
    }
    for (guint i = 0; i < folders->len && folders->pdata[i] != root; i++) {
        g_autofree char *path = entry_path(folders->pdata[i]);
        class_note(class, NULL, "The students are those in the folder %s.", path);
    }
    return folders;
}
