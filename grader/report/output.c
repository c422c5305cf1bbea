#include "report/output.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/problem.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STREAM_BUFFER_BYTES = 1 << 16 };

/* An empty file of this name marks a subfolder as one that may be replaced. */
#define MARKER ".loopgrade"

struct Output {
    char *folder, *staging;
    GPtrArray *names; // of char *: what is in `staging`
    GPtrArray *files; // of File: those that have a stream
    GArray *spared;   // of struct stat
    GError *failure;
    sighandler_t earlier_size_handler;
};

typedef struct {
    Output *output;
    char *name;
    int descriptor; // -1 if it could not be opened
    FILE *stream;
    char *buffer;
} File;

/* Keeps errno, if this is the first failure. */
static void fail(Output *output, const char *name) {
    if (!output->failure) {
        const char *cause = g_strerror(errno);
        g_autofree char *path = g_build_filename(output->folder, name, NULL);
        problem(&output->failure,
                "cannot write %s: %s. Make room, or name another place with --out.", path, cause);
    }
}

static void write_all(const File *file, const char *bytes, size_t length) {
    while (length > 0 && !file->output->failure) {
        ssize_t written = write(file->descriptor, bytes, length);
        if (written < 0) {
            fail(file->output, file->name);
        } else {
            bytes += written;
            length -= (size_t)written;
        }
    }
}

static ssize_t write_stream(void *file, const char *bytes, size_t length) {
    write_all(file, bytes, length);
    return (ssize_t)length;
}

static void close_file(void *data) {
    File *file = data;
    if (file->stream) {
        fclose(file->stream);
    }
    if (file->descriptor >= 0 && close(file->descriptor) != 0) {
        fail(file->output, file->name);
    }
    g_free(file->buffer);
    g_free(file->name);
    g_free(file);
}

Output *output_new(const char *folder, GError **error) {
    g_autoptr(Output) output = g_new0(Output, 1);
    interrupts_hold();
    output->earlier_size_handler = signal(SIGXFSZ, SIG_IGN); // so that the write fails instead
    output->folder = g_strdup(folder);
    output->names = g_ptr_array_new_with_free_func(g_free);
    output->files = g_ptr_array_new_with_free_func(close_file);
    output->spared = g_array_new(FALSE, FALSE, sizeof(struct stat));

    g_autofree char *staging = g_build_filename(folder, ".loopgrade-XXXXXX", NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0 || !g_mkdtemp(staging)) {
        problem(error, "cannot write into the folder %s: %s. Name another place with --out.",
                folder, g_strerror(errno));
        return NULL;
    }
    output->staging = g_steal_pointer(&staging);
    return g_steal_pointer(&output);
}

void output_free(Output *output) {
    if (!output) {
        return;
    }
    g_ptr_array_unref(output->files);
    if (output->staging) {
        remove_tree(output->staging);
    }
    signal(SIGXFSZ, output->earlier_size_handler);
    interrupts_release();
    g_clear_error(&output->failure);
    g_array_unref(output->spared);
    g_ptr_array_unref(output->names);
    g_free(output->staging);
    g_free(output->folder);
    g_free(output);
}

static File *create_file(Output *output, const char *name) {
    g_autofree char *path = g_build_filename(output->staging, name, NULL);
    File *file = g_new(File, 1);
    *file = (File){.output = output, .name = g_strdup(name)};
    file->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file->descriptor < 0) {
        fail(output, name);
    }
    return file;
}

static void create_subfolder(Output *output, const char *name) {
    g_autofree char *path = g_build_filename(output->staging, name, NULL);
    g_autofree char *marker = g_build_filename(name, MARKER, NULL);
    if (mkdir(path, 0777) != 0) {
        fail(output, name);
    }
    close_file(create_file(output, marker));
}

static File *begin_file(Output *output, const char *name) {
    g_autofree char *top = g_strndup(name, strcspn(name, "/"));
    if (!g_ptr_array_find_with_equal_func(output->names, top, g_str_equal, NULL)) {
        if (strchr(name, '/')) {
            create_subfolder(output, top);
        }
        g_ptr_array_add(output->names, g_steal_pointer(&top));
    }
    return create_file(output, name);
}

FILE *output_open(Output *output, const char *name) {
    File *file = begin_file(output, name);
    file->stream = fopencookie(file, "w", (cookie_io_functions_t){.write = write_stream});
    file->buffer = g_malloc(STREAM_BUFFER_BYTES);
    setvbuf(file->stream, file->buffer, _IOFBF, STREAM_BUFFER_BYTES);
    g_ptr_array_add(output->files, file);
    return file->stream;
}

void output_write(Output *output, const char *name, const char *bytes, size_t length) {
    File *file = begin_file(output, name);
    write_all(file, bytes, length);
    close_file(file);
}

void output_spare(Output *output, const char *path) {
    struct stat status;
    if (path && stat(path, &status) == 0) {
        g_array_append_val(output->spared, status);
    }
}

GPtrArray *output_names(const Output *output) {
    return g_ptr_array_ref(output->names);
}

bool output_is_sound(Output *output) {
    if (!output->failure && interrupt_is_pending()) {
        problem(&output->failure, "interrupted: nothing was written.");
    }
    return !output->failure;
}

static bool may_replace(const Output *output, const char *name, GError **error) {
    g_autofree char *staged = g_build_filename(output->staging, name, NULL);
    g_autofree char *target = g_build_filename(output->folder, name, NULL);
    g_autofree char *marker = g_build_filename(target, MARKER, NULL);
    struct stat old;
    if (lstat(target, &old) != 0) {
        return true;
    }
    for (guint i = 0; i < output->spared->len; i++) {
        const struct stat *spared = &g_array_index(output->spared, struct stat, i);
        if (spared->st_dev == old.st_dev && spared->st_ino == old.st_ino) {
            return problem(error,
                           "%s is one of the inputs, and would be replaced. Move it, or name "
                           "another place with --out.",
                           target);
        }
    }
    bool is_ours = g_file_test(staged, G_FILE_TEST_IS_DIR) ? g_file_test(marker, G_FILE_TEST_EXISTS)
                                                           : S_ISREG(old.st_mode);
    return is_ours ||
           problem(error,
                   "%s is in the way, and loopgrade did not make it. Move it, or name another "
                   "place with --out.",
                   target);
}

static void move_into_place(Output *output, const char *name) {
    g_autofree char *staged = g_build_filename(output->staging, name, NULL);
    g_autofree char *target = g_build_filename(output->folder, name, NULL);
    g_autofree char *aside = g_strconcat(staged, ".old", NULL);
    // A file is replaced in one step; a folder cannot be.
    bool set_aside = g_file_test(staged, G_FILE_TEST_IS_DIR) && rename(target, aside) == 0;
    if (rename(staged, target) != 0) {
        fail(output, name);
        if (set_aside) {
            rename(aside, target);
        }
    }
}

bool output_commit(Output *output, GError **error) {
    g_ptr_array_set_size(output->files, 0);
    for (guint i = 0; i < output->names->len && output_is_sound(output); i++) {
        may_replace(output, output->names->pdata[i], &output->failure);
    }
    // The first file is the main one, and goes last.
    for (guint i = output->names->len; i > 0 && !output->failure; i--) {
        move_into_place(output, output->names->pdata[i - 1]);
    }
    return !output->failure || problem(error, "%s", output->failure->message);
}
