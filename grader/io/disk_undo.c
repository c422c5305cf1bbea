#include "io/disk_undo.h"

#include "loop/state.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum { WAS_ABSENT, WAS_FOLDER, WAS_FILE, WAS_SHORTER, WAS_ELSEWHERE } Before;

/* Owns all its fields. */
typedef struct {
    Before before;
    char *path;
    char *text; // the file's contents, or its old path
    size_t size;
} Change;

static GArray *changes;
static size_t saved_bytes;

static size_t cost_of(const Change *change) {
    enum { OVERHEAD = 256 };
    return OVERHEAD + (change->before == WAS_FILE ? change->size : 0);
}

static bool undo(const Change *change) {
    switch (change->before) {
    case WAS_ABSENT:
        remove(change->path); // the call may have failed to make it
        return true;
    case WAS_FOLDER:
        return g_mkdir_with_parents(change->path, 0777) == 0;
    case WAS_FILE:
        remove(change->path); // GLib would leave the tail of a longer file
        return g_file_set_contents_full(change->path, change->text, (gssize)change->size,
                                        G_FILE_SET_CONTENTS_NONE, 0666, NULL);
    case WAS_SHORTER:
        return truncate(change->path, (off_t)change->size) == 0;
    case WAS_ELSEWHERE:
        return rename(change->path, change->text) == 0;
    }
    return false;
}

static G_GNUC_NORETURN void refuse_scratch(void) {
    refuse("its scratch folder cannot be kept in order. Make room in TMPDIR");
}

void disk_catch_up(const Runtime *runtime) {
    while (changes && changes->len > runtime->run->file_changes) {
        Change *change = &g_array_index(changes, Change, changes->len - 1);
        if (!undo(change)) {
            refuse_scratch();
        }
        saved_bytes -= cost_of(change);
        g_free(change->path);
        g_free(change->text);
        g_array_set_size(changes, changes->len - 1);
    }
}

static void add_change(Runtime *runtime, const char *path, Change change) {
    if (!changes) {
        changes = g_array_new(FALSE, FALSE, sizeof(Change));
    }
    change.path = g_strdup(path);
    g_array_append_val(changes, change);
    runtime->run->file_changes++;
    saved_bytes += cost_of(&change);
    if (saved_bytes > (size_t)HEAP_LIMIT_MIB << 20) {
        refuse("it writes more than %d MiB to files. Make it write less", HEAP_LIMIT_MIB);
    }
}

static void save(Runtime *runtime, const char *path, Before if_file) {
    struct stat status;
    Change change = {.before = WAS_ABSENT};
    if (stat(path, &status) == 0) {
        change.before = S_ISDIR(status.st_mode) ? WAS_FOLDER : if_file;
        change.size = (size_t)status.st_size;
    }
    if (change.before == WAS_FILE && !g_file_get_contents(path, &change.text, &change.size, NULL)) {
        refuse_scratch();
    }
    add_change(runtime, path, change);
}

void disk_save(Runtime *runtime, const char *path) {
    save(runtime, path, WAS_FILE);
}

void disk_save_length(Runtime *runtime, const char *path) {
    save(runtime, path, WAS_SHORTER);
}

void disk_note_rename(Runtime *runtime, const char *from, const char *to) {
    add_change(runtime, to, (Change){.before = WAS_ELSEWHERE, .text = g_strdup(from)});
}
