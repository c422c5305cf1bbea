/* QuickJS on the run's heap, and what the parts of the front end share.
 *
 * As in QuickJS, a JSValueConst is borrowed, a JSValue parameter is consumed, and the caller owns
 * a returned value. Allocation cannot fail here: the heap refuses the exercise first. */
#pragma once

#include "loop/runtime.h"

#include <quickjs.h>

typedef struct EngineState EngineState;

typedef struct {
    Runtime *runtime;
    EngineState *state;       // see state.h
    const char *source;       // the main file's name
    const char *student_file; // in a code exercise; else NULL
    const char *folder;       // the working folder, as an absolute path
    bool is_probing;          // for a trace or a wrong rule: that is no work of the program's
    bool is_in_script;        // the main one
    int64_t serials;          // how many engine_new_serial() has made

    Rewriting rewriting; // of every file that is compiled, under a wrong rule

    JSValue main;            // a compiled ES module, or the function around a CommonJS one
    JSValue evaluation;      // the promise of the main module
    JSValue host, libraries; // see library.h
    JSValue modules;         // the program's own CommonJS files, by path
    JSValue texts;           // the program's files as the engine got them, by path
    struct Loader *loader;   // of its ES modules
    JSValue timers;          // those that were turned into a number, by that number

    JSAtom birthplace, own_message; // hidden properties of errors; see errors.c
    int throw_line;                 // of the latest throw statement or call that rejected

    JSClassID proxy_class;
    uint32_t call_bytes; // of the C stack, for one simple call

    JSValue then; // the engine's own Promise.prototype.then
    struct Job *first_job, *last_job;
    struct Rejected *rejected; // the newest first
} Engine;

/* A context whose memory, Engine included, is all in the run's heap. */
JSContext *engine_new(Runtime *runtime, const char *source);
/* At the start of each run. */
void engine_start(JSContext *js);
/* The stack has overflowed. Whether we can tell if Node's would have; if so, a program for which
 * that is in doubt is refused later. */
bool engine_accepts_overflow(JSContext *js);

static inline Engine *engine_of(JSContext *js) {
    return JS_GetContextOpaque(js);
}

static inline Runtime *runtime_of(JSContext *js) {
    return engine_of(js)->runtime;
}

/* A stand-in for a number that Node picks and no student can predict: a timer's id, or a file
 * descriptor. It is long enough to be recognised if the program prints it. */
int64_t engine_new_serial(JSContext *js);
#define SERIAL_PREFIX "7304918"

/* The declaration of a C function that scripts can call. QuickJS pads `argv` with undefined, up to
 * the length that the function is registered with. */
#define NATIVE(name)                                                                     \
    JSValue name(JSContext *js, G_GNUC_UNUSED JSValueConst self, G_GNUC_UNUSED int argc, \
                 G_GNUC_UNUSED JSValueConst *argv)
/* The same for one that holds values, in `held`. */
#define CLOSURE(name)                                                                    \
    JSValue name(JSContext *js, G_GNUC_UNUSED JSValueConst self, G_GNUC_UNUSED int argc, \
                 G_GNUC_UNUSED JSValueConst *argv, G_GNUC_UNUSED int magic, JSValue *held)

#define define_all(js, object, table) \
    JS_SetPropertyFunctionList(js, object, table, G_N_ELEMENTS(table))

/* Defines a property as built-in ones are: writable, configurable and not enumerable. */
void define_builtin(JSContext *js, JSValueConst object, const char *name, JSValue value);
/* Puts `stand_in`, which holds the original, in the place of a built-in function of the object at
 * `path`. Its name and length stay. */
void wrap_builtin(JSContext *js, const char *path, const char *name, JSCFunctionData *stand_in);

static inline bool is_proxy(JSContext *js, JSValueConst value) {
    return JS_GetClassID(value) == engine_of(js)->proxy_class;
}

/* The value at a dotted path from the global object, or undefined. "" is the global object. */
JSValue global_at(JSContext *js, const char *path);
/* The value as a string in the run's heap, which the caller frees. It must not throw. */
char *text_of(JSContext *js, JSValue value);
/* Registers a class, and returns its new prototype, which the context owns. */
JSValueConst class_new(JSContext *js, JSClassID *id, const JSClassDef *definition);
