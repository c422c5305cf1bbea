/* A hash of everything in the run's heap that does not depend on where blocks happen to lie. Two
 * runs that did the same things in another order then have the same one.
 *
 * It knows no types. Every byte counts unless somebody names it as mere bookkeeping, so an
 * oversight can keep two equal states apart, but never makes two different ones equal. The C stack
 * is not looked at, and neither is a block that only the stack points to.
 *
 * Only what differs from a base is read: a state that all the runs to be compared went through. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Makes the present state the base, and pushes it as a snapshot. */
void fingerprint_begin(void);
/* Pops that snapshot, which must be the top one. */
void fingerprint_end(void);

/* Leaves bytes of the heap out of the next fingerprint, and with them what only they point to. */
void fingerprint_skip(const void *start, size_t size);
#define FINGERPRINT_SKIP(field) fingerprint_skip(&(field), sizeof(field))
/* The same for all fingerprints, if the bytes are in a block that the base has. */
void fingerprint_skip_always(const void *start, size_t size);

/* In the next fingerprint, these words count as part of a block. They stand in for skipped bytes
 * that can say one thing in several ways. Describe the base's blocks in a fixed order. */
void fingerprint_describe(const void *block, const uint64_t *words, size_t count);

/* A number that only tells things apart, such as a serial. It is left out wherever it is stored.
 * Labels compare as their numbers do. */
typedef uint64_t Label;
#define LABEL_MARK UINT64_C(0x7ff4c0de00000000) // as a double, a NaN that nothing computes

static inline Label label_of(uint32_t number) {
    return LABEL_MARK | number;
}

typedef struct {
    uint64_t hash;
    size_t bytes_read;
    size_t unreached; // blocks, made since the base, that nothing points to
} Fingerprint;

Fingerprint fingerprint_take(void);
