#include "keys.h"
#include "runner/runner.h"

static Key *key_of(const char *folder) {
    g_autoptr(Exercise) exercise = exercise_open(folder);
    g_autoptr(GError) error = NULL;
    Key *key = make_key(exercise, (KeyOptions){.teaching = true}, &error);
    ck_assert_msg(key, "%s", error ? error->message : "");
    return key;
}

static void assert_footprint(const Key *key, const char *error_lines, const char *files) {
    g_autofree char *lines = g_strjoinv("|", key->error_lines);
    ck_assert_str_eq(lines, error_lines);
    g_autoptr(GString) listed = g_string_new(NULL);
    for (guint i = 0; i < key->files->len; i++) {
        const KeyFile *file = key->files->pdata[i];
        g_string_append_printf(listed, "%s=%s;", file->path, file->text ? file->text : "none");
    }
    ck_assert_str_eq(listed->str, files);
}

START_TEST(a_c_key_has_standard_error_and_the_files_that_were_given_and_used) {
    write_exercise("it", "static void got(int e, const char *t, void *d) {}",
                   "fputs(\"slow \", stderr); fputs(\"disk\\nlast\", stderr); "
                   "fs_read_file(\"data.txt\", got, NULL); fs_read_file(\"absent\", got, NULL);");
    write_file("it/data.txt", "given");
    write_file("it/solution.txt", "secret");
    for (int cached = 0; cached < 2; cached++) {
        g_autoptr(Key) key = key_of("it");
        assert_footprint(key, "last|slow disk", "data.txt=given;");
    }
}

#if LOOPGRADE_JAVASCRIPT
START_TEST(a_javascript_key_has_them_from_every_schedule) {
    write_file("it/exercise.js", "const fs = require('fs');\n"
                                 "let late = false;\n"
                                 "setTimeout(() => { late = true; }, 0);\n"
                                 "setImmediate(() => console.error('late:', late));\n"
                                 "fs.writeFileSync(__dirname + '/count.txt', require('./lib/a'));\n"
                                 "fs.writeFileSync('made.txt', 'new');\n"
                                 "fs.readdirSync('lib');\n");
    write_file("it/lib/a.js", "module.exports = '2'");
    write_file("it/count.txt", "1");
    write_file("it/solution.txt", "secret");
    g_autoptr(Key) key = key_of("it");
    assert_footprint(key, "late: false|late: true",
                     "count.txt=1;lib=none;lib/a.js=module.exports = '2';");
}
#endif

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_c_key_has_standard_error_and_the_files_that_were_given_and_used);
#if LOOPGRADE_JAVASCRIPT
    tcase_add_test(tests, a_javascript_key_has_them_from_every_schedule);
#endif
}
