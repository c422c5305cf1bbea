#include "io/computations.h"

#include "javascript/callback.h"
#include "javascript/io.h"
#include "javascript/library.h"

#include <stdlib.h>

/* By ComputationKind. */
static const char *const KINDS[] = {"hash",    "hmac",    "pbkdf2",  "scrypt", "random",
                                    "deflate", "inflate", "encrypt", "decrypt"};

typedef struct {
    JSContext *js;
    JSValue done;
    Computed result;
} Pending;

static int64_t number_at(JSContext *js, JSValueConst request, const char *name) {
    int64_t number = 0;
    JS_ToInt64(js, &number, JS_GetPropertyStr(js, request, name));
    return number;
}

/* The request keeps them alive. */
static Bytes bytes_at(JSContext *js, JSValueConst request, const char *name) {
    Bytes bytes = {(const uint8_t *)"", 0};
    JSValue buffer = JS_GetPropertyStr(js, request, name);
    if (JS_IsObject(buffer)) {
        bytes.bytes = JS_GetArrayBuffer(js, &bytes.size, buffer);
    }
    JS_FreeValue(js, buffer);
    return bytes;
}

/* Static. */
static const char *name_at(JSContext *js, JSValueConst request, const char *name) {
    char *text = text_of(js, JS_GetPropertyStr(js, request, name));
    const char *interned = g_intern_string(text);
    heap_free(text);
    return interned;
}

static Computation read_request(JSContext *js, JSValueConst request) {
    Computation work = {.digest = digest_named(name_at(js, request, "digest")),
                        .input = bytes_at(js, request, "input"),
                        .salt = bytes_at(js, request, "salt"),
                        .rounds = number_at(js, request, "rounds"),
                        .block_size = number_at(js, request, "blockSize"),
                        .lanes = number_at(js, request, "lanes"),
                        .most_memory = number_at(js, request, "mostMemory"),
                        .size = (size_t)number_at(js, request, "size"),
                        .window_bits = (int)number_at(js, request, "windowBits"),
                        .level = (int)number_at(js, request, "level"),
                        .cipher = name_at(js, request, "cipher"),
                        .iv = bytes_at(js, request, "iv"),
                        .vouched = bytes_at(js, request, "vouched"),
                        .tag = bytes_at(js, request, "tag"),
                        .is_piece = number_at(js, request, "isPiece"),
                        .done = (size_t)number_at(js, request, "done")};
    const char *kind = name_at(js, request, "kind");
    while (!g_str_equal(KINDS[work.kind], kind)) {
        work.kind++;
    }
    return work;
}

static JSValue new_reply(JSContext *js, const Computed *result) {
    JSValue reply = JS_NewObject(js);
    JS_SetPropertyStr(js, reply, "bytes", JS_NewArrayBufferCopy(js, result->bytes, result->size));
    JS_SetPropertyStr(js, reply, "status", JS_NewInt32(js, result->status));
    JS_SetPropertyStr(js, reply, "hasSurplus", JS_NewBool(js, result->has_surplus));
    JS_SetPropertyStr(js, reply, "failure",
                      JS_NewString(js, result->failure ? result->failure : ""));
    return reply;
}

static NATIVE(host_compute_now) {
    Computation work = read_request(js, argv[0]);
    Computed result = compute_now(runtime_of(js), &work);
    JSValue reply = new_reply(js, &result);
    heap_free(result.bytes);
    return reply;
}

static Outcome deliver(void *data) {
    Pending *pending = data;
    JSContext *js = pending->js;
    JSValue reply = new_reply(js, &pending->result);
    JSValue result = JS_Call(js, pending->done, JS_UNDEFINED, 1, &reply);
    JS_FreeValue(js, reply);
    return outcome_of(js, result);
}

static void release_pending(void *data) {
    Pending *pending = data;
    JS_FreeValue(pending->js, pending->done);
    heap_free(pending->result.bytes);
    heap_free(pending);
}

static NATIVE(host_compute_start) {
    Computation work = read_request(js, argv[0]);
    Pending *pending = heap_new(Pending);
    pending->js = js;
    pending->done = JS_DupValue(js, argv[1]);
    compute_start(runtime_of(js), &work, name_at(js, argv[0], "call"), &pending->result,
                  (Callback){deliver, release_pending, pending});
    return JS_UNDEFINED;
}

static NATIVE(host_knows_digest) {
    char *name = text_of(js, JS_DupValue(js, argv[0]));
    bool is_known = digest_named(name) != NULL;
    heap_free(name);
    return JS_NewBool(js, is_known);
}

static NATIVE(host_look_up) {
    lookup_start(runtime_of(js), callback_new(js, argv[0], JS_UNDEFINED, 0, NULL));
    return JS_UNDEFINED;
}

static NATIVE(host_work_up_to) {
    runtime_work_between(runtime_of(js), 0, JS_VALUE_GET_INT(argv[0]));
    return JS_UNDEFINED;
}

int js_pool_size(void *js) {
    JSValue library = library_if_loaded(js, "environment");
    if (JS_IsUndefined(library)) {
        return DEFAULT_POOL_SIZE;
    }
    JSValue environment = JS_GetPropertyStr(js, library, "env");
    JSAtom name = JS_NewAtom(js, "UV_THREADPOOL_SIZE");
    int size = DEFAULT_POOL_SIZE;
    if (JS_IsObject(environment) && JS_GetOwnProperty(js, NULL, environment, name) > 0) {
        char *text = text_of(js, JS_GetProperty(js, environment, name));
        size = (int)strtol(text, NULL, 10);
        heap_free(text);
    }
    JS_FreeAtom(js, name);
    JS_FreeValue(js, environment);
    JS_FreeValue(js, library);
    return size;
}

void computations_install(JSContext *js) {
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("computeNow", 1, host_compute_now),
        JS_CFUNC_DEF("computeStart", 2, host_compute_start),
        JS_CFUNC_DEF("knowsDigest", 1, host_knows_digest),
        JS_CFUNC_DEF("lookUp", 1, host_look_up),
        JS_CFUNC_DEF("workUpTo", 1, host_work_up_to),
    };
    define_all(js, engine_of(js)->host, HOST);
}
