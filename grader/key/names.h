/* Reading an enum's value from JSON by its name. */
#pragma once

#include <glib.h>

/* The index of `name`, which may be NULL, among `count` names; `count` if it is not there. */
static inline unsigned name_index(const char *const *names, unsigned count, const char *name) {
    unsigned index = 0;
    while (index < count && g_strcmp0(names[index], name) != 0) {
        index++;
    }
    return index;
}
