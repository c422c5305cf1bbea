#include "support/support.h"

#include "base/files.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

void result_free(Result *result) {
    g_free(result->out);
    g_free(result->err);
    g_free(result);
}

Result *run_program(const char *const *argv) {
    Result *result = g_new0(Result, 1);
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &result->out,
                      &result->err, &status, &error)) {
        ck_abort_msg("%s", error->message);
    }
    result->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return result;
}

void write_file(const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    unlink(path); // GLib 2.74 would not truncate it
    ck_assert_msg(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL),
                  "cannot write %s", path);
}

char *read_file(const char *path) {
    char *text = NULL;
    ck_assert_msg(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return text;
}

cJSON *parse_json(const char *text) {
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    ck_assert_msg(json, "not JSON:\n%.3000s", text);
    return json;
}

cJSON *read_json(const char *path) {
    g_autofree char *text = read_file(path);
    return parse_json(text);
}

GRand *seeded_random(int index) {
    const char *seed = g_getenv("LOOPGRADE_SEED");
    return g_rand_new_with_seed((guint32)(seed ? strtoul(seed, NULL, 10) : 1) * 1000003U + index);
}

static char *root;

static char *make_folder(const char *parent, const char *name) {
    char *path = g_build_filename(parent, name, NULL);
    ck_assert_int_eq(g_mkdir_with_parents(path, 0777), 0);
    return path;
}

static void enter_empty_folder(void) {
    g_autofree char *own = g_mkdtemp(g_build_filename(root, "XXXXXX", NULL));
    g_autofree char *cache = make_folder(own, "cache");
    g_autofree char *temporary = make_folder(own, "tmp");
    g_autofree char *work = make_folder(own, "work");
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    g_setenv("TMPDIR", temporary, TRUE);
    ck_assert_int_eq(chdir(work), 0);
}

int main(int argc G_GNUC_UNUSED, char **argv) {
    root = g_dir_make_tmp("loopgrade-test-XXXXXX", NULL);
    g_autofree char *name = g_path_get_basename(argv[0]);
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 600); // only against hangs: no test measures speed
    tcase_add_checked_fixture(tests, enter_empty_folder, NULL);
    add_tests(tests);

    Suite *suite = suite_create(name);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    remove_tree(root);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
