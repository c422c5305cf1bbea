/* Fingerprints of a run's state. With 64 bits, the chance that two of a million states are taken
 * for one is about 1 in 40 million. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    uint64_t bits = hash * 0x9e3779b97f4a7c15U + value + 1;
    bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93U;
    bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93U;
    return bits ^ (bits >> 32);
}

static inline uint64_t hash_values(const int64_t *values, unsigned long count) {
    uint64_t hash = 0;
    for (unsigned long i = 0; i < count; i++) {
        hash = hash_add(hash, (uint64_t)values[i]);
    }
    return hash;
}

#define HASH(...) \
    hash_values((int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

/* Some of a struct's bytes. */
typedef struct {
    size_t from, to;
} Span;

/* A field and all that follow it, so that none can be forgotten when the struct grows. The struct
 * must have been zeroed, since its padding counts too. */
#define FIELDS_FROM(Type, field) \
    { offsetof(Type, field), sizeof(Type) }

static inline uint64_t hash_span(uint64_t hash, const void *object, Span span) {
    for (size_t offset = span.from; offset < span.to; offset += sizeof(uint64_t)) {
        uint64_t word = 0;
        size_t left = span.to - offset;
        memcpy(&word, (const char *)object + offset, left < sizeof word ? left : sizeof word);
        hash = hash_add(hash, word);
    }
    return hash;
}
