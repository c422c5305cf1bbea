/* One free list for each size class, in an arena that only grows. */
#include "machine/heap.h"

#include "machine/hash.h"
#include "machine/refusal.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { ALIGNMENT = 16, SMALL_LIMIT = 512, SMALL_CLASSES = SMALL_LIMIT / ALIGNMENT, CLASSES = 128 };
#define LIMIT ((size_t)HEAP_LIMIT_MIB << 20)

/* Comes just before each block. */
typedef struct {
    uint32_t span; // of the block with its header
    uint32_t is_free;
} Header;

/* At the start of the arena, so that it is saved with the blocks. */
typedef struct {
    size_t used;
    void *free_blocks[CLASSES];
} Arena;

enum { FIRST_HEADER = (sizeof(Arena) / ALIGNMENT + 2) * ALIGNMENT - sizeof(Header) };

static Arena *arena;
static Region included[MAX_REGIONS - 1];
static size_t included_count;

static G_GNUC_NORETURN void refuse_memory(void) {
    refuse("it needs more than %d MiB of memory. Make it allocate less", HEAP_LIMIT_MIB);
}

static void open_arena(void) {
    void *memory = mmap(NULL, LIMIT, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) {
        g_error("cannot reserve %d MiB of address space", HEAP_LIMIT_MIB);
    }
    arena = memory;
    arena->used = FIRST_HEADER;
}

/* Large blocks come in four sizes to each power of two. */
static size_t step_for(size_t span) {
    return span <= SMALL_LIMIT ? ALIGNMENT : (size_t)1 << (g_bit_storage(span - 1) - 3);
}

static size_t span_for(size_t size) {
    if (size > LIMIT) {
        refuse_memory();
    }
    size_t span = MAX(size, sizeof(void *)) + sizeof(Header);
    size_t step = step_for(span);
    return (span + step - 1) & ~(step - 1);
}

static void **free_list(size_t span) {
    if (span <= SMALL_LIMIT) {
        return &arena->free_blocks[span / ALIGNMENT];
    }
    size_t doublings = g_bit_storage(span - 1) - g_bit_storage(SMALL_LIMIT);
    return &arena->free_blocks[SMALL_CLASSES + 4 * doublings + span / step_for(span) - 4];
}

static void *extend_arena(size_t bytes) {
    if (bytes > LIMIT - arena->used) {
        refuse_memory();
    }
    arena->used += bytes;
    return (char *)arena + arena->used - bytes;
}

static Header *header_of(const void *block) {
    return (Header *)block - 1;
}

void *heap_alloc(size_t size) {
    if (!arena) {
        open_arena();
    }
    size_t span = span_for(size);
    void **list = free_list(span);
    void *block = *list;
    if (block) {
        *list = *(void **)block;
        header_of(block)->is_free = false;
        return block;
    }
    Header *header = extend_arena(span);
    *header = (Header){.span = (uint32_t)span};
    return header + 1;
}

void *heap_alloc0(size_t size) {
    return memset(heap_alloc(size), 0, size);
}

void heap_free(void *block) {
    if (block) {
        void **list = free_list(header_of(block)->span);
        *(void **)block = *list;
        *list = block;
        header_of(block)->is_free = true;
    }
}

size_t heap_block_size(const void *block) {
    return header_of(block)->span - sizeof(Header);
}

void *heap_realloc(void *block, size_t size) {
    if (!block) {
        return heap_alloc(size);
    }
    size_t held = heap_block_size(block);
    if (size <= held) {
        return block;
    }
    if ((char *)block + held == (char *)arena + arena->used) {
        size_t span = span_for(size);
        extend_arena(span - header_of(block)->span);
        header_of(block)->span = (uint32_t)span;
        return block;
    }
    void *moved = memcpy(heap_alloc(size), block, held);
    heap_free(block);
    return moved;
}

bool heap_owns(const void *pointer) {
    return (uintptr_t)pointer - (uintptr_t)arena < arena->used;
}

char *heap_copy(const void *bytes, size_t size) {
    char *copy = heap_alloc(size + 1);
    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    copy[size] = '\0';
    return copy;
}

char *heap_vprintf(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = (size_t)MAX(length, 0) + 1;
    char *text = heap_alloc0(size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *heap_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = heap_vprintf(format, arguments);
    va_end(arguments);
    return text;
}

void heap_include(void *start, size_t size) {
    if (size > LIMIT) {
        refuse_memory();
    }
    g_assert(included_count < G_N_ELEMENTS(included));
    included[included_count++] = (Region){start, size};
}

size_t heap_regions(Region regions[MAX_REGIONS]) {
    regions[0] = (Region){(char *)arena, arena->used};
    memcpy(regions + 1, included, included_count * sizeof(Region));
    return included_count + 1;
}

static uint64_t hash_region(uint64_t hash, Region region) {
    return hash_span(hash_add(hash, (uintptr_t)region.start), region.start, (Span){0, region.size});
}

bool heap_hash(size_t most_bytes, uint64_t *hash) {
    size_t bytes = arena->used;
    for (size_t i = 0; i < included_count; i++) {
        bytes += included[i].size;
    }
    if (bytes > most_bytes) {
        return false;
    }
    for (size_t i = 0; i < included_count; i++) {
        *hash = hash_region(*hash, included[i]);
    }
    for (size_t offset = FIRST_HEADER; offset < arena->used;) {
        Header *header = (Header *)((char *)arena + offset);
        if (!header->is_free) {
            *hash = hash_region(*hash, (Region){(char *)(header + 1), heap_block_size(header + 1)});
        }
        offset += header->span;
    }
    return true;
}
