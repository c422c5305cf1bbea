#include "intake/entry.h"

#include "base/files.h"
#include "base/problem.h"
#include "base/translate.h"
#include "intake/packed.h"
#include "intake/words.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static void free_child(gpointer child) {
    entry_free(child);
}

Entry *entry_new(Entry *parent, const char *name, EntryKind kind) {
    size_t size = strlen(name) + 1;
    Entry *entry = g_malloc(sizeof(Entry) + size);
    *entry = (Entry){.parent = parent, .descriptor = -1, .kind = kind};
    memcpy(entry->name, name, size);
    if (parent) {
        if (!parent->children) {
            parent->children = g_ptr_array_new_with_free_func(free_child);
        }
        g_ptr_array_add(parent->children, entry);
    }
    return entry;
}

static EntryKind kind_of(mode_t mode) {
    if (S_ISREG(mode) || S_ISDIR(mode)) {
        return S_ISREG(mode) ? ENTRY_FILE : ENTRY_FOLDER;
    }
    return S_ISLNK(mode) ? ENTRY_LINK : ENTRY_SPECIAL;
}

Entry *entry_at(const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        problem(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    return entry_new(NULL, path, kind_of(status.st_mode));
}

static void release(Entry *entry) {
    g_clear_pointer(&entry->children, g_ptr_array_unref);
    g_clear_pointer(&entry->opened, packed_close);
    if (entry->descriptor >= 0) {
        close(entry->descriptor);
        entry->descriptor = -1;
    }
}

void entry_free(Entry *entry) {
    if (entry) {
        release(entry);
        g_free(entry->data);
        g_free(entry);
    }
}

void entry_close(Entry *entry) {
    if (!entry->archive || entry->opened) {
        release(entry);
    }
}

static bool system_problem(GError **error) {
    return problem(error, _("It cannot be read: %s."), g_strerror(errno));
}

bool entry_may_be_opened(const Entry *entry, GError **error) {
    if (entry->problem) {
        return problem(error, "%s", entry->problem);
    }
    if (entry->kind == ENTRY_LINK) {
        return problem(error, _("It is a symbolic link or a hard link, which is never followed. "
                                "Hand in the file itself."));
    }
    if (entry->kind == ENTRY_SPECIAL) {
        return problem(error, _("It is a pipe, a socket or a device, which is never opened. Hand "
                                "in an ordinary file."));
    }
    return true;
}

/* The flags also hold if the file was swapped for a link or a pipe since it was listed. */
static int open_on_disk(const Entry *entry) {
    int flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | (entry->kind == ENTRY_FOLDER ? O_DIRECTORY : 0);
    if (!entry->parent) {
        return open(entry->name, flags);
    }
    return openat(entry->parent->descriptor, entry->name, flags | O_NOFOLLOW);
}

bool entry_name_is_litter(const char *name) {
    // Most names are those of answers, and are told apart at a fraction of the cost.
    return !(g_ascii_isalnum(*name) && g_str_has_suffix(name, ".txt")) && is_litter(name);
}

static int compare_entries(gconstpointer left, gconstpointer right) {
    return strcmp((*(Entry *const *)left)->name, (*(Entry *const *)right)->name);
}

void entry_sort_children(Entry *folder) {
    if (!folder->children) {
        folder->children = g_ptr_array_new_with_free_func(free_child);
    }
    g_ptr_array_sort(folder->children, compare_entries);
}

static EntryKind kind_in_listing(const Entry *folder, const struct dirent *item) {
    struct stat status;
    if (item->d_type == DT_UNKNOWN &&
        fstatat(folder->descriptor, item->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
        return kind_of(status.st_mode);
    }
    return kind_of((mode_t)DTTOIF(item->d_type));
}

static bool list_folder(Entry *folder, GError **error) {
    folder->descriptor = open_on_disk(folder);
    DIR *listing = folder->descriptor < 0 ? NULL : fdopendir(dup(folder->descriptor));
    if (!listing) {
        return system_problem(error);
    }
    const struct dirent *item = NULL;
    while (errno = 0, (item = readdir(listing))) {
        const char *name = item->d_name;
        if (!g_str_equal(name, ".") && !g_str_equal(name, "..") && !entry_name_is_litter(name)) {
            entry_new(folder, name, kind_in_listing(folder, item));
        }
    }
    bool listed = errno == 0 || system_problem(error);
    closedir(listing);
    entry_sort_children(folder);
    return listed;
}

static bool list_archive(Entry *file, Unpacked *unpacked, GError **error) {
    g_autoptr(GString) bytes = NULL;
    if (file->archive) {
        bytes = g_string_new(NULL);
        if (!entry_read(file, INNER_ARCHIVE_MAX_BYTES, bytes, error)) {
            return false;
        }
    } else if ((file->descriptor = open_on_disk(file)) < 0) {
        return system_problem(error);
    }
    return packed_open(file, g_steal_pointer(&bytes), unpacked, error);
}

bool entry_open(Entry *entry, Unpacked *unpacked, GError **error) {
    if (!entry_may_be_opened(entry, error)) {
        return false;
    }
    if (entry->children) {
        return true;
    }
    bool listed = entry->kind == ENTRY_FOLDER ? list_folder(entry, error)
                                              : list_archive(entry, unpacked, error);
    if (!listed) {
        release(entry);
    }
    return listed;
}

static bool too_large(size_t limit, GError **error) {
    return problem(error, _("It has reached the limit of %zu MiB. Hand in a smaller file."),
                   limit >> 20);
}

/* Asking for the size first would cost one more call a file. */
static bool read_from_disk(const Entry *file, size_t limit, GString *bytes, GError **error) {
    int descriptor = open_on_disk(file);
    if (descriptor < 0) {
        return system_problem(error);
    }
    char block[1 << 16];
    ssize_t count = 0;
    while ((count = read(descriptor, block, sizeof block)) > 0 &&
           bytes->len + (size_t)count < limit) {
        g_string_append_len(bytes, block, count);
    }
    bool done = count == 0 || (count > 0 ? too_large(limit, error) : system_problem(error));
    close(descriptor);
    return done;
}

bool entry_read(Entry *file, size_t limit, GString *bytes, GError **error) {
    g_string_truncate(bytes, 0);
    if (!entry_may_be_opened(file, error)) {
        return false;
    }
    if (!file->archive) {
        return read_from_disk(file, limit, bytes, error);
    }
    if (file->size >= limit) {
        return too_large(limit, error);
    }
    packed_fetch(file);
    if (file->data) {
        g_string_append_len(bytes, file->data, file->size);
    }
    return entry_may_be_opened(file, error);
}

bool entry_read_text(Entry *file, size_t limit, GString *text, GError **error) {
    if (!entry_read(file, limit, text, error)) {
        return false;
    }
    if (!g_utf8_validate_len(text->str, text->len, NULL)) {
        return problem(error, _("The file is not UTF-8 text: it may be in UTF-16 or a Windows code "
                                "page, or no text at all. Save it again as UTF-8."));
    }
    if (g_str_has_prefix(text->str, "{\\rtf")) {
        return problem(error, _("The file is rich text (RTF). Save it again as plain text."));
    }
    if (g_str_has_prefix(text->str, "\xEF\xBB\xBF")) {
        g_string_erase(text, 0, 3);
    }
    return true;
}

static int compare_to_name(const void *name, const void *entry) {
    return strcmp(name, (*(Entry *const *)entry)->name);
}

Entry *entry_child(const Entry *folder, const char *name) {
    const GPtrArray *children = folder->children;
    Entry **found = children->len == 0 ? NULL
                                       : bsearch(name, children->pdata, children->len,
                                                 sizeof(Entry *), compare_to_name);
    return found ? *found : NULL;
}

static void append_path(GString *path, const Entry *entry) {
    if (entry->parent && entry->parent->parent) {
        append_path(path, entry->parent);
        g_string_append_c(path, '/');
    }
    const char *slash = entry->parent ? NULL : strrchr(entry->name, '/');
    g_string_append(path, slash ? slash + 1 : entry->name);
}

char *entry_path(const Entry *entry) {
    g_autoptr(GString) path = g_string_new(NULL);
    append_path(path, entry);
    return printable_name(path->str);
}
