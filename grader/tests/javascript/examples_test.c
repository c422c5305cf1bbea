/* Runs the examples in fixtures/javascript. Its README.md gives their notation. */
#include "compare.h"

#include "key/key.h"

#include <glob.h>
#include <stdlib.h>

typedef struct {
    char *title;
    char *text;     // the program; further files follow lines of "--- name"
    char *expected; // one "=>" line
} Example;

static GArray *examples;
static int node_version;

static const char PRELUDE[] =
    "const L = console.log, l = s => () => L(s), T = f => process.nextTick(f), "
    "P = f => Promise.resolve().then(f), ST = setTimeout, SI = setImmediate, "
    "R = x => Promise.resolve(x), J = x => Promise.reject(x), "
    "B = ms => { const end = Date.now() + ms + 1; while (Date.now() < end); }, "
    "H = () => process.on('uncaughtException', l('H')); ";

static void read_examples(const char *path) {
    g_autofree char *all = NULL;
    g_file_get_contents(path, &all, NULL, NULL);
    g_auto(GStrv) sections = g_regex_split_simple("^# ", all, G_REGEX_MULTILINE, 0);
    for (char **section = sections + 1; *section; section++) {
        g_auto(GStrv) parts = g_strsplit(*section, "\n=> ", 0);
        char *program = strchr(parts[0], '\n');
        g_assert(program && parts[1]);
        *program++ = '\0';
        for (char **expected = parts + 1; *expected; expected++) {
            Example example = {g_strdup(parts[0]), g_strdup(program),
                               g_strdup(g_strstrip(*expected))};
            g_array_append_val(examples, example);
        }
    }
}

/* Writes the example's files, and returns what to run: the main file, or the folder. */
static const char *write_example(const Example *example, const char **main_file) {
    g_auto(GStrv) files = g_strsplit(example->text, "\n--- ", 0);
    g_autofree char *program = g_strconcat(PRELUDE, files[0], "\n", NULL);
    *main_file = strstr(example->title, "(mjs)") ? "it/exercise.mjs" : "it/exercise.js";
    write_file(*main_file, program);
    for (char **file = files + 1; *file; file++) {
        g_auto(GStrv) halves = g_strsplit(*file, "\n", 2);
        g_autofree char *path = g_build_filename("it", halves[0], NULL);
        write_file(path, halves[1]);
    }
    return files[1] ? "it" : *main_file;
}

static void check_refusal(const Example *example, const char *exercise, const char *words) {
    g_autoptr(Result) result = search(exercise, DEFAULT_NODE_VERSION, DEFAULT_LAG);
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
    g_autofree char *message = g_regex_replace(spaces, result->err, -1, 0, " ", 0, NULL);
    ck_assert_msg(result->status == 2 && strstr(message, words), "%s: status %d, no \"%s\" in: %s",
                  example->title, result->status, words, message);
}

static void check_key(const Example *example, const char *exercise, int version,
                      const char *expected) {
    g_autoptr(Result) result = search(exercise, version, DEFAULT_LAG);
    ck_assert_msg(result->status == 0, "%s: %s", example->title, result->err);
    g_auto(GStrv) orders = orders_of(result, " ");
    ck_assert_msg(orders, "%s: the key is incomplete", example->title);
    g_autofree char *found = g_strjoinv(" | ", orders);
    ck_assert_msg(g_str_equal(found, expected), "%s, on Node %d: \"%s\", not \"%s\"",
                  example->title, version, found, expected);
}

static void check_against_node(const Example *example, const char *exercise, const char *file) {
    g_autoptr(Result) result = search(exercise, node_version, DEFAULT_LAG);
    ck_assert_msg(result->status == 0, "%s: %s", example->title, result->err);
    g_auto(GStrv) orders = orders_of(result, " ");
    ck_assert_msg(g_strv_length(orders) == 1, "%s has several orders", example->title);
    assert_node_stays_within(result, file);
}

START_TEST(the_example_holds) {
    const Example *example = &g_array_index(examples, Example, _i);
    const char *expected = example->expected;
    const char *main_file = NULL;
    const char *exercise = write_example(example, &main_file);
    if (g_str_has_prefix(expected, "refused: ")) {
        check_refusal(example, exercise, expected + strlen("refused: "));
    } else if (g_str_equal(expected, "as on Node")) {
        check_against_node(example, exercise, main_file);
    } else if (g_regex_match_simple("^2\\d: ", expected, 0, 0)) {
        check_key(example, exercise, (int)strtol(expected, NULL, 10), expected + strlen("24: "));
    } else {
        check_key(example, exercise, DEFAULT_NODE_VERSION, expected);
    }
}
END_TEST

void add_tests(TCase *tests) {
    glob_t files;
    if (glob(FIXTURES "/javascript/*.txt", 0, NULL, &files) != 0) {
        g_error("the examples are missing");
    }
    examples = g_array_new(false, false, sizeof(Example));
    for (size_t i = 0; i < files.gl_pathc; i++) {
        read_examples(files.gl_pathv[i]);
    }
    globfree(&files);
    node_version = real_node_version();
    if (!node_version) {
        g_printerr("There is no Node 20, 22, 24 or 26: skipping the comparisons with it\n");
    }
    for (int i = 0; i < (int)examples->len; i++) {
        if (node_version ||
            !g_str_equal(g_array_index(examples, Example, i).expected, "as on Node")) {
            tcase_add_loop_test(tests, the_example_holds, i, i + 1);
        }
    }
}
