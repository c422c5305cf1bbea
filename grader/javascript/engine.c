#include "javascript/engine.h"

#include "loop/chance.h"
#include "loop/laps.h"
#include "loop/run.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* The interpreter polls at each call and branch, and a regular expression as it backtracks. */
enum { POLLS_PER_INTERRUPT = 10000 };

/* Node's stack holds some number of simple calls between these. */
enum { FEWEST_NESTED_CALLS = 7000, MOST_NESTED_CALLS = 30000 };

/* Many students' programs run at once. */
enum { STUDENT_MIB = 64 };

static const int64_t FIRST_SERIAL = 730491800000000;

/* What a built-in function allocates is the best measure of how long it takes. */
static void count_allocation(const Engine *engine, size_t old_size, size_t size) {
    if (size > old_size && !engine->is_probing) {
        runtime_count(engine->runtime, EFFORT_ALLOCATION, 1);
        runtime_count(engine->runtime, EFFORT_BYTE, (int64_t)(size - old_size));
    }
}

/* QuickJS times its collections by the size that these keep count of. */

static void *resize(JSMallocState *state, void *block, size_t size) {
    size_t old_size = block ? heap_block_size(block) : 0;
    count_allocation(state->opaque, old_size, size);
    state->malloc_size -= old_size;
    if (size == 0) {
        heap_free(block);
        return NULL;
    }
    if (((Engine *)state->opaque)->student_file && state->malloc_size + size > STUDENT_MIB << 20) {
        refuse("it needs more than %d MiB of memory", STUDENT_MIB);
    }
    block = block ? heap_realloc(block, size) : heap_alloc(size);
    state->malloc_size += heap_block_size(block);
    return block;
}

static void *allocate(JSMallocState *state, size_t size) {
    return resize(state, NULL, MAX(size, 1));
}

static void release(JSMallocState *state, void *block) {
    resize(state, block, 0);
}

static size_t usable_size(const void *block) {
    return block ? heap_block_size(block) : 0;
}

static int on_interrupt(G_GNUC_UNUSED JSRuntime *machine, void *engine) {
    runtime_count(((Engine *)engine)->runtime, EFFORT_STEP, POLLS_PER_INTERRUPT);
    if (((Engine *)engine)->student_file) {
        laps_count(((Engine *)engine)->runtime);
    }
    return 0;
}

static NATIVE(stack_address) {
    return JS_NewInt64(js, (int64_t)(uintptr_t)__builtin_frame_address(0));
}

/* The engine limits bytes, and those of a call differ severalfold between its builds. */
static uint32_t bytes_of_call(JSContext *js) {
    static const char MEASURE[] = "at => at() - (() => +at())()";
    JSValue measure = JS_Eval(js, MEASURE, strlen(MEASURE), "", JS_EVAL_TYPE_GLOBAL);
    JSValue probe = JS_NewCFunction(js, stack_address, "", 0);
    uint32_t call_bytes = 0;
    JS_ToUint32(js, &call_bytes, JS_Call(js, measure, JS_UNDEFINED, 1, &probe));
    JS_FreeValue(js, probe);
    JS_FreeValue(js, measure);
    return call_bytes;
}

static size_t stack_allowance(const Engine *engine, size_t calls) {
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    return MIN(engine->call_bytes * calls, stack.rlim_cur / 4 * 3);
}

void engine_start(JSContext *js) {
    JS_UpdateStackTop(JS_GetRuntime(js));
    if (engine_of(js)->student_file || // who must not fail where Node would not
        (chance_use().quirk && runtime_quirk(runtime_of(js)) == 1)) {
        JS_SetMaxStackSize(JS_GetRuntime(js), stack_allowance(engine_of(js), MOST_NESTED_CALLS));
    }
}

bool engine_accepts_overflow(JSContext *js) {
    enum { SURELY_TOO_MANY_CALLS = 13000 }; // for code that V8 has not yet optimised
    const Engine *engine = engine_of(js);
    runtime_quirk(engine->runtime); // so that a run with a deeper stack is compared
    return stack_allowance(engine, MOST_NESTED_CALLS) / engine->call_bytes >= SURELY_TOO_MANY_CALLS;
}

JSContext *engine_new(Runtime *runtime, const char *source) {
    static const JSMallocFunctions ON_THE_HEAP = {allocate, release, resize, usable_size};
    Engine *engine = heap_new(Engine);
    engine->runtime = runtime;
    JSRuntime *machine = JS_NewRuntime2(&ON_THE_HEAP, engine);
    JSContext *js = JS_NewContext(machine);
    *engine = (Engine){
        .runtime = runtime,
        .source = heap_printf("%s", source),
        .folder = heap_printf("%s", run_folder()),
        .main = JS_NULL,
        .evaluation = JS_UNDEFINED,
        .host = JS_NewObject(js),
        .libraries = JS_NewObjectProto(js, JS_NULL),
        .modules = JS_NewObjectProto(js, JS_NULL),
        .texts = JS_NewObjectProto(js, JS_NULL),
        .timers = JS_NewObjectProto(js, JS_NULL),
    };
    JS_SetContextOpaque(js, engine);
    JS_SetInterruptHandler(machine, on_interrupt, engine);
    engine->call_bytes = bytes_of_call(js);
    JS_SetMaxStackSize(machine, stack_allowance(engine, FEWEST_NESTED_CALLS));
    return js;
}

int64_t engine_new_serial(JSContext *js) {
    return FIRST_SERIAL + ++engine_of(js)->serials;
}

void define_builtin(JSContext *js, JSValueConst object, const char *name, JSValue value) {
    JS_DefinePropertyValueStr(js, object, name, value, JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
}

void wrap_builtin(JSContext *js, const char *path, const char *name, JSCFunctionData *stand_in) {
    JSValue holder = global_at(js, path);
    JSValue original = JS_GetPropertyStr(js, holder, name);
    int length = JS_VALUE_GET_INT(JS_GetPropertyStr(js, original, "length"));
    JSValue function = JS_NewCFunctionData(js, stand_in, length, 0, 1, &original);
    JS_DefinePropertyValueStr(js, function, "name", JS_NewAtomString(js, name),
                              JS_PROP_CONFIGURABLE);
    define_builtin(js, holder, name, function);
    JS_FreeValue(js, original);
    JS_FreeValue(js, holder);
}

JSValue global_at(JSContext *js, const char *path) {
    JSValue value = JS_GetGlobalObject(js);
    while (*path && JS_IsObject(value)) {
        size_t length = strcspn(path, ".");
        JSAtom name = JS_NewAtomLen(js, path, length);
        JSValue holder = value;
        value = JS_GetProperty(js, holder, name);
        JS_FreeValue(js, holder);
        JS_FreeAtom(js, name);
        path += length + (path[length] == '.');
    }
    return value;
}

char *text_of(JSContext *js, JSValue value) {
    const char *borrowed = JS_ToCString(js, value);
    char *text = heap_printf("%s", borrowed ? borrowed : "");
    JS_FreeCString(js, borrowed);
    JS_FreeValue(js, value);
    return text;
}

JSValueConst class_new(JSContext *js, JSClassID *id, const JSClassDef *definition) {
    JS_NewClass(JS_GetRuntime(js), JS_NewClassID(id), definition);
    JSValue prototype = JS_NewObject(js);
    JS_SetClassProto(js, *id, prototype);
    return prototype;
}
