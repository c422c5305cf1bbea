#include "machine/fingerprint.h"
#include "machine/heap.h"
#include "machine/snapshot.h"
#include "support/support.h"

typedef struct Item {
    struct Item *next;
    int64_t value;
} Item;

static Item *root;

static void begin(void) {
    root = heap_new(Item);
    fingerprint_begin();
}

/* Goes back to the base, and hangs two items from the root. */
static void make_list(int64_t first, int64_t second, bool backwards) {
    snapshot_restore();
    Item *items[] = {heap_new(Item), heap_new(Item)};
    root->next = items[backwards];
    *items[backwards] = (Item){items[!backwards], first};
    items[!backwards]->value = second;
}

static uint64_t hash_now(void) {
    return fingerprint_take().hash;
}

START_TEST(where_blocks_lie_does_not_count) {
    begin();
    make_list(1, 2, false);
    uint64_t hash = hash_now();
    make_list(1, 2, true);
    heap_new(Item)->value = 3;
    ck_assert_uint_eq(hash_now(), hash);
    ck_assert_uint_eq(fingerprint_take().unreached, 1);
    make_list(2, 1, false);
    ck_assert_uint_ne(hash_now(), hash);
    make_list(1, 2, false);
    root->next->next->next = root->next;
    ck_assert_uint_ne(hash_now(), hash);
    fingerprint_end();
}

START_TEST(where_a_pinned_block_lies_counts) {
    begin();
    uint64_t hashes[2];
    for (int backwards = 0; backwards < 2; backwards++) {
        make_list(1, 2, backwards);
        heap_pin(root->next);
        hashes[backwards] = hash_now();
    }
    ck_assert_uint_ne(hashes[0], hashes[1]);
    fingerprint_end();
}

START_TEST(every_byte_counts_unless_it_is_skipped) {
    enum { SIZE = 9000, FROM = 4091, TO = 4123 };
    static char outside[13];
    char *old = heap_alloc(SIZE);
    heap_include(outside, sizeof outside);
    begin();
    char *young = heap_alloc(SIZE);
    root->next = (Item *)young;
    uint64_t hash = hash_now();
    char *blocks[] = {old, young, outside};
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        for (size_t at = 0; at < (blocks[i] == outside ? sizeof outside : SIZE); at++) {
            blocks[i][at] = 1;
            ck_assert_uint_ne(hash_now(), hash);
            fingerprint_skip(old + FROM, TO - FROM);
            fingerprint_skip(young + FROM, TO - FROM);
            ck_assert((hash_now() == hash) == (at >= FROM && at < TO));
            blocks[i][at] = 0;
        }
    }
    fingerprint_end();
}

START_TEST(a_description_counts_once_its_block_is_reached) {
    begin();
    make_list(1, 2, false);
    Item *stray = heap_new(Item);
    uint64_t hash = hash_now();
    fingerprint_describe(stray, (uint64_t[]){7}, 1);
    ck_assert_uint_eq(hash_now(), hash);
    fingerprint_describe(root->next, (uint64_t[]){(uintptr_t)stray}, 1);
    Fingerprint described = fingerprint_take();
    ck_assert_uint_ne(described.hash, hash);
    ck_assert_uint_eq(described.unreached, 0);
    fingerprint_describe(root, (uint64_t[]){7}, 1);
    ck_assert_uint_ne(hash_now(), hash);
    fingerprint_end();
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, where_blocks_lie_does_not_count);
    tcase_add_test(tests, where_a_pinned_block_lies_counts);
    tcase_add_test(tests, every_byte_counts_unless_it_is_skipped);
    tcase_add_test(tests, a_description_counts_once_its_block_is_reached);
}
