#include "compare.h"

#include "key/blanks.h"
#include "key/key.h"

#include <stdlib.h>

enum { CONTEXT = 60 }; // bytes shown before a difference

Result *search(const char *program, int node_version, int lag_ms) {
    g_autofree char *version = g_strdup_printf("%d", node_version);
    g_autofree char *lag = g_strdup_printf("%d", lag_ms);
    return loopgrade("run", program, "--json", "--runs", "0", "--no-cache", "--node-version",
                     version, "--lag", lag);
}

static char *text_of(const cJSON *order, const char *separator) {
    g_auto(GStrv) lines = json_to_strings(json_field(order, "lines"));
    return g_strjoinv(separator, lines);
}

static int by_text(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

char **orders_of(const Result *search, const char *separator) {
    assert_status(search, 0);
    g_autoptr(cJSON) key = parse_json(search->out);
    if (!json_is_true(key, "complete")) {
        return NULL;
    }
    GPtrArray *texts = g_ptr_array_new();
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, json_field(key, "orders")) {
        GString *text = g_string_new("");
        g_autofree char *lines = text_of(order, separator);
        const char *ending = json_string(order, "ending");
        int code = json_int(order, "exit_code", 0);
        g_string_append(text, lines);
        if (g_str_equal(ending, "never")) {
            g_string_append(text, " (never)");
        } else if (code != 0 || !g_str_equal(ending, "exit")) {
            g_string_append_printf(text, " (%s %d)", ending, code);
        }
        g_ptr_array_add(texts, g_strstrip(g_string_free(text, false)));
    }
    g_ptr_array_sort(texts, by_text);
    g_ptr_array_add(texts, NULL);
    return (char **)g_ptr_array_free(texts, false);
}

static const char *real_node(void) {
    const char *named = g_getenv("LOOPGRADE_NODE");
    return named ? named : "node";
}

int real_node_version(void) {
    g_autofree char *path = g_find_program_in_path(real_node());
    g_autofree char *out = NULL;
    char *argv[] = {path, "--version", NULL};
    if (!path || !g_spawn_sync(NULL, argv, NULL, 0, NULL, NULL, &out, NULL, NULL, NULL)) {
        return 0;
    }
    int version = (int)strtol(out + strlen("v"), NULL, 10);
    return node_version_is_known(version) ? version : 0;
}

static bool lines_fit(const char *patterns, const char *text) {
    g_auto(GStrv) wanted = g_strsplit(patterns, "\n", -1);
    g_auto(GStrv) found = g_strsplit(text, "\n", -1);
    return order_fits(&(Order){.lines = wanted}, &(Order){.lines = found});
}

int assert_node_stays_within(const Result *search, const char *program) {
    assert_status(search, 0);
    g_autoptr(cJSON) key = parse_json(search->out);
    // An exercise's relative paths start from its own folder.
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *file = g_path_get_basename(program);
    g_autoptr(Result) real = run("env", "--chdir", folder, real_node(), file);
    g_autofree char *printed = real->out;
    real->out = text_without_frames(printed);
    if (g_str_has_suffix(real->out, "\n")) {
        real->out[strlen(real->out) - 1] = '\0';
    }
    int index = 0;
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, json_field(key, "orders")) {
        g_autofree char *text = text_of(order, "\n");
        if (lines_fit(text, real->out) && json_int(order, "exit_code", 0) == real->status) {
            return index;
        }
        index++;
    }
    g_autofree char *source = read_file(program);
    g_autofree char *first = text_of(json_field(key, "orders")->child, "\n");
    size_t same = 0;
    while (first[same] && first[same] == real->out[same]) {
        same++;
    }
    size_t from = same - MIN(same, CONTEXT);
    g_printerr("%s-- Node, with status %d, from byte %zu:\n%.300s\n-- the first of %d orders:\n"
               "%.300s\n",
               source, real->status, from, real->out + from, index, first + from);
    ck_abort_msg("Node printed an order that the key of %s lacks; see above", program);
}
