#include "javascript/warm_up.h"

#include "javascript/library.h"
#include "javascript/sources.h"

#include <string.h>

/* Only a library that asks nothing about the run as it loads, such as its version of Node. */
static const char *const LIBRARIES[] = {"console", "process"};

void warm_up(JSContext *js) {
    char *source = source_read(js, engine_of(js)->source);
    for (size_t i = 0; i < G_N_ELEMENTS(LIBRARIES); i++) {
        if (strstr(source, LIBRARIES[i])) {
            JS_FreeValue(js, library_load(js, LIBRARIES[i]));
        }
    }
    heap_free(source);
}
