#include "native/runs.h"

#include "base/files.h"

GPtrArray *stems_in(const char *folder, const char *suffix) {
    GPtrArray *stems = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) names = folder_names(folder, NULL);
    for (char **name = names; name && *name; name++) {
        if (g_str_has_suffix(*name, suffix)) {
            int length = (int)(strlen(*name) - strlen(suffix));
            g_ptr_array_add(stems, g_strdup_printf("%s/%.*s", folder, length, *name));
        }
    }
    g_assert(stems->len > 0);
    return stems;
}

cJSON *key_of(const char *exercise, int runs) {
    g_autofree char *count = g_strdup_printf("%d", runs);
    g_autoptr(Result) result = loopgrade("run", exercise, "--runs", count, "--json");
    assert_status(result, 0);
    cJSON *key = parse_json(result->out);
    ck_assert_msg(json_is_true(key, "complete"), "%s has an incomplete key", exercise);
    ck_assert_int_eq(json_int(key, "runs", -1), runs);
    ck_assert_int_eq(cJSON_GetArraySize(json_field(key, "outside_key")), 0);
    return key;
}

const char *sample(const char *source) {
    g_autofree char *text = g_strconcat("#include <loopgrade.h>\n", source, "\n", NULL);
    write_file("sample.c", text);
    return "sample.c";
}

char *orders_text(const cJSON *key) {
    GString *text = g_string_new(NULL);
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, json_field(key, "orders")) {
        g_auto(GStrv) lines = json_to_strings(json_field(order, "lines"));
        g_autofree char *joined = g_strjoinv(",", lines);
        g_string_append_printf(text, "%s%s", joined, order->next ? " | " : "");
    }
    return g_string_free(text, false);
}

void assert_sample_prints(const char *source, const char *orders) {
    g_autoptr(cJSON) key = key_of(sample(source), 20);
    g_autofree char *text = orders_text(key);
    ck_assert_str_eq(text, orders);
}
