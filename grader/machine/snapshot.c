#include "machine/snapshot.h"

#include "machine/dirty.h"
#include "machine/refusal.h"

#include <string.h>

enum { HEAP = 0, PIECE = 128 };

/* A piece of the copy as it was before a push. */
typedef struct {
    size_t region, offset, size;
    char bytes[PIECE];
} Change;

typedef struct {
    guint first_change;
    size_t heap_size;
} Level;

static Region live[MAX_REGIONS], copies[MAX_REGIONS];
static GArray *changes, *levels;

enum { STRETCHES = ((size_t)HEAP_LIMIT_MIB << 20) / SNAPSHOT_STRETCH };

static struct {
    Level level;
    bool touched[STRETCHES]; // some later snapshot has differed there
    bool suspect[STRETCHES];
} mark;

static Level *top_level(void) {
    return &g_array_index(levels, Level, levels->len - 1);
}

static bool differs(size_t region, size_t offset, size_t size) {
    return memcmp(copies[region].start + offset, live[region].start + offset, size) != 0;
}

static void save_piece(size_t region, size_t offset, size_t size) {
    Change change = {region, offset, size, {0}};
    memcpy(change.bytes, copies[region].start + offset, size);
    g_array_append_val(changes, change);
    memcpy(copies[region].start + offset, live[region].start + offset, size);
}

static void save_changes(size_t region, size_t from, size_t to) {
    for (size_t stretch = from; stretch < to; stretch += SNAPSHOT_STRETCH) {
        size_t end = MIN(stretch + SNAPSHOT_STRETCH, to);
        if (!differs(region, stretch, end - stretch)) {
            continue;
        }
        mark.touched[stretch / SNAPSHOT_STRETCH] |= region == HEAP;
        for (size_t offset = stretch; offset < end; offset += PIECE) {
            size_t size = MIN((size_t)PIECE, end - offset);
            if (differs(region, offset, size)) {
                save_piece(region, offset, size);
            }
        }
    }
}

static void save_heap_changes(size_t from, size_t to) {
    save_changes(HEAP, from, to);
}

/* The first `kept` bytes of the copy belong to the snapshot below. */
static void save_region(size_t region, size_t kept) {
    size_t size = live[region].size;
    if (copies[region].size < size) {
        copies[region] = (Region){g_realloc(copies[region].start, size), size};
    }
    if (region == HEAP) {
        dirty_for_each(kept, save_heap_changes);
    } else {
        save_changes(region, 0, kept);
    }
    memcpy(copies[region].start + kept, live[region].start + kept, size - kept);
}

void snapshot_push(void) {
    if (!levels) {
        levels = g_array_new(FALSE, FALSE, sizeof(Level));
        changes = g_array_new(FALSE, FALSE, sizeof(Change));
    }
    if (changes->len > ((size_t)HEAP_LIMIT_MIB << 20) / PIECE) {
        refuse("searching it needs more than %d MiB of memory. Make it allocate less, or let "
               "fewer things race",
               HEAP_LIMIT_MIB);
    }
    size_t count = heap_regions(live);
    Level level = {changes->len, live[HEAP].size};
    for (size_t i = 0; i < count; i++) {
        save_region(i, levels->len == 0 ? 0 : i == HEAP ? top_level()->heap_size : live[i].size);
    }
    g_array_append_val(levels, level);
    dirty_note_clean(live[HEAP]);
}

static void restore_heap_range(size_t from, size_t to) {
    memcpy(live[HEAP].start + from, copies[HEAP].start + from, to - from);
}

void snapshot_restore(void) {
    size_t count = heap_regions(live);
    size_t size = top_level()->heap_size;
    memset(live[HEAP].start + size, 0, live[HEAP].size - size); // no run sees another's leavings
    live[HEAP].size = size;
    dirty_for_each(size, restore_heap_range);
    for (size_t i = HEAP + 1; i < count; i++) {
        memcpy(live[i].start, copies[i].start, live[i].size);
    }
    dirty_note_clean(live[HEAP]);
}

void snapshot_pop(void) {
    guint first = top_level()->first_change;
    for (guint i = first; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        memcpy(copies[change->region].start + change->offset, change->bytes, change->size);
        if (change->region == HEAP) {
            dirty_add(change->offset, change->size);
        }
    }
    g_array_set_size(changes, first);
    g_array_set_size(levels, levels->len - 1);
}

static size_t stretches_in(size_t size) {
    return (size + SNAPSHOT_STRETCH - 1) / SNAPSHOT_STRETCH;
}

void snapshot_push_marked(void) {
    snapshot_push();
    mark.level = (Level){changes->len, top_level()->heap_size};
    memset(mark.touched, false, stretches_in(mark.level.heap_size));
}

char *snapshot_copy_marked(void) {
    size_t size = mark.level.heap_size;
    char *heap = g_memdup2(copies[HEAP].start, size);
    for (guint i = changes->len; i-- > mark.level.first_change;) {
        const Change *change = &g_array_index(changes, Change, i);
        if (change->region == HEAP && change->offset < size) {
            memcpy(heap + change->offset, change->bytes, MIN(change->size, size - change->offset));
        }
    }
    return heap;
}

static void suspect_range(size_t from, size_t to) {
    size_t first = from / SNAPSHOT_STRETCH;
    memset(mark.suspect + first, true, stretches_in(to) - first);
}

const bool *snapshot_changed_since_mark(void) {
    memcpy(mark.suspect, mark.touched, stretches_in(mark.level.heap_size));
    dirty_for_each(mark.level.heap_size, suspect_range);
    return mark.suspect;
}
