#include "base/lazy.h"

#include "base/terminal.h"

#include <dlfcn.h>
#include <stdlib.h>

static void *or_give_up(void *found, const char *soname) {
    if (!found) {
        terminal_message("error", "%s. Install the package that has %s.", dlerror(), soname);
        exit(2);
    }
    return found;
}

void *lazy_load(const char *soname) {
    return or_give_up(dlopen(soname, RTLD_LAZY), soname);
}

void *lazy_symbol(const char *soname, const char *name) {
    return or_give_up(dlsym(lazy_load(soname), name), soname);
}
