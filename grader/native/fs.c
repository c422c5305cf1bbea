/* File calls in their three forms: with a callback, synchronous, and with a promise. */
#include "io/files.h"
#include "native/process.h"
#include "native/promise.h"

static const struct {
    FileOperation operation;
    const char *name;
    const char *second; // what the call's second argument is, if it has one
} CALLS[] = {
    [LG_READ_FILE] = {FILE_READ, "readFile", NULL},
    [LG_WRITE_FILE] = {FILE_WRITE, "writeFile", "the text"},
    [LG_APPEND_FILE] = {FILE_APPEND, "appendFile", "the text"},
    [LG_STAT] = {FILE_STAT, "stat", NULL},
    [LG_ACCESS] = {FILE_ACCESS, "access", NULL},
    [LG_UNLINK] = {FILE_UNLINK, "unlink", NULL},
    [LG_MKDIR] = {FILE_MKDIR, "mkdir", NULL},
    [LG_RENAME] = {FILE_RENAME, "rename", "the new path"},
};

/* Owns copies of the exercise's strings, which may be on its stack. */
typedef struct {
    FileCall call;
    char *path, *second;
    Closure done;
    Promise *promise;
} Request;

static Request *request_new(int line, enum lg_fs_call which, const char *path, const char *second) {
    native_expect_given(line, path, "the path");
    Request *request = heap_new(Request);
    FileCall *call = &request->call;
    request->done.line = line;
    call->operation = CALLS[which].operation;
    call->name = CALLS[which].name;
    call->path = request->path = heap_copy(path, strlen(path));
    if (!CALLS[which].second) {
        return request;
    }
    native_expect_given(line, second, CALLS[which].second);
    request->second = heap_copy(second, strlen(second));
    if (which == LG_RENAME) {
        call->target = request->second;
    } else {
        call->data = request->second;
        call->size = strlen(second);
    }
    return request;
}

static void request_free(void *data) {
    Request *request = data;
    heap_free(request->call.result);
    heap_free(request->second);
    heap_free(request->path);
    heap_free(request);
}

/* The text or the stats; NULL for other calls, and after an error. */
static const void *keep_result(FileCall *call) {
    if (call->error == 0 && call->operation == FILE_READ) {
        return native_keep(g_steal_pointer(&call->result), call->result_size + 1);
    }
    if (call->error == 0 && call->operation == FILE_STAT) {
        struct lg_stats *stats = heap_new(struct lg_stats);
        stats->size = call->file_size;
        stats->is_directory = call->is_folder;
        return native_keep(stats, sizeof *stats);
    }
    return NULL;
}

static Completion completion_of(Request *request, bool synchronous) {
    if (request->call.error == 0) {
        return (Completion){.value = keep_result(&request->call)};
    }
    char *message = file_error_message(native.runtime, &request->call, synchronous);
    return (Completion){native_keep_text(message), request->done.line, true};
}

static enum lg_shape checked_shape(enum lg_fs_call call, enum lg_shape shape) {
    enum lg_shape full = call == LG_READ_FILE ? LG_SHAPE_ERROR_AND_TEXT
                         : call == LG_STAT    ? LG_SHAPE_ERROR_AND_STATS
                                              : LG_SHAPE_ERROR;
    if (shape == LG_SHAPE_UNKNOWN) {
        return full; // such as `char *` for `const char *`, which elsewhere is only a warning
    }
    if (shape != full && shape != LG_SHAPE_ERROR && shape != LG_SHAPE_ORDINARY) {
        native_refuse("the callback has the wrong type; declare it as `void f(int error, %svoid "
                      "*arg)` or `void f(void *arg)`",
                      call == LG_READ_FILE ? "const char *text, "
                      : call == LG_STAT    ? "const Stats *stats, "
                                           : "");
    }
    return shape;
}

static Outcome call_back(void *data) {
    Request *request = data;
    const void *result = keep_result(&request->call);
    return process_finish_callback(closure_call(request->done, request->call.error, result));
}

void lg_fs(int line, enum lg_fs_call call, const char *path, const char *text,
           struct lg_handler done, const void *arg) {
    native_expect_given(line, done.function, "the callback");
    native_expect_lasting(arg);
    Request *request = request_new(line, call, path, text);
    request->done = (Closure){done.function, (void *)arg, checked_shape(call, done.shape), line};
    file_call_start(native.runtime, &request->call, (Callback){call_back, request_free, request});
}

static Outcome complete_promise(void *data) {
    Request *request = data;
    promise_complete(request->promise, completion_of(request, false));
    return RETURNED;
}

Promise *lg_fs_promise(int line, enum lg_fs_call call, const char *path, const char *text) {
    Request *request = request_new(line, call, path, text);
    Promise *promise = request->promise = promise_create();
    request->call.promised = true;
    file_call_start(native.runtime, &request->call,
                    (Callback){complete_promise, request_free, request});
    return promise;
}

static Completion call_now(int line, enum lg_fs_call call, const char *path, const char *text) {
    Request *request = request_new(line, call, path, text);
    file_call_now(native.runtime, &request->call);
    Completion completion = completion_of(request, true);
    request_free(request);
    return completion;
}

const void *lg_fs_sync(int line, enum lg_fs_call call, const char *path, const char *text) {
    Completion completion = call_now(line, call, path, text);
    if (completion.threw) {
        native_throw(completion.value);
    }
    return completion.value;
}

bool lg_fs_exists_sync(int line, const char *path) {
    return !call_now(line, LG_ACCESS, path, NULL).threw;
}

const char *lg_error_code(int error) {
    return error == 0 ? "" : file_error_code(error);
}
