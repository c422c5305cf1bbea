#include "io/stream.h"
#include "javascript/callback.h"
#include "javascript/io.h"
#include "javascript/place.h"

static JSClassID stream_class; // set once, while loading

/* Node's name for each operation, which scripts also use to ask for it. */
static const char *const NAMES[] = {
    [FILE_READ] = "readFile",  [FILE_WRITE] = "writeFile", [FILE_APPEND] = "appendFile",
    [FILE_STAT] = "stat",      [FILE_ACCESS] = "access",   [FILE_READDIR] = "readdir",
    [FILE_UNLINK] = "unlink",  [FILE_MKDIR] = "mkdir",     [FILE_RMDIR] = "rmdir",
    [FILE_RENAME] = "rename",  [FILE_COPY] = "copyFile",   [FILE_OPEN] = "open",
    [FILE_READ_PART] = "read", [FILE_CLOSE] = "close",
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
    FileCall call = {.path = optional_text_at(js, request, "path"),
                     .target = optional_text_at(js, request, "target"),
                     .size = (size_t)number_at(js, request, "size"),
                     .recursive = number_at(js, request, "recursive"),
                     .promised = number_at(js, request, "promised")};
    char *name = optional_text_at(js, request, "name");
    while (!g_str_equal(NAMES[call.operation], name)) {
        call.operation++;
    }
    heap_free(name);
    call.name = NAMES[call.operation];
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
        char *message = file_error_message(runtime_of(js), call, synchronous);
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

/* Streams, which last as long as the run */

typedef struct {
    JSContext *js;
    JSValue listener;
    Stream *stream;
} Reader;

static Outcome emit(void *data, StreamEvent event, const char *chunk, size_t size) {
    Reader *reader = data;
    JSContext *js = reader->js;
    JSValue arguments[] = {JS_NewString(js, stream_event_name(event)), JS_UNDEFINED};
    if (chunk) {
        arguments[1] = new_bytes(js, chunk, size);
    } else if (event == STREAM_ERROR && stream_failure(reader->stream)) {
        arguments[1] = new_reply(js, stream_failure(reader->stream), true);
    }
    JSValue result = JS_Call(js, reader->listener, JS_UNDEFINED, 2, arguments);
    JS_FreeValue(js, arguments[0]);
    JS_FreeValue(js, arguments[1]);
    return outcome_of(js, result);
}

static NATIVE(host_open_stream) {
    Reader *reader = heap_new(Reader);
    *reader = (Reader){.js = js, .listener = JS_DupValue(js, argv[1])};
    FileCall call = read_request(js, argv[0]);
    reader->stream =
        stream_open(runtime_of(js), call.path, call.size, (StreamListener){emit, reader});
    clear_call(&call);
    JSValue handle = JS_NewObjectClass(js, (int)stream_class);
    JS_SetOpaque(handle, reader->stream);
    return handle;
}

typedef enum { CONSUME, PAUSE, RESUME, DESTROY, IS_DESTROYED } StreamMethod;

static JSValue steer(JSContext *js, JSValueConst self, G_GNUC_UNUSED int argc, JSValueConst *argv,
                     int method) {
    Stream *stream = JS_GetOpaque(self, stream_class);
    switch ((StreamMethod)method) {
    case CONSUME:
        stream_consume(stream);
        break;
    case PAUSE:
        stream_pause(stream);
        break;
    case RESUME:
        stream_resume(stream);
        break;
    case DESTROY:
        stream_destroy(stream, JS_ToBool(js, argv[0]));
        break;
    case IS_DESTROYED:
        return JS_NewBool(js, stream_is_destroyed(stream));
    }
    return JS_UNDEFINED;
}

/* Text and bytes */

void files_install(JSContext *js) {
    static const JSCFunctionListEntry STREAM_METHODS[] = {
        JS_CFUNC_MAGIC_DEF("consume", 0, steer, CONSUME),
        JS_CFUNC_MAGIC_DEF("pause", 0, steer, PAUSE),
        JS_CFUNC_MAGIC_DEF("resume", 0, steer, RESUME),
        JS_CFUNC_MAGIC_DEF("destroy", 1, steer, DESTROY),
        JS_CFUNC_MAGIC_DEF("isDestroyed", 0, steer, IS_DESTROYED),
    };
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("fileNow", 1, host_file_now),
        JS_CFUNC_DEF("fileStart", 2, host_file_start),
        JS_CFUNC_DEF("openStream", 2, host_open_stream),
    };
    define_all(js, class_new(js, &stream_class, &(JSClassDef){.class_name = "Stream"}),
               STREAM_METHODS);
    define_all(js, engine_of(js)->host, HOST);
}
