#include "keys.h"

#include "base/files.h"

void write_exercise(const char *name, const char *helpers, const char *body) {
    g_autofree char *path = g_build_filename(name, "exercise.c", NULL);
    g_autofree char *text = g_strdup_printf(
        "#include <loopgrade.h>\n%s\nvoid exercise(void) {\n%s\n}\n", helpers, body);
    write_file(path, text);
}

cJSON *key_json_with(const char *const *argv) {
    g_autoptr(Result) result = run_program(argv);
    assert_status(result, 0);
    return parse_json(result->out);
}

char *orders_text(const cJSON *orders) {
    GString *text = g_string_new(NULL);
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, orders) {
        g_auto(GStrv) lines = json_to_strings(json_field(order, "lines"));
        g_autofree char *joined = g_strjoinv(" ", lines);
        g_string_append_printf(text, "%s%s", order == orders->child ? "" : "|", joined);
    }
    return g_string_free(text, FALSE);
}

void assert_no_scratch_left(void) {
    g_auto(GStrv) names = folder_names(g_getenv("TMPDIR"), NULL);
    ck_assert_msg(!names[0], "%s was left behind", names[0]);
}

void assert_refused(const char *name, const char *reason) {
    g_autoptr(Result) result = loopgrade("run", name);
    assert_status(result, 2);
    assert_contains(result->err, "exercise.c");
    assert_contains(result->err, reason);
    assert_no_scratch_left();
}
