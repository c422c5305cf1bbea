/* Nothing may overlap a change to a file, so a call can take effect as it begins, once, however
 * many schedules follow. Only appends overlap, and they take effect late, in a chosen order. */
#include "io/disk.h"
#include "io/file_guard.h"
#include "loop/state.h"

#include <errno.h>
#include <string.h>
#include <uv.h>

enum { CHUNK_SIZE = 512 * 1024 }; // Node reads and writes whole files in pieces of this size

static int chunks(size_t size) {
    return (int)((size + CHUNK_SIZE - 1) / CHUNK_SIZE);
}

static int trips_to_read(const Runtime *runtime, const FileCall *call) {
    int reads = MAX(1, chunks(call->result_size));
    if (call->error && call->error != EISDIR) {
        return 1;
    }
    if (runtime->run->version->whole_file_in_a_trip) {
        return reads == 1 ? 1 : 2 + reads;
    }
    return 3 + reads; // open, stat and close
}

static int trips_to_write(const Runtime *runtime, const FileCall *call) {
    int writes = call->promised ? chunks(call->size) : 1;
    if (call->error || (runtime->run->version->whole_file_in_a_trip && writes <= 1)) {
        return 1;
    }
    return 2 + writes; // open and close
}

static int count_trips(const Runtime *runtime, const FileCall *call, int folders_made) {
    switch (call->operation) {
    case FILE_READ:
        return trips_to_read(runtime, call);
    case FILE_WRITE:
    case FILE_APPEND:
        return trips_to_write(runtime, call);
    case FILE_MKDIR: // it fails its way up to a folder that exists, and works its way down
        return MAX(1, 2 * folders_made - 1);
    default:
        return 1;
    }
}

/* Whether `other` is an append that could have written to the file of `append` by now. */
static bool could_go_first(const void *item, const void *data) {
    const OpenCall *other = item;
    const OpenCall *append = data;
    return other != append && !other->performed && strcmp(other->path, append->path) == 0 &&
           (other->request->trips == 1 || other->request->polls > 0);
}

static void perform_append(Runtime *runtime, OpenCall *append) {
    Options rivals = {&runtime->run->disk->open_calls, could_go_first, append, true};
    while (!append->performed) {
        OpenCall *rival = choose_item(runtime, CHOICE_APPEND, rivals);
        OpenCall *next = rival ? rival : append;
        next->performed = true;
        disk_perform(runtime, next->call);
    }
}

/* Returns the number of trips. */
static int begin(Runtime *runtime, OpenCall *open) {
    FileCall *call = open->call;
    call->error = 0;
    call->result = NULL;
    call->result_size = 0;
    if (call->operation != FILE_APPEND) {
        open->performed = true;
        return count_trips(runtime, call, disk_perform(runtime, call));
    }
    FileCall opening = {.operation = FILE_APPEND, .path = call->path};
    disk_perform(runtime, &opening);
    call->error = opening.error;
    call->syscall = opening.syscall;
    open->performed = call->error != 0;
    return count_trips(runtime, call, 0);
}

/* Node settles it through a chain of promises, whose length shows only beside other jobs. */
static void expect_nothing_stranded(const Runtime *runtime, const FileCall *call) {
    if (call->promised && runtime->survived_error &&
        (runtime->ticks.length > 0 || jobs_are_waiting(runtime))) {
        refuse("an fs.promises call can finish right after an uncaught exception, while ticks or "
               "jobs wait, which is not supported. Use the form with a callback");
    }
}

static Outcome finish(void *data) {
    OpenCall *open = data;
    expect_nothing_stranded(open->runtime, open->call);
    Callback done = open->done;
    perform_append(open->runtime, open);
    open_call_free(open);
    Outcome outcome = done.run(done.data);
    callback_release(done);
    return outcome;
}

void file_call_start(Runtime *runtime, FileCall *call, Callback done) {
    OpenCall *open = open_call_new(runtime, call);
    open->done = done;
    TaskOrigin origin = {.kind = TASK_IO, .call = call->name, .trips = begin(runtime, open)};
    Callback callback = {finish, NULL, open};
    if (!wrong_rule_takes(runtime, callback, origin)) {
        open->request = pool_start(runtime, open->path, callback, origin);
    }
}

void file_call_now(Runtime *runtime, FileCall *call) {
    OpenCall *open = open_call_new(runtime, call);
    begin(runtime, open);
    perform_append(runtime, open);
    open_call_free(open);
}

const char *file_error_code(int error) {
    return uv_err_name(uv_translate_sys_error(error));
}

char *file_error_message(const Runtime *runtime, const FileCall *call, bool synchronous) {
    const char *code = file_error_code(call->error);
    const char *text = uv_strerror(uv_translate_sys_error(call->error));
    bool names_path =
        strcmp(call->syscall, "read") != 0 || (call->operation == FILE_READ && !synchronous &&
                                               runtime->run->version->whole_file_in_a_trip);
    if (!names_path) {
        return heap_printf("%s: %s, %s", code, text, call->syscall);
    }
    if (call->operation == FILE_RENAME || call->operation == FILE_COPY) {
        return heap_printf("%s: %s, %s '%s' -> '%s'", code, text, call->syscall, call->path,
                           call->target);
    }
    return heap_printf("%s: %s, %s '%s'", code, text, call->syscall, call->path);
}
