#include "intake/packed.h"

#include "base/problem.h"
#include "base/translate.h"
#include "intake/file_name.h"
#include "intake/libraries.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

enum { MAX_GIB = 4, HELD_BYTES = 48 << 20, DEEPEST_PATH = 32, LONGEST_PATH = 1024 };

/* A student has fewer, since the whole class shares the memory. */
enum { CLASS_MAX_ENTRIES = 2000000, STUDENT_MAX_ENTRIES = 200000 };

static const char DAMAGED[] = N_("It is damaged in its archive. Download or hand it in again.");
static const char LOCKED[] = N_("It is protected by a password. Hand it in without one.");
static const char ODD_PATH[] =
    N_("Its path leads out of its archive, is too long or cannot be read.");

struct Archive {
    Entry *root;
    GString *bytes; // NULL if it is read from root->descriptor
    size_t held;    // the total of its entries' data
};

typedef struct archive Reader;
typedef struct archive_entry Header;

static void reader_free(Reader *reader) {
    ARCHIVE(read_free)(reader);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_free)

void packed_close(Archive *archive) {
    if (archive->bytes) {
        g_string_free(archive->bytes, TRUE);
    }
    g_free(archive);
}

/* Not every format that libarchive has: some read files from the disk, or start programs. A zip is
 * read by its index, so one that has lost its end is refused. A failure shows at the first header.
 */
static Reader *start_reading(const GString *bytes, int descriptor) {
    Reader *reader = ARCHIVE(read_new)();
    ARCHIVE(read_support_format_zip_seekable)(reader);
    ARCHIVE(read_support_format_tar)(reader);
    ARCHIVE(read_support_format_7zip)(reader);
    ARCHIVE(read_support_format_rar)(reader);
    ARCHIVE(read_support_format_rar5)(reader);
    ARCHIVE(read_support_filter_gzip)(reader);
    ARCHIVE(read_support_filter_bzip2)(reader);
    ARCHIVE(read_support_filter_xz)(reader);
    ARCHIVE(read_support_filter_zstd)(reader);

    int status = ARCHIVE_OK;
    if (bytes) {
        status = ARCHIVE(read_open_memory)(reader, bytes->str, bytes->len);
    } else {
        lseek(descriptor, 0, SEEK_SET);
        status = ARCHIVE(read_open_fd)(reader, descriptor, 1 << 14);
    }
    if (status != ARCHIVE_OK) {
        g_clear_pointer(&reader, reader_free);
    }
    return reader;
}

static bool has_header(int status) {
    return status == ARCHIVE_OK || status == ARCHIVE_WARN;
}

/* Reads past the stated size, since only the end of a file shows whether its checksum is right. */
static bool read_whole(Reader *reader, char *data, size_t size) {
    char more = 0;
    return ARCHIVE(read_data)(reader, data, size) == (la_ssize_t)size &&
           ARCHIVE(read_data)(reader, &more, 1) == 0;
}

static void hold(Archive *archive, Reader *reader, Entry *file) {
    char *data = g_malloc((gsize)file->size + 1);
    if (read_whole(reader, data, file->size)) {
        file->data = data;
        archive->held += file->size;
    } else {
        file->problem = translate(DAMAGED);
        g_free(data);
    }
}

static bool may_be_read(const Entry *file) {
    if (file->kind != ENTRY_FILE || file->problem) {
        return false;
    }
    FileType type = file_type(file->name);
    if (type == FILE_ARCHIVE || type == FILE_DOCUMENT) {
        return file->size < INNER_ARCHIVE_MAX_BYTES;
    }
    return (type == FILE_TEXT || type == FILE_HTML || type == FILE_CODE) &&
           file->size < TEXT_MAX_BYTES;
}

/* The first reading: it makes the entries. */
typedef struct {
    Archive *archive;
    Unpacked *unpacked;
    GHashTable *folders; // a set of Entry, by parent and name
} Listing;

static guint hash_folder(gconstpointer key) {
    const Entry *folder = key;
    return g_direct_hash(folder->parent) ^ g_str_hash(folder->name);
}

static gboolean same_folder(gconstpointer left, gconstpointer right) {
    const Entry *a = left;
    const Entry *b = right;
    return a->parent == b->parent && g_str_equal(a->name, b->name);
}

static Entry *add_entry(Listing *listing, Entry *parent, const char *name, EntryKind kind) {
    Entry *entry = entry_new(parent, name, kind);
    entry->archive = listing->archive;
    return entry;
}

static Entry *folder_named(Listing *listing, Entry *parent, const char *name) {
    g_autoptr(Entry) wanted = entry_new(NULL, name, ENTRY_FOLDER);
    wanted->parent = parent;
    Entry *folder = g_hash_table_lookup(listing->folders, wanted);
    if (!folder && !entry_name_is_litter(name)) {
        folder = add_entry(listing, parent, name, ENTRY_FOLDER);
        g_hash_table_add(listing->folders, folder);
    }
    return folder;
}

static EntryKind kind_of(Header *header) {
    if (ARCHIVE(entry_hardlink)(header)) {
        return ENTRY_LINK;
    }
    switch (ARCHIVE(entry_filetype)(header)) {
    case AE_IFREG:
        return ENTRY_FILE;
    case AE_IFDIR:
        return ENTRY_FOLDER;
    case AE_IFLNK:
        return ENTRY_LINK;
    default:
        return ENTRY_SPECIAL;
    }
}

/* The new entry; NULL for a folder or litter. */
static Entry *add_path(Listing *listing, const char *path, EntryKind kind) {
    Entry *folder = listing->archive->root;
    g_autofree char *shown = g_strndup(path ? path : "(no name)", LONGEST_PATH);
    // Some Windows programs divide a path with "\". In a code page, that may be half of a letter.
    bool has_backslashes = !strchr(shown, '/') && g_utf8_validate(shown, -1, NULL);
    g_auto(GStrv) names = g_strsplit(shown, has_backslashes ? "\\" : "/", -1);
    if (!path || strlen(path) > LONGEST_PATH || g_strv_length(names) > DEEPEST_PATH ||
        g_strv_contains((const char *const *)names, "..")) {
        Entry *odd = add_entry(listing, folder, shown, ENTRY_SPECIAL);
        odd->problem = translate(ODD_PATH);
        return odd;
    }
    guint folders_before = g_hash_table_size(listing->folders);
    char **name = names;
    for (; folder && *name && (name[1] || kind == ENTRY_FOLDER); name++) {
        if (**name && !g_str_equal(*name, ".")) {
            folder = folder_named(listing, folder, *name);
        }
    }
    // One long path can stand for many folders.
    listing->unpacked->entries += MAX(g_hash_table_size(listing->folders) - folders_before, 1) - 1;
    if (!folder || !*name || entry_name_is_litter(*name)) {
        return NULL;
    }
    return add_entry(listing, folder, *name, kind);
}

static bool count_entry(Unpacked *unpacked, Reader *reader, guint64 size, GError **error) {
    const guint64 max_bytes = (guint64)MAX_GIB << 30;
    unpacked->bytes += MIN(size, max_bytes);
    if (MAX(unpacked->bytes, (guint64)ARCHIVE(filter_bytes)(reader, 0)) >= max_bytes) {
        return problem(
            error, _("The archive unpacks to the limit of %d GiB or more. Pack only the answers."),
            MAX_GIB);
    }
    if (++unpacked->entries >= (unpacked->is_class ? CLASS_MAX_ENTRIES : STUDENT_MAX_ENTRIES)) {
        return problem(error,
                       _("The archive reaches the limit of %s entries. Pack only the answers."),
                       unpacked->is_class ? "2 million" : "200,000");
    }
    return true;
}

static bool list_entries(Listing *listing, GError **error) {
    Archive *archive = listing->archive;
    g_autoptr(Reader) reader = start_reading(archive->bytes, archive->root->descriptor);
    if (!reader) {
        return problem(error, _("It is no archive, or a damaged one that has lost its start or its "
                                "end. Download or hand it in again."));
    }
    Header *header = NULL;
    int status = 0;
    for (guint32 at = 0; has_header(status = ARCHIVE(read_next_header)(reader, &header)); at++) {
        guint64 size = (guint64)ARCHIVE(entry_size)(header);
        if (!count_entry(listing->unpacked, reader, size, error)) {
            return false;
        }
        Entry *file = add_path(listing, ARCHIVE(entry_pathname)(header), kind_of(header));
        if (!file) {
            continue;
        }
        file->position = at;
        file->size = (guint32)size;
        if (ARCHIVE(entry_is_data_encrypted)(header)) {
            file->problem = translate(LOCKED);
        }
        if (may_be_read(file) && archive->held + size <= HELD_BYTES) {
            hold(archive, reader, file);
        }
    }
    if (status != ARCHIVE_EOF) {
        const char *cause = ARCHIVE(error_string)(reader);
        g_autofree char *valid = g_utf8_make_valid(cause ? cause : "it ends too soon", -1);
        return problem(error, _("The archive is damaged (%s). Download or hand it in again."),
                       valid);
    }
    return true;
}

static void sort_folder(gpointer folder, gpointer value G_GNUC_UNUSED,
                        gpointer data G_GNUC_UNUSED) {
    entry_sort_children(folder);
}

bool packed_open(Entry *file, GString *owned_bytes, Unpacked *unpacked, GError **error) {
    file->opened = g_new(Archive, 1);
    *file->opened = (Archive){.root = file, .bytes = owned_bytes};
    g_autoptr(GHashTable) folders = g_hash_table_new(hash_folder, same_folder);
    if (!list_entries(&(Listing){file->opened, unpacked, folders}, error)) {
        return false;
    }
    g_hash_table_foreach(folders, sort_folder, NULL);
    entry_sort_children(file);
    return true;
}

/* A later reading: it holds `first` and as many of the files after it as there is room for. */
typedef struct {
    const Entry *first;
    GPtrArray *files;
    size_t bytes;
} Batch;

static void choose_batch(Batch *batch, const Entry *folder) {
    for (guint i = 0; i < folder->children->len; i++) {
        Entry *entry = folder->children->pdata[i];
        if (entry->kind == ENTRY_FOLDER) {
            choose_batch(batch, entry);
            continue;
        }
        g_clear_pointer(&entry->data, g_free);
        if (entry == batch->first || (batch->files->len > 0 && may_be_read(entry))) {
            batch->bytes += entry->size;
            if (entry == batch->first || batch->bytes <= HELD_BYTES) {
                g_ptr_array_add(batch->files, entry);
            }
        }
    }
}

static int compare_positions(gconstpointer left, gconstpointer right) {
    guint32 a = (*(Entry *const *)left)->position;
    guint32 b = (*(Entry *const *)right)->position;
    return (a > b) - (a < b);
}

void packed_fetch(Entry *file) {
    if (file->data) {
        return;
    }
    Archive *archive = file->archive;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    choose_batch(&(Batch){.first = file, .files = files}, archive->root);
    archive->held = 0;
    g_ptr_array_sort(files, compare_positions);

    g_autoptr(Reader) reader = start_reading(archive->bytes, archive->root->descriptor);
    bool readable = reader;
    guint32 passed = 0;
    for (guint i = 0; i < files->len; i++) {
        Entry *next = files->pdata[i];
        for (Header *header = NULL; readable && passed <= next->position; passed++) {
            readable = has_header(ARCHIVE(read_next_header)(reader, &header));
        }
        if (readable) {
            hold(archive, reader, next);
        } else {
            next->problem = translate(DAMAGED);
        }
    }
}

bool packed_extract(const GString *zip, const char *path, size_t limit, GString *part) {
    g_autoptr(Reader) reader = start_reading(zip, -1);
    Header *header = NULL;
    while (reader && has_header(ARCHIVE(read_next_header)(reader, &header))) {
        const char *name = ARCHIVE(entry_pathname)(header);
        size_t size = (size_t)ARCHIVE(entry_size)(header);
        if (name && g_ascii_strcasecmp(name, path) == 0 && size < limit) {
            g_string_set_size(part, size);
            return read_whole(reader, part->str, size);
        }
    }
    return false;
}
