/* Keeps the fuzzer's harness and seeds working where there is no clang. */
#include "grading/fuzzer.h"

#include "support/support.h"

START_TEST(every_start_of_a_seed_passes_the_harness) {
    const char *folder = PROJECT_ROOT "/grader/tests/grading/seeds";
    g_autoptr(GDir) seeds = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *name = NULL; (name = g_dir_read_name(seeds)); count++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *seed = read_file(path);
        for (size_t size = 0; size <= strlen(seed); size++) {
            LLVMFuzzerTestOneInput((const uint8_t *)seed, size);
        }
    }
    ck_assert_int_gt(count, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_start_of_a_seed_passes_the_harness);
}
