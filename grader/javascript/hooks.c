#include "javascript/hooks.h"

#include "javascript/errors.h"
#include "javascript/library.h"
#include "javascript/reflection.h"
#include "javascript/rewrite.h"
#include "javascript/unknowns.h"
#include "loop/chance.h"

#include <math.h>

static const double EXACT = 9e15; // below this, sums of integers are not rounded

static void label_await(JSContext *js, JSValueConst line) {
    if (runtime_is_tracing(runtime_of(js)) && JS_VALUE_GET_INT(line) > 0) {
        const char *shown = engine_of(js)->student_file;
        bool is_shown = !shown || is_called_from(js, shown);
        runtime_label_job(runtime_of(js), "await", is_shown ? JS_VALUE_GET_INT(line) : 0);
    }
}

/* caught(error, the line of an await that may have thrown it) */
static NATIVE(caught) {
    label_await(js, argv[1]);
    error_screen(js, argv[0]);
    return JS_UNDEFINED;
}

/* assigned(error, the variable's name, a function that reads it) */
static NATIVE(assigned) {
    JSValue value = JS_Call(js, argv[2], JS_UNDEFINED, 0, NULL);
    if (JS_IsException(value)) { // V8 would complain that it is not initialised
        value = JS_GetException(js);
    } else {
        char *name = text_of(js, JS_DupValue(js, argv[1]));
        error_screen_assignment(js, argv[0], name);
        heap_free(name);
    }
    JS_FreeValue(js, value);
    return JS_UNDEFINED;
}

/* throwing(line) */
static NATIVE(throwing) {
    engine_of(js)->throw_line = JS_VALUE_GET_INT(argv[0]);
    return JS_UNDEFINED;
}

/* resumed(line, value) -> value */
static NATIVE(resumed) {
    label_await(js, argv[0]);
    return JS_DupValue(js, argv[1]);
}

/* skip(counter, bound, step, inclusive) -> the counter's last value in a loop that only counts.
 * The loop goes on from there by itself, and runs in full if this is no simple count. */
static NATIVE(skip) {
    double counter = NAN;
    double bound = NAN;
    if (JS_IsNumber(argv[0]) && JS_IsNumber(argv[1])) {
        JS_ToFloat64(js, &counter, argv[0]);
        JS_ToFloat64(js, &bound, argv[1]);
    }
    double step = JS_VALUE_GET_INT(argv[2]);
    double distance = (step > 0 ? 1 : -1) * (bound - counter);
    bool is_simple = fabs(counter) < EXACT && fabs(bound) < EXACT && fabs(distance) < EXACT &&
                     counter == trunc(counter);
    double turns = JS_ToBool(js, argv[3]) ? floor(distance) : ceil(distance) - 1;
    if (!is_simple || turns <= 0) {
        return JS_DupValue(js, argv[0]);
    }
    runtime_count(runtime_of(js), EFFORT_BARE_TURN, (int64_t)turns);
    return JS_NewFloat64(js, counter + step * turns);
}

/* tally(total, from, to, sums) -> the total after the turns that skip() left out, each of which
 * adds 1, or with `sums` the counter. */
static NATIVE(tally) {
    double total = 0;
    double from = 0;
    double to = 0;
    if (JS_SameValue(js, argv[1], argv[2])) {
        return JS_DupValue(js, argv[0]);
    }
    JS_ToFloat64(js, &total, argv[0]);
    JS_ToFloat64(js, &from, argv[1]);
    JS_ToFloat64(js, &to, argv[2]);
    bool sums = JS_ToBool(js, argv[3]);
    double step = to > from ? 1 : -1;
    double turns = fabs(to - from);
    double most = fabs(total) + turns * (sums ? (fabs(from) + fabs(to) + 1) / 2 : 1);
    if (total == trunc(total) && from * to >= 0 && most < EXACT) {
        return JS_NewFloat64(js, total + turns * (sums ? (from + step + to) / 2 : 1));
    }
    for (int64_t turn = 1; turn <= (int64_t)turns; turn++) { // each sum is rounded
        total += sums ? from + step * (double)turn : 1;
    }
    return JS_NewFloat64(js, total);
}

/* spin(counts) -> the turns left out of a loop that only waits for a date */
static NATIVE(spin) {
    return JS_NewInt32(js, runtime_spin(runtime_of(js), JS_ToBool(js, argv[0])));
}

/* taken(value, the start of V8's message) -> value, which is about to be destructured */
static NATIVE(taken) {
    if (!JS_IsUndefined(argv[0]) && !JS_IsNull(argv[0])) {
        return JS_DupValue(js, argv[0]);
    }
    char *start = text_of(js, JS_DupValue(js, argv[1]));
    char *message =
        heap_printf("%s as it is %s.", start, JS_IsNull(argv[0]) ? "null" : "undefined");
    JSValue thrown = throw_type_error(js, JS_NewString(js, message));
    heap_free(message);
    heap_free(start);
    return thrown;
}

/* iterable(value, V8's message) -> value */
static NATIVE(iterable) {
    JSValue symbol = global_at(js, "Symbol.iterator");
    JSAtom method = JS_ValueToAtom(js, symbol);
    bool may_be = JS_IsObject(argv[0])
                      ? is_proxy(js, argv[0]) || JS_HasProperty(js, argv[0], method) != 0
                      : !JS_IsUndefined(argv[0]) && !JS_IsNull(argv[0]) && !JS_IsNumber(argv[0]);
    JS_FreeAtom(js, method);
    JS_FreeValue(js, symbol);
    return may_be ? JS_DupValue(js, argv[0]) : throw_type_error(js, JS_DupValue(js, argv[1]));
}

/* listed(value) -> value, whose keys are about to be walked or copied */
static NATIVE(listed) {
    reflection_screen_keys(js, argv[0]);
    if (!JS_IsString(argv[0])) {
        return JS_DupValue(js, argv[0]);
    }
    JSValue box = global_at(js, "Object"); // the engine spreads no letters from a bare string
    JSValue boxed = JS_Call(js, box, JS_UNDEFINED, 1, argv);
    JS_FreeValue(js, box);
    return boxed;
}

/* A call that the engines make a different number of times is made once more in a run with a quirk.
 * A program that shows the calls is then refused. */
static bool repeats_calls(JSContext *js) {
    return runtime_quirk(runtime_of(js)) != 0;
}

/* The traps that for...in reaches. Whether none threw. */
static bool spring_traps(JSContext *js, JSValueConst proxy) {
    JSPropertyEnum *keys = NULL;
    uint32_t count = 0;
    if (JS_GetOwnPropertyNames(js, &keys, &count, proxy, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY)) {
        return false;
    }
    JS_FreePropertyEnum(js, keys, count);
    JSValue behind = JS_GetPrototype(js, proxy);
    JS_FreeValue(js, behind);
    return !JS_IsException(behind);
}

/* walked(value) -> value, which for...in is about to walk */
static NATIVE(walked) {
    JSValue link = JS_DupValue(js, argv[0]);
    while (JS_IsObject(link) && !is_proxy(js, link)) {
        JSValue behind = JS_GetPrototype(js, link);
        JS_FreeValue(js, link);
        link = behind;
    }
    bool threw = JS_IsObject(link) && repeats_calls(js) && !spring_traps(js, link);
    JS_FreeValue(js, link);
    return threw ? JS_EXCEPTION : listed(js, self, argc, argv);
}

/* updated(key) -> key, under which a member is about to be read and written. V8 turns an object
 * into a text for each of the two. */
static NATIVE(updated) {
    if (JS_IsObject(argv[0]) && repeats_calls(js)) {
        JSAtom name = JS_ValueToAtom(js, argv[0]);
        if (name == JS_ATOM_NULL) {
            return JS_EXCEPTION;
        }
        JS_FreeAtom(js, name);
    }
    return JS_DupValue(js, argv[0]);
}

/* `held` is a method and its object. */
static CLOSURE(call_bound) {
    return JS_Call(js, held[0], held[1], 0, NULL);
}

/* spread(value) -> the same items. The engine looks for the iterator twice, and V8 once. */
static NATIVE(spread) {
    if (!JS_IsObject(argv[0])) {
        return JS_DupValue(js, argv[0]);
    }
    JSValue symbol = global_at(js, "Symbol.iterator");
    JSAtom name = JS_ValueToAtom(js, symbol);
    JSValue method = JS_GetProperty(js, argv[0], name);
    JSValue items = JS_IsException(method) ? JS_EXCEPTION : JS_NewObject(js);
    if (JS_IsFunction(js, method)) {
        JSValue bound = JS_NewCFunctionData(js, call_bound, 0, 0, 2, (JSValue[]){method, argv[0]});
        JS_DefinePropertyValue(js, items, name, bound, 0);
    }
    JS_FreeValue(js, method);
    JS_FreeAtom(js, name);
    JS_FreeValue(js, symbol);
    return items;
}

/* inexact(a power) -> the same */
static NATIVE(inexact) {
    return inexact_result(js, JS_DupValue(js, argv[0]));
}

/* importer(a file's path, escaped as in a URL) -> that file's import() */
static NATIVE(importer) {
    return library_call(js, "imports", "importOf", 1, argv);
}

/* iteration() -> the library of that name */
static NATIVE(iteration) {
    return library_load(js, "iteration");
}

void hooks_install(JSContext *js) {
    static const JSCFunctionListEntry FUNCTIONS[] = {
        JS_CFUNC_DEF("caught", 2, caught),   JS_CFUNC_DEF("throwing", 1, throwing),
        JS_CFUNC_DEF("resumed", 2, resumed), JS_CFUNC_DEF("skip", 4, skip),
        JS_CFUNC_DEF("tally", 4, tally),     JS_CFUNC_DEF("iteration", 0, iteration),
        JS_CFUNC_DEF("taken", 2, taken),     JS_CFUNC_DEF("iterable", 2, iterable),
        JS_CFUNC_DEF("inexact", 1, inexact), JS_CFUNC_DEF("assigned", 3, assigned),
        JS_CFUNC_DEF("spin", 1, spin),       JS_CFUNC_DEF("importer", 1, importer),
        JS_CFUNC_DEF("listed", 1, listed),   JS_CFUNC_DEF("walked", 1, walked),
        JS_CFUNC_DEF("updated", 1, updated), JS_CFUNC_DEF("spread", 1, spread),
    };
    JSValue hooks = JS_NewObject(js);
    define_all(js, hooks, FUNCTIONS);
    JSValue global = JS_GetGlobalObject(js);
    JS_DefinePropertyValueStr(js, global, HOOKS, hooks, 0);
    JS_FreeValue(js, global);
}
