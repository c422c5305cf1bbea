#include "io/ports.h"
#include "javascript/callback.h"
#include "javascript/io.h"

static JSClassID port_class; // set once, while loading

static Port *port_of(JSValueConst handle) {
    return JS_GetOpaque(handle, port_class);
}

static NATIVE(host_open_port) {
    JSValue handle = JS_NewObjectClass(js, (int)port_class);
    JS_SetOpaque(handle,
                 port_new(runtime_of(js), callback_new(js, argv[0], JS_UNDEFINED, 0, NULL)));
    return handle;
}

typedef enum { CONNECT, POST, SET_STARTED, SET_REF, CLOSE } PortMethod;

static JSValue steer(JSContext *js, JSValueConst self, G_GNUC_UNUSED int argc, JSValueConst *argv,
                     int method) {
    Port *port = port_of(self);
    switch ((PortMethod)method) {
    case CONNECT:
        ports_connect(port, port_of(argv[0]));
        break;
    case POST:
        port_post(port, callback_new(js, argv[0], JS_UNDEFINED, 0, NULL));
        break;
    case SET_STARTED:
        port_set_started(port, JS_ToBool(js, argv[0]));
        break;
    case SET_REF:
        port_set_ref(port, JS_ToBool(js, argv[0]));
        break;
    case CLOSE:
        port_close(port);
        break;
    }
    return JS_UNDEFINED;
}

void ports_install(JSContext *js) {
    static const JSCFunctionListEntry METHODS[] = {
        JS_CFUNC_MAGIC_DEF("connect", 1, steer, CONNECT),
        JS_CFUNC_MAGIC_DEF("post", 1, steer, POST),
        JS_CFUNC_MAGIC_DEF("setStarted", 1, steer, SET_STARTED),
        JS_CFUNC_MAGIC_DEF("setRef", 1, steer, SET_REF),
        JS_CFUNC_MAGIC_DEF("close", 0, steer, CLOSE),
    };
    static const JSCFunctionListEntry HOST[] = {JS_CFUNC_DEF("openPort", 1, host_open_port)};
    define_all(js, class_new(js, &port_class, &(JSClassDef){.class_name = "Port"}), METHODS);
    define_all(js, engine_of(js)->host, HOST);
}
