#include "javascript/guard.h"

#include "javascript/place.h"

static JSClassID guard_class; // set once, while loading

typedef struct {
    const char *owner;
    const char *prefix; // of the names that it refuses
} Guard;

/* Names that the language and common idioms probe for, and that Node's objects lack too. */
static const char *const PROBES[] = {"then", "__esModule", "browser", NULL};

/* Many of Node's objects have one, which shows in "[object process]". */
static bool is_tag(JSContext *js, JSValueConst key) {
    if (!JS_IsSymbol(key)) {
        return false;
    }
    JSValue tag = global_at(js, "Symbol.toStringTag");
    bool is_same = JS_StrictEq(js, key, tag);
    JS_FreeValue(js, tag);
    return is_same;
}

static int look_up(JSContext *js, G_GNUC_UNUSED JSPropertyDescriptor *found, JSValueConst link,
                   JSAtom name) {
    JSValue behind = JS_GetPrototype(js, link);
    JSValue key = JS_AtomToValue(js, name);
    if (is_tag(js, key) && !JS_HasProperty(js, behind, name) && !is_called_by_library(js)) {
        const Guard *self = JS_GetOpaque(link, guard_class);
        refuse_unsupported(js, heap_printf("turning %s into text", self->owner));
    }
    if (!JS_IsSymbol(key) && !JS_HasProperty(js, behind, name)) {
        char *member = text_of(js, JS_DupValue(js, key));
        const Guard *self = JS_GetOpaque(link, guard_class);
        bool shows_keys = g_str_equal(member, "toJSON"); // JSON.stringify is about to list them
        if ((shows_keys || g_str_has_prefix(member, self->prefix)) &&
            !g_strv_contains(PROBES, member)) {
            refuse_unsupported(js, heap_printf("%s.%s", self->owner, member));
        }
        heap_free(member);
    }
    JS_FreeValue(js, key);
    JS_FreeValue(js, behind);
    return false;
}

/* A program may add properties of its own, but for the kinds to which Node gives a meaning. */
static int assign(JSContext *js, JSValueConst link, JSAtom name, JSValueConst value,
                  JSValueConst receiver, int flags) {
    char *member = text_of(js, JS_AtomToString(js, name));
    if (member[0] == '_' || g_str_has_prefix(member, "on")) {
        look_up(js, NULL, link, name);
    }
    heap_free(member);
    JSValue behind = JS_GetPrototype(js, link);
    int done = JS_SetPropertyInternal(js, behind, name, JS_DupValue(js, value), receiver, flags);
    JS_FreeValue(js, behind);
    return done;
}

/* A for-in loop asks each link for its keys. */
static int list_keys(JSContext *js, JSPropertyEnum **keys, uint32_t *count, JSValueConst link) {
    if (!is_called_by_library(js)) {
        const Guard *self = JS_GetOpaque(link, guard_class);
        refuse_unsupported(js, heap_printf("listing the keys of %s", self->owner));
    }
    *keys = NULL;
    *count = 0;
    return 0;
}

static void insert(JSContext *js, JSValueConst object, const char *name, const char *prefix) {
    Guard *self = heap_new(Guard);
    *self = (Guard){heap_printf("%s", name), prefix};
    JSValue behind = JS_GetPrototype(js, object);
    if (JS_IsNull(behind)) {
        behind = global_at(js, "Object.prototype");
    }
    JSValue link = JS_NewObjectProtoClass(js, behind, guard_class);
    JS_SetOpaque(link, self);
    JS_SetPrototype(js, object, link);
    JS_FreeValue(js, link);
    JS_FreeValue(js, behind);
}

void guard(JSContext *js, JSValueConst object, const char *name) {
    insert(js, object, name, "");
}

void guard_internals(JSContext *js, JSValueConst object, const char *name) {
    insert(js, object, name, "_");
}

bool is_guard(JSValueConst link) {
    return JS_GetClassID(link) == guard_class;
}

static CLOSURE(replace) {
    JSAtom name = JS_ValueToAtom(js, held[0]);
    JS_DefinePropertyValue(js, self, name, JS_DupValue(js, argv[0]),
                           JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
    JS_FreeAtom(js, name);
    return JS_UNDEFINED;
}

void define_computed(JSContext *js, JSValueConst object, const char *property, JSCFunctionData *get,
                     JSValue held) {
    JSAtom name = JS_NewAtom(js, property);
    JSValue key = JS_AtomToValue(js, name);
    JS_DefinePropertyGetSet(js, object, name, JS_NewCFunctionData(js, get, 0, 0, 1, &held),
                            JS_NewCFunctionData(js, replace, 1, 0, 1, &key),
                            JS_PROP_CONFIGURABLE | JS_PROP_HAS_ENUMERABLE);
    JS_FreeValue(js, key);
    JS_FreeAtom(js, name);
    JS_FreeValue(js, held);
}

static CLOSURE(refuse_with_reason) {
    refuse_here(js, "%s", text_of(js, held[0]));
}

static CLOSURE(refuse_feature) {
    refuse_unsupported(js, text_of(js, held[0]));
}

void forbid(JSContext *js, JSValueConst object, const char *property, const char *reason) {
    define_computed(js, object, property, refuse_with_reason, JS_NewAtomString(js, reason));
}

void forbid_feature(JSContext *js, JSValueConst object, const char *property, const char *name) {
    define_computed(js, object, property, refuse_feature, JS_NewAtomString(js, name));
}

static NATIVE(host_guard) {
    char *name = text_of(js, JS_DupValue(js, argv[1]));
    guard(js, argv[0], name);
    heap_free(name);
    return JS_DupValue(js, argv[0]);
}

static NATIVE(host_guarded_as) {
    const Guard *found = JS_GetOpaque(argv[0], guard_class);
    return found ? JS_NewString(js, found->owner) : JS_UNDEFINED;
}

static NATIVE(host_unsupported) {
    return refuse_feature(js, self, argc, argv, 0, argv);
}

static NATIVE(host_refuse) {
    return refuse_with_reason(js, self, argc, argv, 0, argv);
}

void guards_install(JSContext *js) {
    static JSClassExoticMethods methods = {
        .get_own_property = look_up, .get_own_property_names = list_keys, .set_property = assign};
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("guard", 2, host_guard),
        JS_CFUNC_DEF("guardedAs", 1, host_guarded_as),
        JS_CFUNC_DEF("unsupported", 1, host_unsupported),
        JS_CFUNC_DEF("refuse", 1, host_refuse),
    };
    class_new(js, &guard_class, &(JSClassDef){"Guard", .exotic = &methods});
    define_all(js, engine_of(js)->host, HOST);
}
