#include "machine/heap.h"
#include "machine/snapshot.h"
#include "support/support.h"

enum { DEEPEST = 12 };

static GBytes *heap_now(void) {
    Region regions[MAX_REGIONS];
    heap_regions(regions);
    return g_bytes_new(regions[0].start, regions[0].size);
}

static void scribble(GRand *random, char *block, size_t size) {
    for (int writes = g_rand_int_range(random, 0, 6); writes > 0; writes--) {
        block[g_rand_int_range(random, 0, (int)size)] = (char)g_rand_int(random);
    }
    if (g_rand_int_range(random, 0, 8) == 0) {
        size_t grown = g_rand_int_range(random, 1, 20000);
        memset(heap_alloc(grown), (int)g_rand_int(random), grown);
    }
}

/* The larger heap is write-protected from time to time. */
START_TEST(a_snapshot_restores_every_byte) {
    g_autoptr(GRand) random = seeded_random(_i);
    size_t size = _i == 0 ? 10000 : 1000000;
    char *block = heap_alloc0(size);
    g_autoptr(GPtrArray) expected = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (int step = 0; step < 3000; step++) {
        scribble(random, block, size);
        int action = expected->len == 0 ? 0 : g_rand_int_range(random, 0, 3);
        if (action == 0 && expected->len < DEEPEST) {
            snapshot_push();
            g_ptr_array_add(expected, heap_now());
        } else if (action == 1 && expected->len > 1) {
            snapshot_pop();
            g_ptr_array_set_size(expected, (int)expected->len - 1);
        } else {
            snapshot_restore();
            g_autoptr(GBytes) now = heap_now();
            ck_assert_msg(g_bytes_equal(now, expected->pdata[expected->len - 1]), "step %d", step);
        }
    }
}

START_TEST(blocks_are_aligned_and_never_overlap) {
    enum { BLOCKS = 200 };
    g_autoptr(GRand) random = seeded_random(0);
    unsigned char *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    for (int step = 0; step < 20000; step++) {
        int i = g_rand_int_range(random, 0, BLOCKS);
        size_t size = g_rand_int_range(random, 0, 1 << g_rand_int_range(random, 1, 15));
        if (g_rand_boolean(random)) {
            heap_free(g_steal_pointer(&blocks[i]));
            sizes[i] = 0;
        }
        blocks[i] = heap_realloc(blocks[i], size);
        size_t intact = 0;
        while (intact < MIN(size, sizes[i]) && blocks[i][intact] == i) {
            intact++;
        }
        ck_assert(intact == MIN(size, sizes[i]) && (uintptr_t)blocks[i] % 16 == 0);
        memset(blocks[i], i, sizes[i] = size);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_snapshot_restores_every_byte, 0, 2);
    tcase_add_test(tests, blocks_are_aligned_and_never_overlap);
}
