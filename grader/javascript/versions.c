#include "javascript/versions.h"

#include <string.h>

enum { NEVER = INT_MAX };

/* What QuickJS has, and the first version of Node that has it too. */
static const struct {
    int since;
    const char *holder, *names;
} ARRIVALS[] = {
    {22, "Object", "groupBy"},
    {22, "Map", "groupBy"},
    {22, "Promise", "withResolvers"},
    {22, "Array", "fromAsync"},
    {22, "ArrayBuffer.prototype", "detached transfer transferToFixedLength"},
    {22, "Set.prototype",
     "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union"},
    {26, "Iterator", "concat"},
    {22, "Iterator.prototype",
     "drop every filter find flatMap forEach map reduce some take toArray"},
    {22, "", "Iterator"},
    {24, "", "Float16Array"},
    {24, "Promise", "try"},
    {24, "Error", "isError"},
    {24, "Math", "f16round"},
    {24, "RegExp", "escape"},
    {26, "Map.prototype", "getOrInsert getOrInsertComputed"},
    {26, "WeakMap.prototype", "getOrInsert getOrInsertComputed"},
    {NEVER, "", "InternalError"},
    {NEVER, "Math", "sumPrecise"},
    {NEVER, "Set", "groupBy"},
    {NEVER, "Function.prototype", "columnNumber fileName lineNumber"},
};

const NodeVersion *version_of(JSContext *js) {
    return runtime_node_version(runtime_of(js));
}

static void remove_all(JSContext *js, const char *path, const char *names) {
    JSValue holder = global_at(js, path);
    while (*names) {
        size_t length = strcspn(names, " ");
        JSAtom name = JS_NewAtomLen(js, names, length);
        JS_DeleteProperty(js, holder, name, 0);
        JS_FreeAtom(js, name);
        names += length + (names[length] == ' ');
    }
    JS_FreeValue(js, holder);
}

void version_apply(JSContext *js) {
    const NodeVersion *version = version_of(js);
    for (size_t i = 0; i < G_N_ELEMENTS(ARRIVALS); i++) {
        if (version->number < ARRIVALS[i].since) {
            remove_all(js, ARRIVALS[i].holder, ARRIVALS[i].names);
        }
    }
    JSValueConst host = engine_of(js)->host;
    define_builtin(js, host, "nodeMajor", JS_NewInt32(js, version->number));
    define_builtin(js, host, "wholeFileInATrip", JS_NewBool(js, version->whole_file_in_a_trip));
    define_builtin(js, host, "sortSeeksRunFrom", JS_NewInt32(js, version->sort_seeks_run_from));
    define_builtin(js, host, "marksFollowersFirst", JS_NewBool(js, version->marks_followers_first));
    define_builtin(js, host, "putsDoneFirst", JS_NewBool(js, version->puts_done_first));
    define_builtin(js, host, "closesOnRejection", JS_NewBool(js, version->closes_on_rejection));
    define_builtin(js, host, "checksPathsAtOnce", JS_NewBool(js, version->checks_paths_at_once));
    define_builtin(js, host, "bracketsSymbolKeys", JS_NewBool(js, version->brackets_symbol_keys));
}
