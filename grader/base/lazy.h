/* Shared libraries that are loaded on first use, so that commands which need none of them start
 * sooner. A library stays loaded. If it is missing, the installation is broken and no result could
 * be trusted, so the program says so and ends with status 2. */
#pragma once

void *lazy_load(const char *soname);
void *lazy_symbol(const char *soname, const char *name);

/* The library's `function`, with the type that its header declares. */
#define LAZY(soname, function)                                    \
    __extension__({                                               \
        static __typeof__(function) *found;                       \
        found ? found : (found = lazy_symbol(soname, #function)); \
    })
