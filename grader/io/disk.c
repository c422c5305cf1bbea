#include "io/disk.h"

#include "base/files.h"
#include "io/descriptors.h"
#include "loop/state.h"

#include <errno.h>
#include <string.h>

enum { FOLDER_SIZE = 4096 }; // as ext4 has it

/* Loading */

/* What a file held at first never changes, so it need not be saved with each run. */
static void load_file(Inode *file, const char *path) {
    static GSList *kept;
    if (!g_file_get_contents(path, &file->bytes, &file->size, NULL)) {
        refuse("its scratch folder cannot be read. Leave TMPDIR alone while loopgrade runs");
    }
    kept = g_slist_prepend(kept, file->bytes);
}

static void load_folder(Inode *folder, const char *path) {
    g_auto(GStrv) names = folder_names(path, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *below = g_build_filename(path, *name, NULL);
        bool is_folder = g_file_test(below, G_FILE_TEST_IS_DIR);
        (is_folder ? load_folder : load_file)(tree_make(tree_look_up(folder, *name), is_folder),
                                              below);
    }
}

/* The folders above it hold nothing else. */
void disk_begin(Runtime *runtime) {
    Disk *disk = runtime->run->disk = heap_new(Disk);
    g_auto(GStrv) names = g_strsplit(run_folder() + 1, "/", -1);
    disk->folder = tree_new();
    for (char **name = names; *name; name++) {
        disk->folder = tree_make(tree_look_up(disk->folder, *name), true);
    }
}

void disk_put(Runtime *runtime, const char *path, const char *bytes, size_t size) {
    Lookup place = tree_look_up(runtime->run->disk->folder, path);
    if (place.error || place.inode) {
        refuse("%s has no place among its files. Export the keys again", path);
    }
    Inode *inode = tree_make(place, place.has_slash);
    if (!inode->is_folder) {
        inode->bytes = (char *)bytes;
        inode->size = size;
    }
}

void disk_load(Runtime *runtime) {
    disk_begin(runtime);
    load_folder(runtime->run->disk->folder, run_folder());
}

/* Each of the calls returns an errno value, or 0. */

static int expect_something(Lookup place) {
    if (!place.inode) {
        return place.error ? place.error : ENOENT;
    }
    return place.has_slash && !place.inode->is_folder ? ENOTDIR : 0;
}

const Inode *disk_file(const Runtime *runtime, const char *path) {
    Lookup place = tree_look_up(runtime->run->disk->folder, path);
    return expect_something(place) == 0 && !place.inode->is_folder ? place.inode : NULL;
}

static int look_at(FileCall *call, Lookup place) {
    int error = expect_something(place);
    if (!error) {
        call->is_folder = place.inode->is_folder;
        call->file_size = call->is_folder ? FOLDER_SIZE : (int64_t)place.inode->size;
    }
    return error;
}

static int read_part(FileCall *call, Lookup place, size_t offset, size_t most) {
    int error = look_at(call, place);
    if (error) {
        return error;
    }
    if (call->is_folder) {
        call->syscall = "read";
        return EISDIR;
    }
    const Inode *file = place.inode;
    call->result_size = offset < file->size ? MIN(most, file->size - offset) : 0;
    call->result = heap_copy(call->result_size > 0 ? file->bytes + offset : "", call->result_size);
    return 0;
}

static int objection_to_writing(Lookup place, bool exclusive) {
    if (place.error) {
        return place.error;
    }
    if (place.inode && exclusive && !place.has_slash) {
        return EEXIST;
    }
    return place.has_slash || (place.inode && place.inode->is_folder) ? EISDIR : 0;
}

void disk_try_writing(const Runtime *runtime, FileCall *call) {
    Lookup place = tree_look_up(runtime->run->disk->folder, call->path);
    call->syscall = "open";
    call->error = objection_to_writing(place, call->exclusive);
}

static int write_bytes(const FileCall *call, Lookup place, bool truncates, int64_t offset) {
    int error = objection_to_writing(place, call->exclusive);
    if (error) {
        return error;
    }
    Inode *file = place.inode ? place.inode : tree_make(place, false);
    if (truncates) {
        inode_truncate(file);
    }
    inode_write(file, offset == AT_END ? file->size : (size_t)offset, call->data,
                call->data ? call->size : 0);
    return 0;
}

static int open_file(FileCall *call, Lookup place) {
    int error = call->creates ? 0 : look_at(call, place);
    return error || !call->writes ? error : write_bytes(call, place, call->truncates, 0);
}

static int list_folder(FileCall *call, Lookup place) {
    int error = look_at(call, place);
    if (error || !call->is_folder) {
        return error ? error : ENOTDIR;
    }
    const Inode *folder = place.inode;
    for (size_t i = 0; i < folder->size; i++) {
        const FolderEntry *entry = &folder->entries[i];
        call->result_size += strlen(entry->name) + entry->inode->is_folder + 1;
    }
    char *end = call->result = heap_alloc0(call->result_size + 1);
    for (size_t i = 0; i < folder->size; i++) {
        const FolderEntry *entry = &folder->entries[i];
        end = stpcpy(stpcpy(end, entry->name), entry->inode->is_folder ? "/" : "") + 1;
    }
    return 0;
}

static int remove_file(Lookup place) {
    int error = expect_something(place);
    if (error || place.inode->is_folder) {
        return error ? error : EISDIR;
    }
    inode_free(tree_detach(place));
    return 0;
}

static int remove_folder(Lookup place) {
    int error = expect_something(place);
    if (error || !place.inode->is_folder) {
        return error ? error : ENOTDIR;
    }
    if (lookup_ends_in(place, ".")) {
        return EINVAL;
    }
    if (lookup_ends_in(place, "..") || place.inode->size > 0) {
        return ENOTEMPTY;
    }
    inode_free(tree_detach(place));
    return 0;
}

static bool ends_in_dots(Lookup place) {
    return lookup_ends_in(place, ".") || lookup_ends_in(place, "..");
}

static int levels_of(const Inode *inode) {
    int below = 0;
    for (size_t i = 0; inode->is_folder && i < inode->size; i++) {
        int levels = levels_of(inode->entries[i].inode);
        below = MAX(below, levels);
    }
    return 1 + below;
}

static int remove_all(const FileCall *call, Lookup place, int *levels) {
    int error = expect_something(place);
    if (error) {
        return error == ENOENT && call->forced ? 0 : error;
    }
    if (place.inode->is_folder && (!call->recursive || ends_in_dots(place))) {
        refuse("rm of the folder '%s' fails in words that depend on the release of Node. Name the "
               "folder plainly, and pass { recursive: true }",
               call->path);
    }
    *levels = levels_of(place.inode);
    inode_free(tree_detach(place));
    return 0;
}

static int make_folder(Lookup place) {
    if (place.error || place.inode) {
        return place.error ? place.error : EEXIST;
    }
    tree_make(place, true);
    return 0;
}

/* Each folder on the way, as far as it is missing. */
static int make_folders(Inode *start, const char *path, int *made) {
    for (const char *end = path; *end && (end = strchr(end + 1, '/'));) {
        char *above = heap_copy(path, (size_t)(end - path));
        *made += make_folder(tree_look_up(start, above)) == 0;
        heap_free(above);
    }
    Lookup place = tree_look_up(start, path);
    int error = make_folder(place);
    *made += error == 0;
    if (error != EEXIST) {
        return error;
    }
    return place.inode->is_folder ? 0 : place.has_slash ? ENOTDIR : EEXIST;
}

/* In the order in which Linux looks. */
static int objection_to_moving(Lookup from, Lookup to) {
    if (from.error || to.error) {
        return from.error ? from.error : to.error;
    }
    if (ends_in_dots(from) || ends_in_dots(to)) {
        return EBUSY;
    }
    if (!from.inode) {
        return ENOENT;
    }
    if (!from.inode->is_folder && (from.has_slash || to.has_slash)) {
        return ENOTDIR;
    }
    if (inode_is_within(to.folder, from.inode)) {
        return EINVAL;
    }
    if (!to.inode || to.inode == from.inode) {
        return 0;
    }
    if (inode_is_within(from.folder, to.inode)) {
        return ENOTEMPTY;
    }
    if (from.inode->is_folder != to.inode->is_folder) {
        return from.inode->is_folder ? ENOTDIR : EISDIR;
    }
    return to.inode->is_folder && to.inode->size > 0 ? ENOTEMPTY : 0;
}

static int move(Lookup from, Lookup to) {
    int error = objection_to_moving(from, to);
    if (!error && from.inode != to.inode) {
        if (to.inode) {
            inode_free(tree_detach(to));
        }
        tree_attach(to, tree_detach(from));
    }
    return error;
}

static int copy_file(Lookup from, Lookup to) {
    int error = expect_something(from);
    if (error || from.inode->is_folder) {
        return error ? error : EISDIR;
    }
    bool is_itself = from.inode == to.inode && !to.has_slash;
    FileCall writing = {.data = from.inode->bytes, .size = from.inode->size};
    return is_itself ? 0 : write_bytes(&writing, to, true, 0);
}

static int perform(Inode *folder, FileCall *call, int *depth) {
    Lookup place = tree_look_up(folder, call->path);
    switch (call->operation) {
    case FILE_READ:
        return read_part(call, place, 0, SIZE_MAX);
    case FILE_READ_PART:
        return read_part(call, place, (size_t)call->offset, call->size);
    case FILE_WRITE:
        return write_bytes(call, place, true, 0);
    case FILE_APPEND:
        return write_bytes(call, place, false, AT_END);
    case FILE_WRITE_PART:
        return write_bytes(call, place, false, call->offset);
    case FILE_STAT:
    case FILE_ACCESS:
        return look_at(call, place);
    case FILE_OPEN:
        return open_file(call, place);
    case FILE_REMOVE:
        return remove_all(call, place, depth);
    case FILE_READDIR:
        return list_folder(call, place);
    case FILE_UNLINK:
        return remove_file(place);
    case FILE_RMDIR:
        return remove_folder(place);
    case FILE_MKDIR:
        return call->recursive ? make_folders(folder, call->path, depth) : make_folder(place);
    case FILE_RENAME:
        return move(place, tree_look_up(folder, call->target));
    case FILE_COPY:
        return copy_file(place, tree_look_up(folder, call->target));
    case FILE_CLOSE:
    case FILE_OPERATIONS:
        break;
    }
    return 0;
}

int disk_perform(Runtime *runtime, FileCall *call) {
    static const char *const FIRST_SYSCALLS[FILE_OPERATIONS] = {
        [FILE_ACCESS] = "access", [FILE_READDIR] = "scandir", [FILE_UNLINK] = "unlink",
        [FILE_MKDIR] = "mkdir",   [FILE_RMDIR] = "rmdir",     [FILE_RENAME] = "rename",
        [FILE_COPY] = "copyfile", [FILE_REMOVE] = "lstat"};
    const char *syscall =
        call->operation == FILE_STAT ? call->name : FIRST_SYSCALLS[call->operation];
    int depth = 0;
    call->syscall = syscall ? syscall : "open";
    call->error = perform(runtime->run->disk->folder, call, &depth);
    if (call->operation == FILE_MKDIR) {
        call->file_size = depth;
    }
    if (!call->error) {
        descriptors_follow(runtime, call);
    }
    return depth;
}
