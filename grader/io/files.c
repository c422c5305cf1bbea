#include "io/disk.h"
#include "io/overlap.h"
#include "loop/state.h"

#include <errno.h>
#include <string.h>
#include <uv.h>

static int chunks(size_t size) {
    return (int)((size + FILE_PIECE_SIZE - 1) / FILE_PIECE_SIZE);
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

/* After one look at the path, each thing takes a look and a removal. A folder that is not empty is
 * then listed, and removed again after all that it holds. */
static int trips_to_remove(const FileCall *call, int levels) {
    if (levels == 0) {
        return call->error ? 1 : 2;
    }
    return 1 + 4 * (levels - 1) + 2;
}

static int count_trips(const Runtime *runtime, const FileCall *call, int depth) {
    switch (call->operation) {
    case FILE_READ:
        return trips_to_read(runtime, call);
    case FILE_WRITE:
    case FILE_APPEND:
        return trips_to_write(runtime, call);
    case FILE_MKDIR: // it fails its way up to a folder that exists, and works its way down
        return MAX(1, 2 * depth - 1);
    case FILE_REMOVE:
        return trips_to_remove(call, depth);
    default:
        return 1;
    }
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
    overlap_finish(open);
    open_call_free(open);
    Outcome outcome = done.run(done.data);
    callback_release(done);
    return outcome;
}

static void note_use(Runtime *runtime, const FileCall *call) {
    FileOperation what = call->operation;
    bool only_reads = what == FILE_READ || what == FILE_STAT || what == FILE_ACCESS ||
                      what == FILE_READDIR || what == FILE_READ_PART || what == FILE_CLOSE ||
                      (what == FILE_OPEN && !call->writes);
    threads_note_use(runtime, SHARED_FILES, !only_reads);
}

void file_call_start(Runtime *runtime, FileCall *call, Callback done) {
    note_use(runtime, call);
    OpenCall *open = open_call_new(runtime, call);
    open->done = done;
    open->is_asynchronous = true;
    int trips = count_trips(runtime, call, overlap_begin(open));
    TaskOrigin origin = {.kind = TASK_IO, .call = call->name, .trips = trips};
    Callback callback = {finish, NULL, open};
    if (!wrong_rule_takes(runtime, callback, origin)) {
        open->request = pool_start(runtime, open->path, callback, origin);
        overlap_allow_for_rereading(open);
    }
}

void file_call_now(Runtime *runtime, FileCall *call) {
    note_use(runtime, call);
    OpenCall *open = open_call_new(runtime, call);
    overlap_begin(open);
    overlap_finish(open);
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
