#include "explore/zone.h"

#include "machine/heap.h"

#include <string.h>

enum { ORIGIN = 0, NO_ROW = -1 }; // the first row is an instant that is exactly 0

struct Zone {
    int count, capacity;
    Instant instants[]; // `capacity` of them, and then the matrix
};

/* An instant, with the nearest rows at or above it and at or below it. */
typedef struct {
    Instant instant;
    int above, below;
} Located;

static size_t size_for(int capacity) {
    size_t count = (size_t)capacity;
    return sizeof(Zone) + count * sizeof(Instant) + count * count * sizeof(int64_t);
}

size_t zone_size(const Zone *zone) {
    return size_for(zone->capacity);
}

/* The most that row - column can be. */
static int64_t *cell(const Zone *zone, int row, int column) {
    return (int64_t *)(zone->instants + zone->capacity) + row * zone->capacity + column;
}

static Zone *allocate(int count, int capacity) {
    Zone *zone = heap_alloc0(size_for(capacity));
    *zone = (Zone){count, capacity};
    return zone;
}

Zone *zone_new(void) {
    return allocate(1, 4);
}

static Zone *grow(Zone *old) {
    Zone *zone = allocate(old->count, 2 * old->capacity);
    for (int row = 0; row < old->count; row++) {
        zone->instants[row] = old->instants[row];
        memcpy(cell(zone, row, 0), cell(old, row, 0), (size_t)old->count * sizeof(int64_t));
    }
    heap_free(old);
    return zone;
}

static Located locate(const Zone *zone, Instant instant, int ignored_row) {
    Located found = {instant, NO_ROW, ORIGIN};
    for (int row = 0; row < zone->count; row++) {
        int64_t rank = zone->instants[row].rank;
        if (row == ignored_row) {
            continue;
        }
        if (rank >= instant.rank &&
            (found.above == NO_ROW || rank < zone->instants[found.above].rank)) {
            found.above = row;
        }
        if (rank <= instant.rank && rank > zone->instants[found.below].rank) {
            found.below = row;
        }
    }
    return found;
}

static Located at_row(const Zone *zone, int row) {
    return (Located){zone->instants[row], row, row};
}

static bool has_row(Located located) {
    return located.above == located.below;
}

/* `left` is held down by its own ceiling or by the row above it, and `right` is held up by its own
 * floor or by the row below it. */
static int64_t bound(const Zone *zone, Located left, Located right) {
    int64_t most =
        left.instant.ceiling + MIN(-right.instant.floor, *cell(zone, ORIGIN, right.below));
    if (left.above != NO_ROW) {
        most = MIN(most, *cell(zone, left.above, right.below));
        most = MIN(most, *cell(zone, left.above, ORIGIN) - right.instant.floor);
    }
    return left.instant.rank <= right.instant.rank ? MIN(most, 0) : most;
}

int64_t zone_bound(const Zone *zone, Instant left, Instant right) {
    return bound(zone, locate(zone, left, NO_ROW), locate(zone, right, NO_ROW));
}

/* A new row tells nothing new about the others, so the matrix stays closed. */
static int ensure_row(Zone **zone_in_out, Instant instant) {
    Zone *zone = *zone_in_out;
    Located located = locate(zone, instant, NO_ROW);
    if (has_row(located)) {
        return located.above;
    }
    if (zone->count == zone->capacity) {
        zone = *zone_in_out = grow(zone);
    }
    int added = zone->count++;
    for (int row = 0; row < added; row++) {
        *cell(zone, added, row) = bound(zone, located, at_row(zone, row));
        *cell(zone, row, added) = bound(zone, at_row(zone, row), located);
    }
    *cell(zone, added, added) = 0;
    zone->instants[added] = instant;
    return added;
}

static void remove_row(Zone *zone, int removed) {
    int last = --zone->count;
    zone->instants[removed] = zone->instants[last];
    for (int row = 0; row < last; row++) {
        *cell(zone, removed, row) = *cell(zone, last, row);
        *cell(zone, row, removed) = *cell(zone, row, last);
    }
    *cell(zone, removed, removed) = 0;
}

void zone_tidy(Zone *zone, Instant instant) {
    Located located = locate(zone, instant, NO_ROW);
    if (!has_row(located)) {
        return;
    }
    int own = located.above;
    Located without = locate(zone, instant, own);
    for (int row = 0; row < zone->count; row++) {
        if (row != own && (*cell(zone, own, row) < bound(zone, without, at_row(zone, row)) ||
                           *cell(zone, row, own) < bound(zone, at_row(zone, row), without))) {
            return;
        }
    }
    remove_row(zone, own);
}

void zone_constrain(Zone **zone_in_out, Instant left, Instant right, int64_t most) {
    if (zone_bound(*zone_in_out, left, right) <= most) {
        return;
    }
    int from = ensure_row(zone_in_out, left);
    int to = ensure_row(zone_in_out, right);
    Zone *zone = *zone_in_out;
    g_assert(most + *cell(zone, to, from) >= 0);
    for (int row = 0; row < zone->count; row++) {
        for (int column = 0; column < zone->count; column++) {
            int64_t through = *cell(zone, row, from) + most + *cell(zone, to, column);
            *cell(zone, row, column) = MIN(*cell(zone, row, column), through);
        }
    }
}

void zone_rename(Zone *zone, int64_t rank, int64_t new_rank) {
    for (int row = 0; row < zone->count; row++) {
        if (zone->instants[row].rank == rank) {
            zone->instants[row].rank = new_rank;
        }
    }
}

/* Whatever the instant told about those that have no row, it told through its neighbours. */
void zone_forget(Zone **zone, Instant instant, const Instant *earlier, Instant later) {
    Located located = locate(*zone, instant, NO_ROW);
    if (!has_row(located)) {
        return;
    }
    ensure_row(zone, later);
    if (earlier) {
        ensure_row(zone, *earlier);
    }
    remove_row(*zone, located.above);
    zone_tidy(*zone, later);
    if (earlier) {
        zone_tidy(*zone, *earlier);
    }
}

static Located locate_shifted(const Zone *zone, Instant instant, int64_t shift) {
    return locate(zone, (Instant){instant.rank, instant.floor + shift, instant.ceiling + shift},
                  NO_ROW);
}

bool zone_contains(const Zone *outer, const Zone *inner, int64_t shift) {
    for (int row = 0; row < outer->count; row++) {
        int64_t row_shift = row == ORIGIN ? 0 : shift;
        Located left = locate_shifted(inner, outer->instants[row], row_shift);
        for (int column = 0; column < outer->count; column++) {
            int64_t column_shift = column == ORIGIN ? 0 : shift;
            Located right = locate_shifted(inner, outer->instants[column], column_shift);
            if (bound(inner, left, right) > *cell(outer, row, column) + row_shift - column_shift) {
                return false;
            }
        }
    }
    return true;
}
