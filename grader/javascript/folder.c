#include "javascript/folder.h"

#include "loop/chance.h"

#include <string.h>

static bool is_elsewhere(JSContext *js) {
    return chance_use().quirk && runtime_quirk(runtime_of(js)) != 0;
}

char *folder_of_run(JSContext *js) {
    return heap_printf(is_elsewhere(js) ? "/on/Another/machine%s-2" : "%s", engine_of(js)->folder);
}

char *folder_shown(JSContext *js) {
    runtime_quirk(runtime_of(js));
    return folder_of_run(js);
}

bool folder_is_seen_by(const char *source) {
    static const char HARMLESS[] = "new Worker(";
    const size_t length = strlen(HARMLESS);
    for (const char *use = source; (use = strstr(use, "__filename")); use++) {
        if ((size_t)(use - source) < length || strncmp(use - length, HARMLESS, length) != 0) {
            return true;
        }
    }
    return strstr(source, "__dirname") != NULL;
}

static char *exchange_folders(JSContext *js, char *text, bool to_real) {
    if (!text || !is_elsewhere(js)) {
        return text;
    }
    const char *real = engine_of(js)->folder;
    char *shown = folder_of_run(js);
    GString *changed = g_string_new(text);
    g_string_replace(changed, to_real ? shown : real, to_real ? real : shown, 0);
    heap_free(shown);
    heap_free(text);
    text = heap_copy(changed->str, changed->len);
    g_string_free(changed, true);
    return text;
}

char *with_real_folder(JSContext *js, char *text) {
    return exchange_folders(js, text, true);
}

char *with_shown_folder(JSContext *js, char *text) {
    return exchange_folders(js, text, false);
}
