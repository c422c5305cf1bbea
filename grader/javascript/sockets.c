#include "io/sockets.h"
#include "io/files.h"
#include "javascript/callback.h"
#include "javascript/io.h"

static JSClassID socket_class, server_class; // set once, while loading

static const char *const EVENT_NAMES[] = {
    [SOCKET_ACCEPTED] = "accepted", [SOCKET_CONNECTED] = "connected",
    [SOCKET_DATA] = "data",         [SOCKET_MORE] = "more",
    [SOCKET_END] = "end",           [SOCKET_SHUT_DOWN] = "shutDown",
    [SOCKET_CLOSED] = "closed",
};

typedef struct {
    JSContext *js;
    JSValue function;
} Hearer;

static JSValue wrap(JSContext *js, JSClassID class, void *pointer) {
    JSValue object = JS_NewObjectClass(js, (int)class);
    JS_SetOpaque(object, pointer);
    return object;
}

static JSValue new_failure(JSContext *js, int error) {
    if (!error) {
        return JS_UNDEFINED;
    }
    JSValue failure = JS_NewObject(js);
    JS_SetPropertyStr(js, failure, "errno", JS_NewInt32(js, -error));
    JS_SetPropertyStr(js, failure, "code", JS_NewString(js, file_error_code(error)));
    return failure;
}

static JSValue detail_of(JSContext *js, const SocketEvent *event) {
    if (event->accepted) {
        return wrap(js, socket_class, event->accepted);
    }
    return event->bytes ? JS_NewArrayBufferCopy(js, (const uint8_t *)event->bytes, event->size)
                        : new_failure(js, event->error);
}

static Outcome hear(void *data, const SocketEvent *event) {
    const Hearer *hearer = data;
    JSContext *js = hearer->js;
    JSValue arguments[] = {JS_NewString(js, EVENT_NAMES[event->kind]), detail_of(js, event)};
    JSValue result = JS_Call(js, hearer->function, JS_UNDEFINED, 2, arguments);
    JS_FreeValue(js, arguments[0]);
    JS_FreeValue(js, arguments[1]);
    return outcome_of(js, result);
}

static SocketListener listener_of(JSContext *js, JSValueConst function) {
    Hearer *hearer = heap_new(Hearer);
    *hearer = (Hearer){js, JS_DupValue(js, function)};
    return (SocketListener){hear, hearer};
}

static int int_of(JSContext *js, JSValueConst value) {
    int32_t number = 0;
    JS_ToInt32(js, &number, value);
    return number;
}

static NATIVE(host_open_server) {
    Server *server = server_listen(runtime_of(js), int_of(js, argv[0]), listener_of(js, argv[1]));
    return server ? wrap(js, server_class, server) : JS_UNDEFINED;
}

static NATIVE(host_open_socket) {
    return wrap(js, socket_class, socket_new(runtime_of(js)));
}

typedef enum {
    SET_LISTENER,
    CONNECT,
    LOCAL_PORT,
    REMOTE_PORT,
    SET_READING,
    SET_REF,
    SET_NO_DELAY,
    ASK_FOR_MORE,
    WRITE,
    SHUT_DOWN,
    CLOSE
} Method;

static JSValue steer_server(JSContext *js, JSValueConst self, G_GNUC_UNUSED int argc,
                            JSValueConst *argv, int method) {
    Server *server = JS_GetOpaque(self, server_class);
    if (method == SET_REF) {
        server_set_ref(server, JS_ToBool(js, argv[0]));
    } else if (method == CLOSE) {
        server_close(server);
    }
    return JS_NewInt32(js, server_port(server));
}

static JSValue write_bytes(JSContext *js, Socket *socket, JSValueConst buffer) {
    size_t size = 0;
    const char *bytes = (const char *)JS_GetArrayBuffer(js, &size, buffer);
    return new_failure(js, socket_write(socket, bytes, size));
}

static JSValue steer_socket(JSContext *js, JSValueConst self, G_GNUC_UNUSED int argc,
                            JSValueConst *argv, int method) {
    Socket *socket = JS_GetOpaque(self, socket_class);
    switch ((Method)method) {
    case SET_LISTENER:
        socket_set_listener(socket, listener_of(js, argv[0]));
        break;
    case CONNECT:
        socket_connect(socket, int_of(js, argv[0]));
        break;
    case LOCAL_PORT:
        return JS_NewInt32(js, socket_local_port(socket));
    case REMOTE_PORT:
        return JS_NewInt32(js, socket_remote_port(socket));
    case SET_READING:
        socket_set_reading(socket, JS_ToBool(js, argv[0]));
        break;
    case SET_REF:
        socket_set_ref(socket, JS_ToBool(js, argv[0]));
        break;
    case SET_NO_DELAY:
        socket_set_no_delay(socket, JS_ToBool(js, argv[0]));
        break;
    case ASK_FOR_MORE:
        socket_ask_for_more(socket);
        break;
    case WRITE:
        return write_bytes(js, socket, argv[0]);
    case SHUT_DOWN:
        socket_shut_down(socket);
        break;
    case CLOSE:
        socket_close(socket, JS_ToBool(js, argv[0]));
        break;
    }
    return JS_UNDEFINED;
}

static NATIVE(host_keeps_unused_socket) {
    return JS_NewBool(js, sockets_keep_unused(runtime_of(js)));
}

static NATIVE(host_new_connection_is_idle) {
    return JS_NewBool(js, sockets_new_is_idle(runtime_of(js)));
}

static NATIVE(host_next_to_close) {
    return JS_NewInt32(js, sockets_next_to_close(runtime_of(js), int_of(js, argv[0])));
}

void sockets_install(JSContext *js) {
    static const JSCFunctionListEntry SERVER_METHODS[] = {
        JS_CFUNC_MAGIC_DEF("localPort", 0, steer_server, LOCAL_PORT),
        JS_CFUNC_MAGIC_DEF("setRef", 1, steer_server, SET_REF),
        JS_CFUNC_MAGIC_DEF("close", 0, steer_server, CLOSE),
    };
    static const JSCFunctionListEntry SOCKET_METHODS[] = {
        JS_CFUNC_MAGIC_DEF("setListener", 1, steer_socket, SET_LISTENER),
        JS_CFUNC_MAGIC_DEF("connect", 1, steer_socket, CONNECT),
        JS_CFUNC_MAGIC_DEF("localPort", 0, steer_socket, LOCAL_PORT),
        JS_CFUNC_MAGIC_DEF("remotePort", 0, steer_socket, REMOTE_PORT),
        JS_CFUNC_MAGIC_DEF("setReading", 1, steer_socket, SET_READING),
        JS_CFUNC_MAGIC_DEF("setRef", 1, steer_socket, SET_REF),
        JS_CFUNC_MAGIC_DEF("setNoDelay", 1, steer_socket, SET_NO_DELAY),
        JS_CFUNC_MAGIC_DEF("askForMore", 0, steer_socket, ASK_FOR_MORE),
        JS_CFUNC_MAGIC_DEF("write", 1, steer_socket, WRITE),
        JS_CFUNC_MAGIC_DEF("shutDown", 0, steer_socket, SHUT_DOWN),
        JS_CFUNC_MAGIC_DEF("close", 1, steer_socket, CLOSE),
    };
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("openServer", 2, host_open_server),
        JS_CFUNC_DEF("openSocket", 0, host_open_socket),
        JS_CFUNC_DEF("keepsUnusedSocket", 0, host_keeps_unused_socket),
        JS_CFUNC_DEF("newConnectionIsIdle", 0, host_new_connection_is_idle),
        JS_CFUNC_DEF("nextToClose", 1, host_next_to_close),
    };
    define_all(js, class_new(js, &server_class, &(JSClassDef){.class_name = "Server"}),
               SERVER_METHODS);
    define_all(js, class_new(js, &socket_class, &(JSClassDef){.class_name = "Socket"}),
               SOCKET_METHODS);
    define_all(js, engine_of(js)->host, HOST);
}
