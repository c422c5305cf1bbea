/* Copies of the C stack, by which a run goes back to a choice, or takes up another thread. */
#pragma once

#include <glib.h>
#include <setjmp.h>
#include <stdbool.h>

typedef struct {
    sigjmp_buf landing;
    char *top, *base;
    char *bytes; // the holder frees them
} SavedStack;

/* Copies the stack, from here up to `base`, into a block from `allocate`. Returns true; and then
 * false each time that the copy is resumed. `saved` must not be on that part of the stack. */
bool stack_save(SavedStack *saved, char *base, void *(*allocate)(size_t size));

G_GNUC_NORETURN void stack_resume(SavedStack *saved);
