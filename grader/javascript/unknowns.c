#include "javascript/unknowns.h"

#include "javascript/folder.h"
#include "javascript/place.h"
#include "key/blanks.h"
#include "loop/chance.h"
#include "loop/varying.h"
#include "machine/hash.h"

#include <math.h>
#include <string.h>
#include <time.h>

static NATIVE(random_number) {
    return JS_NewFloat64(js, runtime_random(runtime_of(js)));
}

static NATIVE(host_either) {
    return JS_DupValue(js, argv[runtime_either(runtime_of(js), 0, 1)]);
}

static NATIVE(host_quirk) {
    return JS_NewInt32(js, runtime_quirk(runtime_of(js)));
}

static NATIVE(host_as_one_value) {
    if (chance_use().random) {
        const char *text = JS_ToCString(js, argv[0]);
        varying_note_value(text);
        JS_FreeCString(js, text);
    }
    return JS_DupValue(js, argv[0]);
}

static NATIVE(host_calendar_shift) {
    return JS_NewInt64(js, runtime_calendar_shift_ms(runtime_of(js)));
}

/* The zone is the process's and outlasts a run, so each use sets it. */
static NATIVE(host_use_local_zone) {
    const char *zone = runtime_time_zone(runtime_of(js));
    if (g_strcmp0(g_getenv("TZ"), zone) != 0) {
        g_setenv("TZ", zone, true);
        tzset();
    }
    return JS_UNDEFINED;
}

/* Math */

static bool is_safe_integer(double value) {
    return value == trunc(value) && fabs(value) < 0x1p53;
}

JSValue inexact_result(JSContext *js, JSValue result) {
    enum { LAST_BITS = 0xffff }; // all zero in an exact result, such as 1024 or 3.375
    if (JS_VALUE_GET_NORM_TAG(result) != JS_TAG_FLOAT64) {
        return result;
    }
    double value = JS_VALUE_GET_FLOAT64(result);
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bool is_exact = is_safe_integer(value) || isnan(value) || !(bits & LAST_BITS);
    int quirk = is_exact ? 0 : runtime_quirk(runtime_of(js));
    if (quirk == 0) {
        return result;
    }
    bool goes_up = ((uint64_t)quirk + (quirk > 2 ? hash_add(1, bits) >> 32 : 0)) % 2;
    return JS_NewFloat64(js, nextafter(value, goes_up ? INFINITY : -INFINITY));
}

static CLOSURE(call_inexact) {
    return inexact_result(js, JS_Call(js, held[0], self, argc, argv));
}

/* The engines round the last digits differently in a base such as 36. */
static CLOSURE(number_text) {
    int radix = JS_VALUE_GET_TAG(argv[0]) == JS_TAG_INT ? JS_VALUE_GET_INT(argv[0]) : 10;
    bool may_differ = radix != 10 && radix > 0 && (radix & (radix - 1)) != 0 &&
                      JS_VALUE_GET_NORM_TAG(self) == JS_TAG_FLOAT64;
    double value = may_differ ? JS_VALUE_GET_FLOAT64(self) : 0;
    if (isfinite(value) && !is_safe_integer(value) && runtime_quirk(runtime_of(js)) != 0) {
        self = JS_NewFloat64(js, nextafter(value, 0));
    }
    return JS_Call(js, held[0], self, argc, argv);
}

static void install_math(JSContext *js) {
    static const char *const INEXACT[] = {"acos",  "acosh", "asin",  "asinh", "atan", "atan2",
                                          "atanh", "cbrt",  "cos",   "cosh",  "exp",  "expm1",
                                          "hypot", "log",   "log10", "log1p", "log2", "pow",
                                          "sin",   "sinh",  "tan",   "tanh"};
    for (size_t i = 0; i < G_N_ELEMENTS(INEXACT); i++) {
        wrap_builtin(js, "Math", INEXACT[i], call_inexact);
    }
    wrap_builtin(js, "Number.prototype", "toString", number_text);
    JSValue math = global_at(js, "Math");
    define_builtin(js, math, "random", JS_NewCFunction(js, random_number, "random", 0));
    JS_FreeValue(js, math);
}

/* Output */

static void blank_folder(GString *text, const char *folder) {
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autofree char *name = g_path_get_basename(folder);
    g_autofree char *url = g_filename_to_uri(folder, NULL, NULL);
    const char *const forms[] = {folder, url + strlen("file://"), parent, name};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_string_replace(text, forms[i], LINE_BLANK, 0);
    }
}

static void blank_serials(GString *text) {
    for (const char *found = NULL; (found = strstr(text->str, SERIAL_PREFIX));) {
        gssize at = found - text->str;
        g_string_erase(text, at, (gssize)strspn(found, "0123456789"));
        g_string_insert(text, at, LINE_BLANK);
    }
}

char *text_for_order(JSContext *js, const char *text) {
    const Engine *engine = engine_of(js);
    bool shows_serial = engine->serials > 0 && strstr(text, SERIAL_PREFIX);
    bool shows_folder = strchr(text, '/') || strstr(text, strrchr(engine->folder, '/') + 1);
    if (!shows_serial && !shows_folder && !strstr(text, "at ")) {
        return NULL;
    }
    GString *shown = g_string_new("");
    char *frameless = text_without_frames(text);
    g_string_append(shown, frameless);
    g_free(frameless);
    if (strstr(shown->str, "node:frames")) {
        g_string_free(shown, true);
        refuse_here(js, "the program prints a piece of a stack trace, which differs from one "
                        "machine to the next. Print the whole error or stack, or its message");
    }
    if (shows_folder) {
        char *folder = folder_of_run(js);
        blank_folder(shown, folder);
        heap_free(folder);
    }
    if (shows_serial) {
        blank_serials(shown);
    }
    char *copy = heap_copy(shown->str, shown->len);
    g_string_free(shown, true);
    return copy;
}

void unknowns_install(JSContext *js) {
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("random", 0, random_number),
        JS_CFUNC_DEF("either", 2, host_either),
        JS_CFUNC_DEF("asOneValue", 1, host_as_one_value),
        JS_CFUNC_DEF("quirk", 0, host_quirk),
        JS_CFUNC_DEF("calendarShift", 0, host_calendar_shift),
        JS_CFUNC_DEF("useLocalZone", 0, host_use_local_zone),
    };
    define_all(js, engine_of(js)->host, HOST);
    install_math(js);
}
