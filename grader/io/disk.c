#include "io/disk.h"

#include "base/files.h"
#include "io/disk_undo.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *disk_folder(void) {
    static char folder[PATH_MAX];
    if (!folder[0] && !getcwd(folder, sizeof folder)) {
        refuse("its scratch folder is gone. Leave TMPDIR alone while loopgrade runs");
    }
    return folder;
}

/* Notes errno in `call` unless the system call `worked`. */
static bool check(FileCall *call, const char *syscall, bool worked) {
    if (!worked && (errno == ENOSPC || errno == EDQUOT || errno == EIO)) {
        refuse("its scratch folder cannot be written: %s. Make room in TMPDIR", g_strerror(errno));
    }
    if (!worked) {
        call->error = errno;
        call->syscall = syscall;
    }
    return worked;
}

static bool look_at(FileCall *call, const char *syscall) {
    struct stat status;
    if (!check(call, syscall, stat(call->path, &status) == 0)) {
        return false;
    }
    call->is_folder = S_ISDIR(status.st_mode);
    call->file_size = status.st_size;
    return true;
}

static void read_part(FileCall *call, int64_t offset, size_t most) {
    if (!look_at(call, "open")) {
        return;
    }
    size_t size = MIN(most, (size_t)MAX(call->file_size - offset, 0));
    char *bytes = heap_alloc0(size + 1);
    int file = open(call->path, O_RDONLY | O_CLOEXEC);
    ssize_t got = check(call, "open", file >= 0) ? pread(file, bytes, size, offset) : -1;
    if (file >= 0) {
        check(call, "read", got >= 0);
        close(file);
    }
    if (got < 0) {
        heap_free(bytes);
        return;
    }
    call->result = bytes;
    call->result_size = (size_t)got;
}

static void write_bytes(FileCall *call, const char *path, const char *mode, const char *bytes,
                        size_t size) {
    FILE *file = fopen(path, mode);
    if (check(call, "open", file)) {
        bool written = size == 0 || fwrite(bytes, size, 1, file) == 1;
        check(call, "write", fclose(file) == 0 && written);
    }
}

static void list_folder(FileCall *call) {
    if (!look_at(call, "scandir")) {
        return;
    }
    g_auto(GStrv) names = folder_names(call->path, NULL);
    errno = ENOTDIR;
    if (!check(call, "scandir", names)) {
        return;
    }
    g_autoptr(GString) joined = g_string_new(NULL);
    for (char **name = names; *name; name++) {
        g_string_append_len(joined, *name, (gssize)strlen(*name) + 1);
    }
    call->result = heap_copy(joined->str, joined->len);
    call->result_size = joined->len;
}

static int make_folder(Runtime *runtime, FileCall *call, const char *path) {
    int made = 0;
    if (call->recursive) {
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            return 0;
        }
        g_autofree char *parent = g_path_get_dirname(path);
        made = g_file_test(parent, G_FILE_TEST_EXISTS) ? 0 : make_folder(runtime, call, parent);
    }
    disk_save(runtime, path);
    bool exists_now = call->recursive && made > 0 && g_file_test(path, G_FILE_TEST_IS_DIR);
    return made + (!exists_now && check(call, "mkdir", mkdir(path, 0777) == 0));
}

static void copy_file(Runtime *runtime, FileCall *call) {
    read_part(call, 0, SIZE_MAX);
    if (!call->error) {
        disk_save(runtime, call->target);
        write_bytes(call, call->target, "w", call->result, call->result_size);
    }
    heap_free(g_steal_pointer(&call->result));
    call->result_size = 0;
    call->syscall = "copyfile";
}

int disk_perform(Runtime *runtime, FileCall *call) {
    disk_catch_up(runtime);
    switch (call->operation) {
    case FILE_READ:
        read_part(call, 0, SIZE_MAX);
        break;
    case FILE_READ_PART:
        read_part(call, call->offset, call->size);
        break;
    case FILE_WRITE:
        disk_save(runtime, call->path);
        write_bytes(call, call->path, "w", call->data, call->size);
        break;
    case FILE_APPEND:
        disk_save_length(runtime, call->path);
        write_bytes(call, call->path, "a", call->data, call->size);
        break;
    case FILE_STAT:
        look_at(call, "stat");
        break;
    case FILE_ACCESS:
        look_at(call, "access");
        break;
    case FILE_OPEN:
        look_at(call, "open");
        break;
    case FILE_READDIR:
        list_folder(call);
        break;
    case FILE_UNLINK:
        disk_save(runtime, call->path);
        check(call, "unlink", unlink(call->path) == 0);
        break;
    case FILE_RMDIR:
        disk_save(runtime, call->path);
        check(call, "rmdir", rmdir(call->path) == 0);
        break;
    case FILE_MKDIR:
        return make_folder(runtime, call, call->path);
    case FILE_RENAME:
        disk_save(runtime, call->target);
        if (check(call, "rename", rename(call->path, call->target) == 0)) {
            disk_note_rename(runtime, call->path, call->target);
        }
        break;
    case FILE_COPY:
        copy_file(runtime, call);
        break;
    case FILE_CLOSE:
        break;
    }
    return 0;
}
