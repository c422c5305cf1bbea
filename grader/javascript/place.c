#include "javascript/place.h"

#include "javascript/library.h"

#include <stdlib.h>
#include <string.h>

/* A frame is "    at name (file:line:column)", or "    at file:line:column". Cuts it up. */
static bool read_frame(char *frame, Place *place) {
    char *column = strrchr(frame, ':');
    if (!column || !g_str_has_prefix(frame, "    at ")) {
        return false;
    }
    char *open = g_str_has_suffix(column, ")") ? strstr(frame, " (") : NULL;
    const char *file = open ? open + strlen(" (") : frame + strlen("    at ");
    *column = '\0';
    char *line = strrchr(file, ':');
    if (!line) {
        return false;
    }
    *line = '\0';
    g_strlcpy(place->file, file, sizeof place->file);
    place->line = (int)strtol(line + 1, NULL, 10);
    place->column = (int)strtol(column + 1, NULL, 10);
    return true;
}

static bool is_library(const Place *place) {
    return g_str_has_prefix(place->file, LIBRARY_PREFIX);
}

static bool find_frame(JSContext *js, JSValueConst backtrace, bool skip_libraries, Place *place) {
    char *frames = JS_IsString(backtrace) ? text_of(js, JS_DupValue(js, backtrace)) : NULL;
    bool found = false;
    for (char *rest = frames; rest && !found;) {
        found = read_frame(strsep(&rest, "\n"), place) && !(skip_libraries && is_library(place));
    }
    heap_free(frames);
    return found;
}

static const char *shown_file(JSContext *js) {
    return engine_of(js)->student_file ? engine_of(js)->student_file : engine_of(js)->source;
}

Place place_in_backtrace(JSContext *js, JSValueConst backtrace) {
    Place place;
    if (!find_frame(js, backtrace, true, &place)) {
        place.line = place.column = 0;
        g_strlcpy(place.file, shown_file(js), sizeof place.file);
    }
    return place;
}

bool backtrace_is_in_library(JSContext *js, JSValueConst backtrace) {
    Place place;
    return find_frame(js, backtrace, false, &place) && is_library(&place);
}

/* Only a throw from a native function's frame makes the engine write a backtrace. */
static NATIVE(throw_probe) {
    return JS_ThrowInternalError(js, "a probe");
}

static Place place_of_probe(JSContext *js) {
    JSValue probe = JS_GetException(js);
    JSValue backtrace = JS_GetPropertyStr(js, probe, "stack");
    Place place = place_in_backtrace(js, backtrace);
    JS_FreeValue(js, backtrace);
    JS_FreeValue(js, probe);
    return place;
}

/* A closure or a guard has no frame of its own, so this makes one. */
static Place place_of_refusal(JSContext *js) {
    JS_Call(js, JS_NewCFunction(js, throw_probe, "", 0), JS_UNDEFINED, 0, NULL);
    return place_of_probe(js);
}

static JSValue take_backtrace(JSContext *js) {
    engine_of(js)->is_probing = true;
    JSValue thrower = JS_NewCFunction(js, throw_probe, "", 0);
    JS_Call(js, thrower, JS_UNDEFINED, 0, NULL);
    JSValue probe = JS_GetException(js);
    JSValue backtrace = JS_GetPropertyStr(js, probe, "stack");
    JS_FreeValue(js, probe);
    JS_FreeValue(js, thrower);
    engine_of(js)->is_probing = false;
    return backtrace;
}

bool is_called_by_library(JSContext *js) {
    JSValue backtrace = take_backtrace(js);
    bool is_in_library = backtrace_is_in_library(js, backtrace);
    JS_FreeValue(js, backtrace);
    return is_in_library;
}

bool is_called_from(JSContext *js, const char *file) {
    JSValue backtrace = take_backtrace(js);
    Place place = place_in_backtrace(js, backtrace);
    JS_FreeValue(js, backtrace);
    return place.line > 0 && g_str_equal(place.file, file);
}

/* A student's line stands for whatever of the scenario's it calls. */
static int line_of_student(JSContext *js) {
    char *frames = text_of(js, take_backtrace(js));
    Place place = {0};
    bool found = false;
    for (char *rest = frames; rest && !found;) {
        found = read_frame(strsep(&rest, "\n"), &place) && g_str_equal(place.file, shown_file(js));
    }
    heap_free(frames);
    return found ? place.line : 0;
}

int line_of_call(JSContext *js) {
    if (engine_of(js)->student_file) {
        return line_of_student(js);
    }
    engine_of(js)->is_probing = true;
    throw_probe(js, JS_UNDEFINED, 0, NULL);
    Place place = place_of_probe(js);
    engine_of(js)->is_probing = false;
    return g_str_equal(place.file, engine_of(js)->source) ? place.line : 0;
}

char *place_say(Place place, const char *text) {
    return place.line ? heap_printf("%s:%d: %s", place.file, place.line, text)
                      : heap_printf("%s: %s", place.file, text);
}

void refuse_here(JSContext *js, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *reason = heap_vprintf(format, arguments);
    va_end(arguments);
    refuse("%s", place_say(place_of_refusal(js), reason));
}

static const char *cure_for(const char *feature) {
    static const struct {
        const char *pattern, *cure;
    } CURES[] = {
        {"fetch", "Use http.get or http.request"},
        {"process.kill", "To run the listeners of a signal, use process.emit"},
        {"*.compose", "Use pipeline"},
        {"the module '*async_hooks'", "Pass the context as an argument"},
        {"the module '*stream/web'", "Use the streams of node:stream"},
        {"the module 'express'", "Use http.createServer"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CURES); i++) {
        if (g_pattern_match_simple(CURES[i].pattern, feature)) {
            return CURES[i].cure;
        }
    }
    return "Write the exercise without it";
}

void refuse_unsupported_at(Place place, const char *feature) {
    refuse("%s is not supported. %s; docs/javascript.md lists what loopgrade supports",
           place_say(place, feature), cure_for(feature));
}

void refuse_unsupported(JSContext *js, const char *feature) {
    refuse_unsupported_at(place_of_refusal(js), feature);
}
