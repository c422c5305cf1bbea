/* One free list for each size class, in an arena that only grows. */
#include "machine/heap.h"

#include "machine/block.h"
#include "machine/refusal.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { SMALL_LIMIT = 512, SMALL_CLASSES = SMALL_LIMIT / BLOCK_ALIGNMENT, CLASSES = 128 };
#define LIMIT ((size_t)HEAP_LIMIT_MIB << 20)

/* Where the arena goes, if the system allows. An engine hashes addresses, so with the same ones a
 * search merges the same runs each time. No half of such an address is a likely number. */
#define PREFERRED_ADDRESS ((uintptr_t)UINT64_C(0x200090000000))

/* At the start of the arena, so that it is saved with the blocks. */
typedef struct {
    size_t used;
    size_t frozen; // see heap_freeze()
    void *free_blocks[CLASSES];
} Arena;

G_STATIC_ASSERT(sizeof(Arena) + sizeof(BlockHeader) <= FIRST_BLOCK);

static Arena *arena;
static Region included[MAX_REGIONS - 1];
static size_t included_count;

static G_GNUC_NORETURN void refuse_memory(void) {
    refuse("it needs more than %d MiB of memory. Make it allocate less", HEAP_LIMIT_MIB);
}

static void open_arena(void) {
    void *memory = mmap((void *)PREFERRED_ADDRESS, LIMIT, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) {
        g_error("cannot reserve %d MiB of address space", HEAP_LIMIT_MIB);
    }
    arena = memory;
    arena->used = FIRST_BLOCK - sizeof(BlockHeader);
}

/* Large blocks come in four sizes to each power of two. */
static size_t step_for(size_t span) {
    return span <= SMALL_LIMIT ? BLOCK_ALIGNMENT : (size_t)1 << (g_bit_storage(span - 1) - 3);
}

static size_t span_for(size_t size) {
    if (size > LIMIT) {
        refuse_memory();
    }
    size_t span = MAX(size, sizeof(void *)) + sizeof(BlockHeader);
    size_t step = step_for(span);
    return (span + step - 1) & ~(step - 1);
}

static void **free_list(size_t span) {
    if (span <= SMALL_LIMIT) {
        return &arena->free_blocks[span / BLOCK_ALIGNMENT];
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

static bool is_frozen(const void *block) {
    return (size_t)((const char *)block - (char *)arena) < arena->frozen;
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
        *block_header(block) = (BlockHeader){.span = (uint32_t)span};
        return memset(block, 0, span - sizeof(BlockHeader));
    }
    BlockHeader *header = extend_arena(span);
    *header = (BlockHeader){.span = (uint32_t)span};
    return header + 1;
}

void heap_free(void *block) {
    if (!block) {
        return;
    }
    block_header(block)->is_free = true;
    if (!is_frozen(block)) {
        void **list = free_list(block_header(block)->span);
        *(void **)block = *list;
        *list = block;
    }
}

void heap_pin(void *block) {
    block_header(block)->is_pinned = true;
}

size_t heap_freeze(void) {
    memset(arena->free_blocks, 0, sizeof arena->free_blocks);
    return arena->frozen = arena->used;
}

size_t heap_block_size(const void *block) {
    return block_header(block)->span - sizeof(BlockHeader);
}

void *heap_realloc(void *block, size_t size) {
    if (!block) {
        return heap_alloc(size);
    }
    size_t held = heap_block_size(block);
    if (size <= held) {
        return block;
    }
    if ((char *)block + held == (char *)arena + arena->used && !is_frozen(block)) {
        size_t span = span_for(size);
        extend_arena(span - block_header(block)->span);
        block_header(block)->span = (uint32_t)span;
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
    char *text = heap_alloc(size);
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
