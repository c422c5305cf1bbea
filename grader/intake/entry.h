/* Files and folders, alike whether they lie on disk or in an archive. Links are never followed,
 * and only regular files are opened. Errors here are sentences that do not name the file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_LINK, ENTRY_SPECIAL } EntryKind;

typedef struct Archive Archive;

/* An entry owns its children. */
typedef struct Entry {
    struct Entry *parent; // NULL for the path that the user gave, which may be a link
    GPtrArray *children;  // of Entry: sorted by name, without litter. Valid while it is open
    Archive *archive;     // the one that it lies in; NULL on disk
    Archive *opened;      // the one that it is, while open
    const char *problem;  // static: why an archive's file cannot be read
    char *data;           // an archive's file, while it is held in memory
    guint32 size;         // of an archive's file
    guint32 position;     // among the archive's entries
    int descriptor;       // of an open folder on disk, or -1
    EntryKind kind;
    char name[]; // any bytes
} Entry;

/* The most that is read of a file of text, and of an archive inside another. */
enum { TEXT_MAX_BYTES = 16 << 20, INNER_ARCHIVE_MAX_BYTES = 32 << 20 };

/* What one or more archives have unpacked to so far, against their limit. */
typedef struct {
    guint64 bytes;
    guint entries;
    bool is_class; // or else they are one student's
} Unpacked;

/* Makes an entry, which `parent` owns unless it is NULL. */
Entry *entry_new(Entry *parent, const char *name, EntryKind kind);
/* The entry of a path on disk, which the caller owns. Unlike the others, this error names it. */
Entry *entry_at(const char *path, GError **error);
void entry_free(Entry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_free)

/* Fails on a link, a pipe or the like, and on what an archive could not give. */
bool entry_may_be_opened(const Entry *entry, GError **error);

/* Lists the children of a folder, or of a file that is an archive. Its parent must be open. */
bool entry_open(Entry *entry, Unpacked *unpacked, GError **error);
void entry_close(Entry *entry);

/* Replaces the contents of `bytes`. Fails on a file of `limit` bytes or more. */
bool entry_read(Entry *file, size_t limit, GString *bytes, GError **error);

/* Likewise for UTF-8 text, which loses its BOM. */
bool entry_read_text(Entry *file, size_t limit, GString *text, GError **error);

/* The child of an open folder with this name, or NULL. */
Entry *entry_child(const Entry *folder, const char *name);

/* The path from the root, which is left out, as valid UTF-8. The caller frees it. */
char *entry_path(const Entry *entry);

void entry_sort_children(Entry *folder);
bool entry_name_is_litter(const char *name);
