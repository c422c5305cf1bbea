/* Random programs with sockets, HTTP and workers print nothing on real Node that their keys lack.
 * The variables of differential_test.c apply. Each program calls only a server of its own.
 *
 * A line of the grammar is "name: text". In a text, <name> stands for any one of that name's, and
 * # for a new label. */
#include "compare.h"

#include "key/key.h"

#include <stdlib.h>

/* Under the seconds for which Node keeps an idle connection. */
enum { USUAL_PROGRAMS = 8, NODE_RUNS = 2, LAG_MS = 1000 };

typedef struct {
    char **grammar;
    GRand *random;
    GString *text;
    int labels;
} Writer;

static const char *pick_text(const Writer *writer, const char *name, size_t length) {
    const char *picked = NULL;
    int count = 0;
    for (char **line = writer->grammar; *line; line++) {
        if (strncmp(*line, name, length) == 0 && (*line)[length] == ':' &&
            g_rand_int_range(writer->random, 0, ++count) == 0) {
            picked = *line + length + 1;
        }
    }
    ck_assert_msg(picked, "the grammar lacks %.*s", (int)length, name);
    return picked;
}

static void expand(Writer *writer, const char *text) {
    for (; *text; text++) {
        if (*text == '<') {
            size_t length = strcspn(text + 1, ">");
            expand(writer, pick_text(writer, text + 1, length));
            text += length + 1;
        } else if (*text == '#') {
            g_string_append_printf(writer->text, "%d", ++writer->labels);
        } else {
            g_string_append_c(writer->text, *text);
        }
    }
}

static int node_version;

static void compare(int index, const char *path, const char *start) {
    g_autofree char *rules = read_file(path);
    g_auto(GStrv) grammar = g_strsplit(rules, "\n", -1);
    g_autoptr(GRand) random = seeded_random(index);
    g_autoptr(GString) text = g_string_new(NULL);
    expand(&(Writer){grammar, random, text, 0}, start);
    write_file("random.js", text->str);

    g_autoptr(Result) result =
        search("random.js", node_version ? node_version : DEFAULT_NODE_VERSION, LAG_MS);
    if (strstr(result->err, "incomplete") || strstr(result->out, "\"never\"")) {
        g_printerr("Program %d has no key or may never end, and is left out\n", index);
        return;
    }
    ck_assert_msg(result->status == 0, "%s%.3000s", result->err, text->str);
    for (int i = 0; node_version && i < NODE_RUNS; i++) {
        assert_node_stays_within(result, "random.js");
    }
}

START_TEST(node_stays_within_the_key_of_sockets) {
    compare(_i, FIXTURES "/grammars/network.txt", "<net>");
}
END_TEST

START_TEST(node_stays_within_the_key_of_http) {
    compare(_i, FIXTURES "/grammars/network.txt", "<http>");
}
END_TEST

START_TEST(node_stays_within_the_key_of_workers) {
    compare(_i, FIXTURES "/grammars/workers.txt", "<workers>");
}
END_TEST

void add_tests(TCase *tests) {
    const char *asked = g_getenv("LOOPGRADE_PROGRAMS");
    int count = asked ? (int)strtol(asked, NULL, 10) : USUAL_PROGRAMS;
    node_version = real_node_version();
    tcase_add_loop_test(tests, node_stays_within_the_key_of_sockets, 0, count);
    tcase_add_loop_test(tests, node_stays_within_the_key_of_http, 0, count);
    tcase_add_loop_test(tests, node_stays_within_the_key_of_workers, 0, count);
}
