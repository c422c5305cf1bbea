/* Random uses of streams print what real Node prints. LOOPGRADE_PROGRAMS sets how many batches are
 * tried, LOOPGRADE_SEED which ones, and LOOPGRADE_NODE on which Node. */
#include "compare.h"

#include <stdlib.h>

enum { USUAL_BATCHES = 3, SCENES_IN_A_BATCH = 50, MOST_SCENES = 1000000 };

static int node_version;

START_TEST(streams_act_in_the_one_order_of_node) {
    g_autoptr(GRand) random = seeded_random(_i);
    g_autofree char *scenes = read_file(FIXTURES "/../javascript/random_streams.js");
    g_autofree char *program = g_strdup_printf(
        "%splay(%d, %d);\n", scenes, g_rand_int_range(random, 1, MOST_SCENES), SCENES_IN_A_BATCH);
    write_file("streams.js", program);

    g_autoptr(Result) result = search("streams.js", node_version, DEFAULT_LAG);
    assert_status(result, 0);
    g_auto(GStrv) orders = orders_of(result, "\n");
    ck_assert_uint_eq(g_strv_length(orders), 1);
    g_auto(GStrv) lines = g_strsplit(orders[0], "\n", -1);
    ck_assert_uint_eq(g_strv_length(lines), SCENES_IN_A_BATCH);
    assert_node_stays_within(result, "streams.js");
}
END_TEST

void add_tests(TCase *tests) {
    const char *asked = g_getenv("LOOPGRADE_PROGRAMS");
    node_version = real_node_version();
    if (!node_version) {
        g_printerr("There is no Node 20, 22, 24 or 26: skipping the comparisons with it\n");
        return;
    }
    tcase_add_loop_test(tests, streams_act_in_the_one_order_of_node, 0,
                        asked ? (int)strtol(asked, NULL, 10) : USUAL_BATCHES);
}
