/* How blocks lie in the run's heap, for the allocator and for the fingerprint. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { BLOCK_ALIGNMENT = 16, FIRST_BLOCK = 1088 }; // the allocator's own data comes before it

/* Comes just before each block. The next block begins `span` bytes after this one. */
typedef struct {
    uint32_t span;
    uint16_t is_free, is_pinned;
} BlockHeader;

static inline BlockHeader *block_header(const void *block) {
    return (BlockHeader *)block - 1;
}
