/* What is known about the real clock in a run, without choosing its values.
 *
 * Each reading, less the work done before it, is an unknown integer called an instant. An
 * instant lies between its floor and its ceiling, and is no smaller than any of lower
 * rank. That much needs no storage. A zone adds bounds on differences between instants, as a closed
 * matrix that has rows only for those of which more is known. So it stays small however many
 * timers are pending. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int64_t rank;           // above 0
    int64_t floor, ceiling; // never below that of a lower rank
} Instant;

/* One block of the run's heap, which moves as it grows. A copy of its bytes can be read. */
typedef struct Zone Zone;

Zone *zone_new(void);
size_t zone_size(const Zone *zone);

/* The most that left - right can be. */
int64_t zone_bound(const Zone *zone, Instant left, Instant right);
/* Adds that left - right <= most, which must be possible. */
void zone_constrain(Zone **zone, Instant left, Instant right, int64_t most);

/* Gives up the row of an instant if the others imply it. */
void zone_tidy(Zone *zone, Instant instant);
/* Changes a rank, without changing the order of ranks. */
void zone_rename(Zone *zone, int64_t rank, int64_t new_rank);
/* Drops an instant, but not what it implies for the others. `earlier`, which may be NULL, and
 * `later` are the nearest ones that are still of interest. */
void zone_forget(Zone **zone, Instant instant, const Instant *earlier, Instant later);

/* Whether all that `inner` allows, `outer` allows too. They are about the same instants, except
 * that each is greater by `shift` in `inner`. */
bool zone_contains(const Zone *outer, const Zone *inner, int64_t shift);
