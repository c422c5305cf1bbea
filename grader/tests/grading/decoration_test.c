/* Decorating an answer may send it to a person, but must never change what it predicts. */
#include "grading/sample.h"

/* The lines of a program, and last one that it does not print. `is_plain` says that no decoration
 * of them has two readings. */
static const struct {
    const char *lines;
    bool is_plain;
} VOCABULARIES[] = {
    {"red|green|blue|amber|purple", true},
    {"job 1|job 2|timer 1|main script|job 3", true},
    {"3|1|4|2|9", true},
    {"A: main|B: tick|C: job|D: timer|B: job", true},
    {"开始|微任务|定时器|结束|宏任务", true},
    {"старт|таймер|промис|конец|ошибка", true},
    {"hello, world|bye, all|so long|n = 2|n = 3", true},
    {"1|2|12|21|3", false},
    {"a|b|ab|a b|c", false},
    {"tick|Tick|tick!|ticks|tock", false},
    {"hi|you|hi, you|you, hi|me", false},
    {"start|then|finally|sync|catch", false},
    {"1: x|2: y|x|2|2: x", false},
    {"t (1)|t|t (2)|1|t (3)", false},
    {"-1|1|1.5|5|-5", false},
    {"count: 1|count: 2|count|done|count: 3", false},
};

static const char *const WRAPS[] = {"%s", "%s", "'%s'", "\"%s\"", "“%s”", "`%s`", "**%s**"};
static const char *const MARKERS[] = {"",   "",     "- ",   "* ",    "• ",
                                      "> ", "%d. ", "%d) ", "(%d) ", "// "};
static const char *const REMARKS[] = {"", "", " (some reason)", " // why not", " <- see notes",
                                      ","};
static const char *const JOINTS[] = {" ", ", ", ",", "; ", " -> ", "→", " => ", "、", " | ", " / "};
static const char *const LIST_FRAMES[] = {"%s", "%s.", "[%s]", "Output: %s", "输出：%s", "// %s"};
static const char *const FRAMES[] = {"%s",         "```\n%s\n```",          "Output:\n%s",
                                     "%s\n\n\r\n", "$ node quiz.js\n%s\n$", "# my guess\n%s"};

#define PICK(list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

static char *decorate(const GPtrArray *lines, GRand *random, bool may_shout) {
    bool is_list = g_rand_boolean(random);
    bool shouts = may_shout && g_rand_int_range(random, 0, 4) == 0;
    const char *wrap = PICK(WRAPS);
    const char *joint = is_list ? PICK(JOINTS) : "\n";
    const char *marker = is_list ? "" : PICK(MARKERS);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *line =
            shouts ? g_utf8_strup(lines->pdata[i], -1) : g_strdup(lines->pdata[i]);
        g_string_append(text, i > 0 ? joint : "");
        g_string_append_printf(text, marker, i + 1);
        g_string_append_printf(text, wrap, line);
        g_string_append(text, is_list ? "" : PICK(REMARKS));
    }
    g_autofree char *body = g_strdup_printf(is_list ? PICK(LIST_FRAMES) : "%s", text->str);
    bool in_comments = strstr(body, "// ") == body;
    return g_strdup_printf(in_comments ? "%s" : PICK(FRAMES), body);
}

static char *join(GPtrArray *lines) {
    g_ptr_array_add(lines, NULL);
    char *order = g_strjoinv("|", (char **)lines->pdata);
    g_ptr_array_remove_index(lines, lines->len - 1);
    return order;
}

typedef enum { NO_MISTAKE, SHUFFLED, LINE_DROPPED, LINE_ADDED, LINE_CHANGED, MISTAKES } Mistake;

static void make_mistake(GPtrArray *lines, Mistake mistake, char *stranger, GRand *random) {
    int place = g_rand_int_range(random, 0, (int)lines->len);
    if (mistake == SHUFFLED) {
        shuffle(lines, random);
    }
    if (mistake == LINE_DROPPED || mistake == LINE_CHANGED) {
        g_ptr_array_remove_index(lines, (guint)place);
    }
    if (mistake == LINE_ADDED || mistake == LINE_CHANGED) {
        g_ptr_array_insert(lines, place, stranger);
    }
}

START_TEST(decoration_never_changes_a_prediction) {
    enum { ROUNDS = 150 };
    g_autoptr(GRand) random = seeded_random(_i);
    bool is_plain = VOCABULARIES[_i].is_plain;
    g_auto(GStrv) words = g_strsplit(VOCABULARIES[_i].lines, "|", -1);
    guint printed = g_strv_length(words) - 1;
    int read_count = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GPtrArray) lines = g_ptr_array_new();
        for (guint i = 0; i < printed; i++) {
            g_ptr_array_add(lines, words[i]);
        }
        shuffle(lines, random);
        g_autofree char *legal = join(lines);
        g_autoptr(Sample) sample = sample_new(legal);
        make_mistake(lines, round % 2 ? g_rand_int_range(random, 0, MISTAKES) : NO_MISTAKE,
                     words[printed], random);
        g_autofree char *meant = join(lines);
        g_autofree char *answer = decorate(lines, random, is_plain);

        g_autoptr(Grade) grade = sample_grade(sample, answer);
        bool is_right = g_str_equal(meant, legal);
        bool is_read = grade->verdict != VERDICT_UNREADABLE;
        g_autofree char *read = read_as(grade);
        ck_assert_msg(
            is_read ? (grade->verdict == VERDICT_CORRECT) == is_right : !(is_plain && is_right),
            "against <%s>, <%s> was read as <%s>. %s", legal, answer, read, grade->feedback);
        if (is_read && !g_ptr_array_find(lines, words[printed], NULL)) {
            ck_assert_msg(g_str_equal(read, meant), "<%s> was read as <%s>", answer, read);
        }
        read_count += is_read;
    }
    ck_assert_int_gt(read_count, ROUNDS / 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, decoration_never_changes_a_prediction, 0,
                        G_N_ELEMENTS(VOCABULARIES));
}
