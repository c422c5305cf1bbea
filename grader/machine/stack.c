/* The stack grows downwards on every machine that Debian or Ubuntu releases for. */
#include "machine/stack.h"

#include <alloca.h>
#include <string.h>

/* AddressSanitizer must keep local variables on the real stack, and let it be copied. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "detect_stack_use_after_return=0";
}
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t size);

static size_t expose(const SavedStack *saved) {
    size_t size = (size_t)(saved->base - saved->top);
    if (__asan_unpoison_memory_region) {
        __asan_unpoison_memory_region(saved->top, size);
    }
    return size;
}

/* It has a frame of its own, so that all of its caller's is saved. */
static __attribute__((noinline)) void copy_out(SavedStack *saved, void *(*allocate)(size_t size)) {
    saved->top = __builtin_frame_address(0);
    size_t size = expose(saved);
    saved->bytes = memcpy(allocate(size), saved->top, size);
}

bool stack_save(SavedStack *saved, char *base, void *(*allocate)(size_t size)) {
    saved->base = base;
    if (sigsetjmp(saved->landing, false) != 0) {
        return false;
    }
    copy_out(saved, allocate);
    return true;
}

static __attribute__((noinline)) G_GNUC_NORETURN void copy_in(SavedStack *saved,
                                                              volatile char *padding) {
    *padding = 0;
    memcpy(saved->top, saved->bytes, expose(saved));
    siglongjmp(saved->landing, 1);
}

/* First it moves below the part of the stack that it will overwrite. */
__attribute__((noinline, no_sanitize_address)) void stack_resume(SavedStack *saved) {
    enum { CLEARANCE = 512 };
    copy_in(saved, alloca((size_t)(saved->base - saved->top) + CLEARANCE));
}
