/* The run's heap. The search saves a run and goes back to it by copying this heap and the stack,
 * so whatever a run changes must live here: the runtime, the JavaScript engine's memory, a C
 * exercise's malloc blocks. In particular, no GLib or libc allocation, open file or mutable
 * static may be held across a call into the runtime or the program.
 *
 * There is one heap to a process. Running out of it refuses the exercise, so nothing here returns
 * NULL, and nothing needs freeing when a run ends. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { HEAP_LIMIT_MIB = 512 };

/* Zeroed, so that what a block held before never makes two states differ. */
void *heap_alloc(size_t size);
#define heap_alloc0 heap_alloc
void *heap_realloc(void *block, size_t size);
void heap_free(void *block);
#define heap_new(Type) ((Type *)heap_alloc(sizeof(Type)))

size_t heap_block_size(const void *block);
bool heap_owns(const void *pointer);

/* For a block of a C exercise, which may compare its address or hide it. A fingerprint then holds
 * the block and its address, even if nothing seems to point to it. */
void heap_pin(void *block);

/* From now on, no memory that has been used is handed out again. Returns how much that is. */
size_t heap_freeze(void);

/* Copies, with a NUL added. */
char *heap_copy(const void *bytes, size_t size);
char *heap_printf(const char *format, ...) G_GNUC_PRINTF(1, 2);
char *heap_vprintf(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);

/* Makes memory outside the heap, such as an exercise's globals, part of what is saved. Only while
 * the program is being loaded. */
void heap_include(void *start, size_t size);

typedef struct {
    char *start;
    size_t size;
} Region;

enum { MAX_REGIONS = 16 };

/* All the memory that makes up a run. The first region is the heap proper, as far as it is used. */
size_t heap_regions(Region regions[MAX_REGIONS]);
