/* Stages a run's files. claim.c decides what they may replace, and swap.c puts them in place. */
#include "report/output.h"

#include "base/interrupt.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "report/output/claim.h"
#include "report/output/record.h"
#include "report/output/swap.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STREAM_BUFFER_BYTES = 1 << 16 };

/* Each fsync waits for the disk, so past this many files the whole file system is synced at once.
 * For a few files that would be the slower, as it also waits for what other programs wrote. */
enum { MOST_FILES_SYNCED_SINGLY = 32 };

struct Output {
    const OutputKind *kind;
    Swap *swap;
    GHashTable *earlier, *written; // records: the folder's, and that of the closed files
    GPtrArray *names;              // of char *: what is directly in the staging folder
    GPtrArray *files;              // of File: those that have a stream
    GArray *spared, *preserved;    // of struct stat
    GError *failure;
    sighandler_t earlier_size_handler;
};

typedef struct {
    Output *output;
    char *name;
    int descriptor; // -1 if it could not be opened
    Fingerprint print;
    FILE *stream;
    char *buffer;
} File;

/* Keeps errno, if this is the first failure. */
static void fail(Output *output, const char *name) {
    if (!output->failure) {
        const char *cause = g_strerror(errno);
        g_autofree char *path = g_build_filename(output->swap->folder, name, NULL);
        problem(&output->failure, "cannot write %s: %s. Make room, or name another place.", path,
                cause);
    }
}

static ssize_t write_all(void *data, const char *bytes, size_t length) {
    File *file = data;
    for (size_t done = 0; done < length && !file->output->failure;) {
        ssize_t written = write(file->descriptor, bytes + done, length - done);
        if (written < 0) {
            fail(file->output, file->name);
        } else {
            fingerprint_add(&file->print, bytes + done, (size_t)written);
            done += (size_t)written;
        }
    }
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
    record_set(file->output->written, file->name, file->output->kind->name, file->print);
    g_free(file->buffer);
    g_free(file->name);
    g_free(file);
}

Output *output_new(const char *folder, const OutputKind *kind, GError **error) {
    Swap *swap = swap_lock(folder, error); // before the hold, so that Ctrl-C can end the wait
    if (!swap) {
        return NULL;
    }
    interrupts_hold();
    bool has_begun = swap_begin(swap, error);
    g_autoptr(Output) output = g_new(Output, 1);
    *output = (Output){
        .kind = kind,
        .swap = swap,
        .earlier = kind->manner == OUTPUT_STARTER ? record_new() : record_read(folder),
        .written = record_new(),
        .names = g_ptr_array_new_with_free_func(g_free),
        .files = g_ptr_array_new_with_free_func(close_file),
        .spared = g_array_new(FALSE, FALSE, sizeof(struct stat)),
        .preserved = g_array_new(FALSE, FALSE, sizeof(struct stat)),
        .earlier_size_handler = signal(SIGXFSZ, SIG_IGN), // so that the write fails instead
    };
    return has_begun ? g_steal_pointer(&output) : NULL;
}

void output_free(Output *output) {
    if (!output) {
        return;
    }
    g_ptr_array_unref(output->files);
    swap_free(output->swap);
    signal(SIGXFSZ, output->earlier_size_handler);
    interrupts_release();
    g_clear_error(&output->failure);
    g_array_unref(output->preserved);
    g_array_unref(output->spared);
    g_ptr_array_unref(output->names);
    g_hash_table_unref(output->written);
    g_hash_table_unref(output->earlier);
    g_free(output);
}

static File *create_file(Output *output, const char *name) {
    g_autofree char *path = g_build_filename(output->swap->staging, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    File *file = g_new(File, 1);
    *file = (File){.output = output, .name = g_strdup(name), .descriptor = -1};
    int flags = g_str_has_suffix(name, "/") ? O_RDONLY : O_WRONLY | O_CREAT | O_EXCL;
    if (g_mkdir_with_parents(parent, 0777) == 0) {
        file->descriptor = open(path, flags | O_CLOEXEC, 0666);
    }
    if (file->descriptor < 0) {
        fail(output, name);
    }
    return file;
}

static bool has_name(GPtrArray *names, const char *name) {
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

static File *begin_file(Output *output, const char *name) {
    g_autofree char *top = g_strndup(name, strcspn(name, "/"));
    if (!has_name(output->names, top)) {
        g_ptr_array_add(output->names, g_steal_pointer(&top));
    }
    return create_file(output, name);
}

FILE *output_open(Output *output, const char *name) {
    File *file = begin_file(output, name);
    file->stream = fopencookie(file, "w", (cookie_io_functions_t){.write = write_all});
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

static void add_input(GArray *inputs, const char *path) {
    struct stat status;
    if (path && stat(path, &status) == 0) {
        g_array_append_val(inputs, status);
    }
}

void output_spare(Output *output, const char *path) {
    add_input(output->spared, path);
}

void output_preserve(Output *output, const char *path) {
    add_input(output->preserved, path);
}

bool output_has_on_record(const Output *output, const char *name) {
    return g_hash_table_contains(output->earlier, name);
}

void output_adopt(Output *output, const char *name, bool is_unchanged) {
    g_autofree char *path = g_build_filename(output->swap->folder, name, NULL);
    if (!output_has_on_record(output, name) && g_file_test(path, G_FILE_TEST_EXISTS)) {
        record_set(output->earlier, name, output->kind->name,
                   is_unchanged ? fingerprint_of_file(path) : UNKNOWN_FINGERPRINT);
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

static void sync_staged(Output *output, const char *name, int (*sync)(int)) {
    g_autofree char *path = g_build_filename(output->swap->staging, name, NULL);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 || sync(descriptor) != 0) {
        fail(output, name);
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
}

static void sync_files(Output *output) {
    if (g_hash_table_size(output->written) > MOST_FILES_SYNCED_SINGLY) {
        sync_staged(output, "", syncfs);
        return;
    }
    g_autoptr(GList) names = g_hash_table_get_keys(output->written);
    for (const GList *name = names; name; name = name->next) {
        sync_staged(output, name->data, fsync);
    }
}

static void stage_record(Output *output) {
    g_autofree char *text = record_text(output->written);
    File *file = create_file(output, RECORD_FILE);
    write_all(file, text, strlen(text));
    close_file(file);
    sync_staged(output, RECORD_FILE, fsync);
}

/* Whoever looks for a file that was there a moment ago should know why it is not. */
static void tell_what_went(const Output *output, GHashTable *leaving) {
    g_autoptr(GPtrArray) gone = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(leaving), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *top = g_strndup(name->data, strcspn(name->data, "/"));
        if (*top != '.' && !has_name(output->names, top) && !has_name(gone, top)) {
            g_ptr_array_add(gone, g_steal_pointer(&top));
        }
    }
    if (gone->len > 0) {
        g_ptr_array_add(gone, NULL);
        g_autofree char *list = g_strjoinv(", ", (char **)gone->pdata);
        terminal_message("note", "no longer in %s, as this run did not renew them: %s.",
                         output->swap->folder, list);
    }
}

static void swap_files(Output *output) {
    Claim claim = {output->swap->folder, output->kind,   output->earlier,
                   output->written,      output->spared, output->preserved};
    g_autoptr(GHashTable) leaving = claim_files(&claim, &output->failure);
    if (leaving && output->kind->manner != OUTPUT_STARTER) {
        stage_record(output);
        g_hash_table_add(leaving, g_strdup(RECORD_FILE));
    }
    if (output_is_sound(output) && swap_commit(output->swap, leaving, output->earlier,
                                               output->kind->main_file, &output->failure)) {
        tell_what_went(output, leaving);
    }
}

bool output_commit(Output *output, GError **error) {
    g_ptr_array_set_size(output->files, 0);
    if (output_is_sound(output)) {
        sync_files(output);
    }
    if (output_is_sound(output)) {
        swap_files(output);
    }
    return !output->failure || problem(error, "%s", output->failure->message);
}
