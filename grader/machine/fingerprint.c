/* The base's blocks are never reused, so their addresses mean the same in every run. The words
 * that have changed in them are the roots. From there the newer blocks are numbered in the order in
 * which they are reached, and a word that points into one counts as its number and an offset. */
#include "machine/fingerprint.h"

#include "machine/block.h"
#include "machine/hash.h"
#include "machine/heap.h"
#include "machine/snapshot.h"

#include <string.h>

enum { WORD = sizeof(uint64_t), LINE = 64 };

/* A block's place in the heap. Its grains reach up to the next block, so a pointer just past its
 * end is still its own. */
typedef uint32_t Offset;

typedef struct {
    Offset owner; // the block that these BLOCK_ALIGNMENT bytes belong to
    // In the first grain of a newer block:
    uint32_t number;      // 0 until it is reached
    uint32_t description; // its index, plus 1
} Grain;

typedef struct {
    Offset block;
    guint first, count; // in `described_words`
} Description;

typedef struct {
    size_t from, to;
} Range;

static struct {
    char *heap;
    size_t base_size, size;
    char *base;              // a copy, made when it is first needed
    uint8_t *always_skipped; // the part of `skipped` that lasts

    size_t capacity; // the size of heap that the next three have room for
    Grain *grains;
    uint8_t *skipped; // for each word, a bit for each of its bytes
    Offset *reached;  // in the order of their numbers
    uint32_t reached_count;

    // For the next fingerprint alone.
    GArray *skipped_once; // of Range, in the base
    GArray *descriptions, *described_words;
    Fingerprint result;
} walk;

static void make_room(size_t size) {
    if (size <= walk.capacity) {
        return;
    }
    size_t capacity = (size_t)1 << g_bit_storage(size);
    walk.grains = g_renew(Grain, walk.grains, capacity / BLOCK_ALIGNMENT + 1);
    walk.reached = g_renew(Offset, walk.reached, capacity / BLOCK_ALIGNMENT);
    walk.skipped = g_realloc(walk.skipped, capacity / WORD);
    memset(walk.skipped + walk.capacity / WORD, 0, (capacity - walk.capacity) / WORD);
    walk.capacity = capacity;
}

void fingerprint_begin(void) {
    Region regions[MAX_REGIONS];
    heap_regions(regions);
    walk.heap = regions[0].start;
    walk.base_size = heap_freeze();
    walk.always_skipped = g_malloc0(walk.base_size / WORD);
    walk.skipped_once = g_array_new(FALSE, FALSE, sizeof(Range));
    walk.descriptions = g_array_new(FALSE, FALSE, sizeof(Description));
    walk.described_words = g_array_new(FALSE, FALSE, WORD);
    snapshot_push_marked();
}

void fingerprint_end(void) {
    snapshot_pop();
    g_clear_pointer(&walk.base, g_free);
    g_clear_pointer(&walk.always_skipped, g_free);
    g_clear_pointer(&walk.skipped_once, g_array_unref);
    g_clear_pointer(&walk.descriptions, g_array_unref);
    g_clear_pointer(&walk.described_words, g_array_unref);
    if (walk.skipped) {
        memset(walk.skipped, 0, MIN(walk.base_size, walk.capacity) / WORD);
    }
}

/* Skipping */

static Range range_of(const void *start, size_t size) {
    g_assert(heap_owns(start));
    size_t from = (size_t)((const char *)start - walk.heap);
    return (Range){from, from + size};
}

static void mark_in_word(uint8_t *marks, Range range) {
    if (range.from < range.to) {
        unsigned bits = ((1U << (range.to - range.from)) - 1) << range.from % WORD;
        marks[range.from / WORD] |= (uint8_t)bits;
    }
}

static void mark(uint8_t *marks, Range range) {
    size_t whole_from = MIN((range.from + WORD - 1) / WORD * WORD, range.to);
    size_t whole_to = MAX(range.to / WORD * WORD, whole_from);
    mark_in_word(marks, (Range){range.from, whole_from});
    memset(marks + whole_from / WORD, UINT8_MAX, (whole_to - whole_from) / WORD);
    mark_in_word(marks, (Range){whole_to, range.to});
}

void fingerprint_skip(const void *start, size_t size) {
    Range range = range_of(start, size);
    make_room(range.to);
    mark(walk.skipped, range);
    if (range.from < walk.base_size) {
        g_array_append_val(walk.skipped_once, range);
    }
}

void fingerprint_skip_always(const void *start, size_t size) {
    Range range = range_of(start, size);
    make_room(range.to);
    mark(walk.skipped, range);
    if (range.from < walk.base_size) {
        mark(walk.always_skipped, range);
    }
}

static void forget_skipped(void) {
    for (guint i = 0; i < walk.skipped_once->len; i++) {
        Range range = g_array_index(walk.skipped_once, Range, i);
        size_t first = range.from / WORD;
        memcpy(walk.skipped + first, walk.always_skipped + first,
               (range.to + WORD - 1) / WORD - first);
    }
    g_array_set_size(walk.skipped_once, 0);
    memset(walk.skipped + walk.base_size / WORD, 0, (walk.size - walk.base_size) / WORD);
}

void fingerprint_describe(const void *block, const uint64_t *words, size_t count) {
    Description description = {(Offset)range_of(block, 0).from, walk.described_words->len,
                               (guint)count};
    g_array_append_val(walk.descriptions, description);
    g_array_append_vals(walk.described_words, words, description.count);
}

static uint64_t load(const char *address) {
    uint64_t word = 0;
    memcpy(&word, address, WORD);
    return word;
}

/* Spreads each bit over a byte. */
static uint64_t byte_mask(uint64_t bits) {
    bits = (bits | bits << 28) & UINT64_C(0x0000000f0000000f);
    bits = (bits | bits << 14) & UINT64_C(0x0003000300030003);
    bits = (bits | bits << 7) & UINT64_C(0x0101010101010101);
    return GUINT64_FROM_LE(bits * UINT8_MAX);
}

static inline uint64_t word_at(const char *memory, size_t offset) {
    uint8_t skipped = walk.skipped[offset / WORD];
    uint64_t word = load(memory + offset) & (skipped ? ~byte_mask(skipped) : UINT64_MAX);
    return word >> 32 == LABEL_MARK >> 32 ? LABEL_MARK : word;
}

/* Hashing. The hash is a sum, in which each word is mixed with its place. */

typedef enum { IN_BASE = 1, IN_NEWER, IN_INCLUDED, OF_BASE, OF_NEWER, POINTER, PINNED } Space;

static uint64_t place_in(Space space, uint64_t index, size_t offset) {
    return (uint64_t)space << 60 | index << 32 | offset;
}

static const BlockHeader *header_at(Offset block) {
    return block_header(walk.heap + block);
}

static uint32_t reach(Offset block) {
    uint32_t *number = &walk.grains[block / BLOCK_ALIGNMENT].number;
    if (*number == 0) {
        walk.reached[walk.reached_count++] = block;
        *number = walk.reached_count;
    }
    return *number;
}

static void add_word(uint64_t place, uint64_t word) {
    uint64_t offset = word - (uintptr_t)walk.heap;
    if (offset >= walk.base_size + sizeof(BlockHeader) && offset <= walk.size) {
        Offset block = walk.grains[offset / BLOCK_ALIGNMENT].owner;
        place = ~place;
        word = header_at(block)->is_free ? 0 : place_in(POINTER, reach(block), offset - block);
    }
    walk.result.hash += hash_add(hash_add(0, place), word);
}

/* Pointers that are shorter than a word cannot be followed. */
static bool is_pinned(const BlockHeader *header) {
    return !header->is_free && (header->is_pinned || sizeof(void *) < WORD);
}

/* Notes the owner of each grain in a range of whole blocks. Returns how many are in use. */
static size_t find_blocks(Range range) {
    size_t in_use = 0;
    for (Offset block = (Offset)range.from; block < range.to; block += header_at(block)->span) {
        Grain *grains = &walk.grains[block / BLOCK_ALIGNMENT];
        for (size_t i = header_at(block)->span / BLOCK_ALIGNMENT; i-- > 0;) {
            grains[i] = (Grain){.owner = block};
        }
        in_use += !header_at(block)->is_free;
        if (block > walk.base_size && is_pinned(header_at(block))) {
            walk.result.hash += hash_add(place_in(PINNED, reach(block), 0), block);
        }
    }
    return in_use;
}

/* Whether a block has been freed does not count: what points to it does. */
static bool is_in_use(size_t offset) {
    Offset block = walk.grains[offset / BLOCK_ALIGNMENT].owner;
    return !header_at(block)->is_free && offset + WORD < block + header_at(block)->span;
}

static void add_changed_words(size_t from, size_t to) {
    for (size_t offset = from; offset < to; offset += WORD) {
        if (load(walk.heap + offset) != load(walk.base + offset) &&
            word_at(walk.heap, offset) != word_at(walk.base, offset) && is_in_use(offset)) {
            add_word(place_in(IN_BASE, 0, offset), word_at(walk.heap, offset));
        }
    }
    walk.result.bytes_read += to - from;
}

/* Few words change, and a call of memcmp for so few bytes costs more than reading them. */
static bool line_has_changed(size_t offset) {
    const char *now = walk.heap + offset;
    const char *before = walk.base + offset;
    uint64_t difference = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < LINE; i += WORD) {
        difference |= load(now + i) ^ load(before + i);
    }
    return difference != 0;
}

static void add_base(void) {
    const bool *changed = snapshot_changed_since_mark();
    for (size_t stretch = 0; stretch < walk.base_size; stretch += SNAPSHOT_STRETCH) {
        size_t from = MAX(stretch, FIRST_BLOCK);
        size_t to = MIN(stretch + SNAPSHOT_STRETCH, walk.base_size);
        if (!changed[stretch / SNAPSHOT_STRETCH] ||
            memcmp(walk.heap + from, walk.base + from, to - from) == 0) {
            continue;
        }
        for (; from + LINE < to; from += LINE) {
            if (line_has_changed(from)) {
                add_changed_words(from, from + LINE);
            }
        }
        add_changed_words(from, to);
    }
}

static void add_included(Region region, size_t index) {
    size_t misalignment = (uintptr_t)region.start % WORD;
    for (size_t offset = 0, size = 0; offset < region.size; offset += size) {
        size = MIN(WORD - (misalignment + offset) % WORD, region.size - offset);
        uint64_t word = 0;
        memcpy(&word, region.start + offset, size);
        if (word != 0) {
            add_word(place_in(IN_INCLUDED, index, offset), word);
        }
    }
    walk.result.bytes_read += region.size;
}

static void add_description(const Description *description, Space space, uint64_t index) {
    const uint64_t *words = &g_array_index(walk.described_words, uint64_t, description->first);
    for (size_t i = 0; i < description->count; i++) {
        add_word(place_in(space, index, i), words[i]);
    }
}

/* That of a newer block waits until the block is reached. */
static void add_descriptions(void) {
    for (guint i = 0; i < walk.descriptions->len; i++) {
        const Description *description = &g_array_index(walk.descriptions, Description, i);
        if (description->block < walk.base_size) {
            add_description(description, OF_BASE, description->block / BLOCK_ALIGNMENT);
        } else {
            walk.grains[description->block / BLOCK_ALIGNMENT].description = i + 1;
        }
    }
}

static void add_newer(uint32_t number) {
    Offset block = walk.reached[number - 1];
    size_t size = header_at(block)->span - sizeof(BlockHeader);
    for (size_t offset = 0; offset < size; offset += WORD) {
        uint64_t word = word_at(walk.heap, block + offset);
        if (word != 0) {
            add_word(place_in(IN_NEWER, number, offset), word);
        }
    }
    uint32_t described = walk.grains[block / BLOCK_ALIGNMENT].description;
    if (described > 0) {
        add_description(&g_array_index(walk.descriptions, Description, described - 1), OF_NEWER,
                        number);
    }
}

Fingerprint fingerprint_take(void) {
    Region regions[MAX_REGIONS];
    size_t region_count = heap_regions(regions);
    walk.size = regions[0].size;
    walk.reached_count = 0;
    walk.result = (Fingerprint){.bytes_read = walk.size - walk.base_size};
    make_room(walk.size);
    if (!walk.base) {
        walk.base = snapshot_copy_marked();
        find_blocks((Range){FIRST_BLOCK, walk.base_size});
    }
    size_t newer = find_blocks((Range){walk.base_size + sizeof(BlockHeader), walk.size});

    add_base();
    add_descriptions();
    for (size_t i = 1; i < region_count; i++) {
        add_included(regions[i], i);
    }
    for (uint32_t number = 1; number <= walk.reached_count; number++) {
        add_newer(number);
    }
    walk.result.unreached = newer - walk.reached_count;

    forget_skipped();
    g_array_set_size(walk.descriptions, 0);
    g_array_set_size(walk.described_words, 0);
    return walk.result;
}
