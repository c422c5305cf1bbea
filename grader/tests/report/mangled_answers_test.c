/* Every student of this class is right, and types, names and saves the answers in some way of their
 * own. A mark may then be withheld, but it is never lower. */
#include "report/sample.h"

enum { STUDENTS = 150, CLASSES = 4 };

#define PICK(list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

static const char *const EXERCISES[][2] = {
    {"queues", "main tick job timer"},
    {"race", "timeout immediate|immediate timeout"},
    {"values", "bắt_đầu 2 sum:_3 hết_giờ"},
};

static const char *const OTHER_TEXTS[] = {
    "Sample Student",
    "Họ và tên: Sinh Viên Mẫu",
    "MSSV 20261234",
    "20261234",
    "sample@example.org",
    "Exercise 12",
    "12",
    "Group 3",
    "29/12/2026",
    "Page 1 of 2",
    "- 1 -",
    "1",
    "Đáp án",
    "Meine Lösung",
    "输出如下",
    "Спасибо!",
    "The timer comes last, since a tick goes before a job.",
    "- main is synchronous\n- timers wait",
    "Explanation:\ntick: before any job",
    "timer last",
    "sum is 1 + 2",
    "(not sure)",
    "[image]",
    "Sent from my phone",
    "console.log('main')",
    "// my guess",
};
static const char *const LINE_FORMS[] = {"%s",   "%s",   "%s",     "  %s ",     "- %s",
                                         "“%s”", "`%s`", "**%s**", "%s (easy)", "%s // why not"};
static const char *const NUMBER_FORMS[] = {"%d. %s", "%d) %s", "Bước %d: %s", "%d\t%s"};
static const char *const JOINTS[] = {"\n", "\n", "\n", "\n\n", ", ", " -> ", "; ", "   "};
static const char *const ORS[] = {"or", "OR", "hoặc", "oder", "albo", "---", "", "Option 2:"};
static const char *const FRAMES[] = {"%s", "%s", "```\n%s\n```", "Output:\n%s",
                                     "$ node a.js\n%s\n$"};
static const char *const HEADINGS[] = {"## %s", "## %s", "# %s", "##%s", "### %s:", "%s", "**%s**"};
static const char *const FILE_NAMES[] = {"%s.txt",     "%s.TXT",          "%s.md",     "%s.txt.txt",
                                         "%s (1).txt", "homework/%s.txt", "my %s.txt", "%s"};

static bool one_in(GRand *random, int count) {
    return g_rand_int_range(random, 0, count) == 0;
}

static void append_order(GString *text, const char *order, GRand *random) {
    const char *form = PICK(LINE_FORMS);
    const char *numbering = one_in(random, 4) ? PICK(NUMBER_FORMS) : NULL;
    const char *joint = PICK(JOINTS);
    bool shouts = one_in(random, 6);
    g_auto(GStrv) lines = g_strsplit(order, " ", -1);
    for (int i = 0; lines[i]; i++) {
        g_strdelimit(lines[i], "_", ' ');
        g_autofree char *line = shouts ? g_utf8_strup(lines[i], -1) : g_strdup(lines[i]);
        g_autofree char *formed = g_strdup_printf(form, line);
        g_string_append(text, i > 0 ? joint : "");
        if (numbering) {
            g_string_append_printf(text, numbering, i + 1, formed);
        } else {
            g_string_append(text, formed);
        }
    }
}

static char *mangled_answer(const char *right, GRand *random) {
    g_autoptr(GString) body = g_string_new(NULL);
    g_auto(GStrv) orders = g_strsplit(right, "|", -1);
    for (char **order = orders; *order; order++) {
        if (order > orders) {
            g_string_append_printf(body, "\n%s\n", PICK(ORS));
        }
        append_order(body, *order, random);
    }
    g_autofree char *framed = g_strdup_printf(PICK(FRAMES), body->str);
    const char *above = one_in(random, 4) ? PICK(OTHER_TEXTS) : "";
    const char *below = one_in(random, 4) ? PICK(OTHER_TEXTS) : "";
    // Below the output, a bare number is a prediction like any other.
    return g_strjoin("\n", above, framed, strlen(below) > 2 ? below : "", "", NULL);
}

static void save(const char *student, const char *name, const char *text, GRand *random) {
    static const char *const ENDINGS[] = {"\n", "\r\n", "\r"};
    const char *encoding = one_in(random, 20) ? "UTF-16LE" : "UTF-8";
    g_autofree char *normal =
        g_utf8_normalize(text, -1, one_in(random, 4) ? G_NORMALIZE_NFD : G_NORMALIZE_NFC);
    g_autoptr(GString) saved = g_string_new(normal);
    g_string_replace(saved, "\n", PICK(ENDINGS), 0);
    g_string_prepend(saved, one_in(random, 2) && g_str_equal(encoding, "UTF-8") ? "" : "\uFEFF");
    gsize length = 0;
    g_autofree char *bytes = g_convert(saved->str, -1, encoding, "UTF-8", NULL, &length, NULL);
    g_autofree char *path = g_build_filename("solutions", student, name, NULL);
    write_file(path, "");
    ck_assert(g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600,
                                       NULL));
}

/* Returns all that the student typed. */
static char *hand_in(const char *student, GRand *random) {
    bool is_one_file = one_in(random, 2);
    bool is_numbered = one_in(random, 4);
    const char *heading = PICK(HEADINGS);
    const char *file_name = PICK(FILE_NAMES);
    GString *all = g_string_new(one_in(random, 3) ? PICK(OTHER_TEXTS) : "");
    for (size_t i = 0; i < G_N_ELEMENTS(EXERCISES); i++) {
        g_autofree char *answer = mangled_answer(EXERCISES[i][1], random);
        g_autofree char *number = g_strdup_printf("Câu %zu", i + 1);
        g_autofree char *title =
            g_strdup_printf(is_one_file ? heading : file_name,
                            is_one_file && is_numbered ? number : EXERCISES[i][0]);
        g_string_append_printf(all, "\n%s\n%s", title, answer);
        if (!is_one_file) {
            save(student, title, answer, random);
        }
    }
    if (is_one_file) {
        save(student, "answers.txt", all->str, random);
    }
    return g_string_free(all, false);
}

START_TEST(no_mangling_lowers_a_right_students_mark) {
    g_autoptr(GRand) random = seeded_random(_i);
    write_course();
    write_exercise("values", "say(\"bắt đầu\"); say(\"2\"); say(\"sum: 3\"); say(\"hết giờ\");",
                   NULL);
    g_autoptr(GPtrArray) typed = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < STUDENTS; i++) {
        g_autofree char *id = g_strdup_printf("sample-%d", i);
        g_ptr_array_add(typed, hand_in(id, random));
    }
    expect(0, "grade");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    int correct = 0;
    for (int i = 0; i < STUDENTS; i++) {
        g_autofree char *id = g_strdup_printf("sample-%d", i);
        for (size_t j = 0; j < G_N_ELEMENTS(EXERCISES); j++) {
            const cJSON *answer = find_answer(report, id, EXERCISES[j][0]);
            const char *verdict = json_string(answer, "verdict");
            correct += g_str_equal(verdict, "correct");
            ck_assert_msg(g_str_equal(verdict, "correct") || g_str_equal(verdict, "unreadable"),
                          "%s is %s. %s\n%s", EXERCISES[j][0], verdict,
                          json_string(answer, "feedback"), (char *)typed->pdata[i]);
        }
    }
    ck_assert_int_gt(correct, STUDENTS / 2); // to withhold every mark would be no answer
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, no_mangling_lowers_a_right_students_mark, 0, CLASSES);
}
