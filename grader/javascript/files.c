#include "io/files.h"
#include "javascript/callback.h"
#include "javascript/folder.h"
#include "javascript/io.h"
#include "javascript/place.h"

/* Node's name for each call, by which scripts ask for it. */
static const struct {
    const char *name;
    FileOperation operation;
} CALLS[] = {
    {"readFile", FILE_READ}, {"writeFile", FILE_WRITE}, {"appendFile", FILE_APPEND},
    {"stat", FILE_STAT},     {"lstat", FILE_STAT},      {"fstat", FILE_STAT},
    {"access", FILE_ACCESS}, {"fsync", FILE_ACCESS},    {"readdir", FILE_READDIR},
    {"unlink", FILE_UNLINK}, {"mkdir", FILE_MKDIR},     {"rmdir", FILE_RMDIR},
    {"rm", FILE_REMOVE},     {"rename", FILE_RENAME},   {"copyFile", FILE_COPY},
    {"open", FILE_OPEN},     {"read", FILE_READ_PART},  {"write", FILE_WRITE_PART},
    {"close", FILE_CLOSE},
};

typedef struct {
    JSContext *js;
    JSValue request, done;
    FileCall call;
} Pending;

static int64_t number_at(JSContext *js, JSValueConst object, const char *name) {
    int64_t number = 0;
    JS_ToInt64(js, &number, JS_GetPropertyStr(js, object, name));
    return number;
}

static char *optional_text_at(JSContext *js, JSValueConst object, const char *name) {
    JSValue value = JS_GetPropertyStr(js, object, name);
    return JS_IsUndefined(value) ? NULL : text_of(js, value);
}

/* The call borrows the request's data. */
static FileCall read_request(JSContext *js, JSValueConst request) {
    FileCall call = {.path = with_real_folder(js, optional_text_at(js, request, "path")),
                     .target = with_real_folder(js, optional_text_at(js, request, "target")),
                     .size = (size_t)number_at(js, request, "size"),
                     .offset = number_at(js, request, "offset"),
                     .descriptor = (int)number_at(js, request, "descriptor"),
                     .recursive = number_at(js, request, "recursive"),
                     .forced = number_at(js, request, "forced"),
                     .writes = number_at(js, request, "writes"),
                     .creates = number_at(js, request, "creates"),
                     .truncates = number_at(js, request, "truncates"),
                     .exclusive = number_at(js, request, "exclusive"),
                     .as_bytes = number_at(js, request, "asBytes"),
                     .promised = number_at(js, request, "promised")};
    char *name = optional_text_at(js, request, "name");
    size_t row = 0;
    while (!g_str_equal(CALLS[row].name, name)) {
        row++;
    }
    heap_free(name);
    call.name = CALLS[row].name;
    call.operation = CALLS[row].operation;
    JSValue data = JS_GetPropertyStr(js, request, "data");
    if (JS_IsObject(data)) {
        call.data = (const char *)JS_GetArrayBuffer(js, &call.size, data);
    }
    JS_FreeValue(js, data);
    return call;
}

static void clear_call(FileCall *call) {
    heap_free((char *)call->path);
    heap_free((char *)call->target);
    heap_free(call->result);
}

static JSValue new_bytes(JSContext *js, const char *bytes, size_t size) {
    return JS_NewArrayBufferCopy(js, (const uint8_t *)bytes, size);
}

static JSValue new_reply(JSContext *js, const FileCall *call, bool synchronous) {
    JSValue reply = JS_NewObject(js);
    if (call->error) {
        char *message =
            with_shown_folder(js, file_error_message(runtime_of(js), call, synchronous));
        JS_SetPropertyStr(js, reply, "message", JS_NewString(js, message));
        JS_SetPropertyStr(js, reply, "errno", JS_NewInt32(js, -call->error));
        JS_SetPropertyStr(js, reply, "code", JS_NewString(js, file_error_code(call->error)));
        JS_SetPropertyStr(js, reply, "syscall", JS_NewString(js, call->syscall));
        heap_free(message);
    } else if (call->result) {
        JS_SetPropertyStr(js, reply, "bytes", new_bytes(js, call->result, call->result_size));
    } else {
        JS_SetPropertyStr(js, reply, "size", JS_NewInt64(js, call->file_size));
        JS_SetPropertyStr(js, reply, "isFolder", JS_NewBool(js, call->is_folder));
        JS_SetPropertyStr(js, reply, "descriptor", JS_NewInt32(js, call->descriptor));
    }
    return reply;
}

static NATIVE(host_file_now) {
    FileCall call = read_request(js, argv[0]);
    file_call_now(runtime_of(js), &call);
    JSValue reply = new_reply(js, &call, true);
    clear_call(&call);
    return reply;
}

static Outcome deliver(void *data) {
    Pending *pending = data;
    JSContext *js = pending->js;
    JSValue reply = new_reply(js, &pending->call, false);
    JSValue result = JS_Call(js, pending->done, JS_UNDEFINED, 1, &reply);
    JS_FreeValue(js, reply);
    return outcome_of(js, result);
}

static void release_pending(void *data) {
    Pending *pending = data;
    clear_call(&pending->call);
    JS_FreeValue(pending->js, pending->request);
    JS_FreeValue(pending->js, pending->done);
    heap_free(pending);
}

static NATIVE(host_file_start) {
    Pending *pending = heap_new(Pending);
    *pending = (Pending){js, JS_DupValue(js, argv[0]), JS_DupValue(js, argv[1]),
                         read_request(js, argv[0])};
    file_call_start(runtime_of(js), &pending->call, (Callback){deliver, release_pending, pending});
    return JS_UNDEFINED;
}

void files_install(JSContext *js) {
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("fileNow", 1, host_file_now),
        JS_CFUNC_DEF("fileStart", 2, host_file_start),
    };
    define_all(js, engine_of(js)->host, HOST);
}
