/* Answers the exported questions as a student would, and marks them by the LMS's rules. */
#include "report/sample.h"

#include "report/lms/lms.h"

#include <libxml/HTMLparser.h>
#include <libxml/xpath.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

static const char *const FORMATS[] = {"moodle", "qti"};

/* The text of each node that `path` finds, for g_strfreev. */
static char **G_GNUC_PRINTF(2, 3) texts_at(xmlDoc *document, const char *path, ...) {
    va_list arguments;
    va_start(arguments, path);
    g_autofree char *filled = g_strdup_vprintf(path, arguments);
    va_end(arguments);
    xmlXPathContext *context = xmlXPathNewContext(document);
    xmlXPathObject *found = xmlXPathEvalExpression((xmlChar *)filled, context);
    int count = xmlXPathNodeSetGetLength(found->nodesetval);
    char **texts = g_new0(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        xmlChar *text = xmlNodeGetContent(found->nodesetval->nodeTab[i]);
        texts[i] = g_strdup((char *)text);
        xmlFree(text);
    }
    xmlXPathFreeObject(found);
    xmlXPathFreeContext(context);
    return texts;
}

static xmlDoc *parse_html(const char *html) {
    return htmlReadDoc((xmlChar *)html, NULL, "UTF-8", HTML_PARSE_NOERROR);
}

static char *text_of_html(const char *html) {
    g_autoptr(xmlDoc) page = parse_html(html);
    g_auto(GStrv) texts = texts_at(page, "/html/body");
    return g_strdup(g_strstrip(texts[0]));
}

static xmlDoc *read_export(const char *format, const char *path) {
    g_autoptr(Result) content = g_str_equal(format, "qti") ? run("cmake", "-E", "tar", "xf", path)
                                                           : run("cp", path, "questions.xml");
    assert_status(content, 0);
    g_autofree char *name = NULL;
    if (g_str_equal(format, "qti")) {
        g_autoptr(xmlDoc) manifest = xmlReadFile("imsmanifest.xml", NULL, 0);
        g_auto(GStrv) files = texts_at(manifest, "//*[local-name()='file']/@href");
        g_autoptr(xmlDoc) settings = xmlReadFile(files[1], NULL, 0);
        ck_assert(settings);
        name = g_strdup(files[0]);
    }
    g_autofree char *text = read_file(name ? name : "questions.xml");
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, " xmlns=", " namespace=", 1); // for short paths
    xmlDoc *document = xmlReadDoc((xmlChar *)plain->str, NULL, NULL, 0);
    ck_assert(document);
    return document;
}

static xmlDoc *export_as(const char *format, int status) {
    expect(status, "export", "--format", format, "--out", "quiz");
    return read_export(format, "quiz");
}

/* A typed question. Owns its fields. */
typedef struct {
    char **labels, **lines;
    GHashTable *shares, *feedback; // by an answer in lower case
} Typed;

static void typed_clear(Typed *typed) {
    g_strfreev(typed->labels);
    g_strfreev(typed->lines);
    g_hash_table_unref(typed->shares);
    g_hash_table_unref(typed->feedback);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Typed, typed_clear)

static void list_answer(Typed *typed, const char *text, double share, const char *feedback) {
    ck_assert_msg(g_hash_table_insert(typed->shares, g_ascii_strdown(text, -1),
                                      g_memdup2(&share, sizeof share)),
                  "%s is listed twice", text);
    g_hash_table_insert(typed->feedback, g_ascii_strdown(text, -1), g_strdup(feedback));
}

static void read_gap(Typed *typed, const char *html) {
    const char *gap = strchr(html, '{');
    ck_assert(g_regex_match_simple("^\\{[1-9][0-9]*:SHORTANSWER:[^{}]+\\}</p>$", gap, 0, 0));
    gap = strstr(gap, "ANSWER:") + strlen("ANSWER:");
    g_autofree char *inside = g_strndup(gap, strcspn(gap, "}"));
    g_auto(GStrv) answers = g_strsplit(inside, "~", -1);
    for (char **answer = answers; *answer; answer++) {
        char *end = *answer;
        double share = **answer == '=' ? 1 : g_ascii_strtod(*answer + 1, &end) / 100;
        g_auto(GStrv) parts = g_strsplit(end + 1, "#", 2);
        list_answer(typed, parts[0], share, parts[1] ? parts[1] : "");
    }
}

static Typed read_typed(xmlDoc *document, const char *name) {
    Typed typed = {.shares = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                   .feedback = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_auto(GStrv) html = texts_at(document,
                                  "//question[name/text='%s']/questiontext/text | "
                                  "//item[@title='%s']/presentation/material/mattext",
                                  name, name);
    ck_assert(html[0]);
    // Canvas takes every text that is compared with for a right answer.
    g_auto(GStrv) listed = texts_at(document, "//item[@title='%s']//varequal", name);
    for (char **text = listed; *text; text++) {
        list_answer(&typed, *text, 1, "");
    }
    if (!*listed) {
        read_gap(&typed, html[0]);
    }
    g_autoptr(xmlDoc) page = parse_html(html[0]);
    typed.labels = texts_at(page, "//tbody/tr/th");
    typed.lines = texts_at(page, "//tbody/tr/td");
    return typed;
}

/* What a student types for `lines`, each of which ends in a line break. */
static char *type_order(const Typed *typed, const char *lines, const char *separator) {
    g_auto(GStrv) order = g_strsplit(lines, "\n", -1);
    GString *text = g_string_new(NULL);
    for (char **line = order; **line; line++) {
        int row = 0;
        while (typed->lines[row] && !g_str_equal(typed->lines[row], *line)) {
            row++;
        }
        ck_assert_msg(typed->lines[row], "no label for %s", *line);
        g_string_append_printf(text, "%s%s", line > order ? separator : "", typed->labels[row]);
    }
    return g_string_free(g_string_ascii_down(text), FALSE);
}

static double share_of(const Typed *typed, const char *lines, const char *separator) {
    g_autofree char *text = type_order(typed, lines, separator);
    const double *share = g_hash_table_lookup(typed->shares, text);
    return share ? *share : 0;
}

static guint count_right(const Typed *typed) {
    g_autoptr(GList) shares = g_hash_table_get_values(typed->shares);
    guint count = 0;
    for (const GList *share = shares; share; share = share->next) {
        count += *(double *)share->data == 1;
    }
    return count;
}

START_TEST(accepts_exactly_the_legal_orders) {
    write_exercise("mixed",
                   "set_timeout(say, \"ab*\", 0); set_immediate(say, \"AB*\");"
                   "next_tick(say, \"{:SA:=xy} ~ <em> & \\xEF\\xBF\\xBD\");",
                   NULL);
    const char *const lines[] = {"ab*", "AB*", "{:SA:=xy} ~ <em> & \uFFFD"};
    g_autoptr(xmlDoc) document = export_as(FORMATS[_i], 0);
    g_auto(Typed) typed = read_typed(document, "mixed");
    const char *const separators[] = {" ", ", ", ",", ""};
    for (int n = 0; n < 27 * 4; n++) {
        int a = n % 3, b = n / 3 % 3, c = n / 9 % 3;
        g_autofree char *order = g_strjoin("\n", lines[a], lines[b], lines[c], "", NULL);
        bool is_legal = a == 2 && b + c == 1;
        ck_assert_msg((share_of(&typed, order, separators[n / 27]) == 1) == is_legal, "%s", order);
    }
    ck_assert_uint_eq(count_right(&typed), 2 * 4);
}
END_TEST

START_TEST(a_misconception_earns_on_moodle_what_grade_gives_it) {
    write_course();
    write_answer("sample-a", "queues", QUEUES_SWAPPED);
    expect(0, "grade", "--feedback", "hint");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    double score = number_at(find_answer(report, "sample-a", "queues"), "score");

    g_autoptr(xmlDoc) moodle = export_as("moodle", 0);
    g_auto(Typed) typed = read_typed(moodle, "queues");
    ck_assert_double_gt(score, 0);
    ck_assert_double_eq_tol(2 * share_of(&typed, QUEUES_SWAPPED, " "), score, 0.005);
    g_autofree char *swapped = type_order(&typed, QUEUES_SWAPPED, " ");
    assert_contains((char *)g_hash_table_lookup(typed.feedback, swapped), "nextTick");
    assert_file_has("quiz", "{2:SHORTANSWER:=");

    g_autoptr(xmlDoc) qti = export_as("qti", 0);
    g_auto(Typed) on_canvas = read_typed(qti, "queues");
    ck_assert_double_eq(share_of(&on_canvas, QUEUES_SWAPPED, " "), 0);
    ck_assert_double_eq(share_of(&on_canvas, QUEUES_RIGHT, " "), 1);
}
END_TEST

START_TEST(labels_cannot_be_taken_for_lines_and_give_nothing_away) {
    write_exercise("letters", "say(\"B\"); say(\"A\"); say(\"B\"); if (0) say(\"never\");", NULL);
    write_exercise("both", "say(\"tick B\"); say(\"1: start\");", NULL);
    write_exercise("silent", "", NULL);
    write_exercise("blank", "say(\"took …\"); if (0) say(\"took 5\");", NULL);
    g_autoptr(xmlDoc) document = export_as(FORMATS[_i], 0);
    g_auto(Typed) letters = read_typed(document, "letters");
    ck_assert_str_eq(letters.labels[0], "1");
    ck_assert_double_eq(share_of(&letters, "B\nA\nB\n", " "), 1);
    ck_assert_double_eq(share_of(&letters, "B\nA\nB\nnever\n", " "), 0);
    ck_assert_double_eq(share_of(&letters, "B\nA\nB\n(crashes)\n", " "), 0);
    g_auto(Typed) both = read_typed(document, "both");
    ck_assert_str_eq(both.labels[0], "L1");
    g_auto(Typed) silent = read_typed(document, "silent");
    ck_assert_double_eq(share_of(&silent, "(nothing)\n", " "), 1);
    g_auto(Typed) blank = read_typed(document, "blank");
    ck_assert_double_eq(share_of(&blank, "took …\n", " "), 1);
    ck_assert(!g_strv_contains((const char *const *)blank.lines, "took 5"));
}
END_TEST

START_TEST(every_order_is_a_choice_among_impossible_ones) {
    write_course();
    g_autoptr(xmlDoc) document = export_as(FORMATS[_i], 0);
    g_auto(GStrv) right = texts_at(document, "//answer[@fraction='50']/text | "
                                             "//response_label[@ident=//and/varequal]//mattext");
    g_auto(GStrv) wrong =
        texts_at(document, "//answer[@fraction='-50']/text | "
                           "//response_label[@ident=//and/not/varequal]//mattext");
    ck_assert_uint_eq(g_strv_length(right), 2);
    ck_assert_uint_eq(g_strv_length(wrong), 4);
    for (int i = 0; i < 6; i++) {
        g_autofree char *text = text_of_html(i < 2 ? right[i] : wrong[i - 2]);
        ck_assert_msg((g_str_equal(text, "timeout → immediate") ||
                       g_str_equal(text, "immediate → timeout")) == (i < 2),
                      "%s", text);
    }
}
END_TEST

START_TEST(tells_no_more_than_its_level) {
    write_exercise("queues",
                   "queue_microtask(say, \"job\"); next_tick(say, \"tick\"); /* COMMENT */",
                   "{\"explanation\": \"EXPLANATION\"}");
    const char *const levels[] = {"score", "hint", "full"};
    for (int i = 0; i < 3; i++) {
        expect(0, "export", "--format", "moodle", "--feedback", levels[i]);
        g_autofree char *xml = read_file("reports/moodle.xml");
        assert_lacks(xml, "COMMENT");
        ck_assert_int_eq(strstr(xml, "nextTick") != NULL, i >= 1);
        ck_assert_int_eq(strstr(xml, "EXPLANATION") != NULL, i == 2);
    }
    expect(2, "export", "--format", "qti", "--visibility", "hidden");
}
END_TEST

START_TEST(what_cannot_be_graded_is_left_out_by_name) {
    write_exercise("fine", "say(\"\\xEF\\xBF\\xBF\");", NULL);
    write_exercise("half", "say(\"a\");", "{\"points\": 0.5}");
    write_exercise("long", "for (int i = 0; i < 61; i++) say(\"a\");", NULL);
    write_exercise("withdrawn", "say(\"a\");", "{\"void\": true}");
    g_autoptr(Result) result = loopgrade("export", "--format", FORMATS[_i], "--out", "quiz");
    assert_status(result, 1);
    assert_contains(result->err, "long is left out: it prints 61 lines");
    assert_contains(result->err, "withdrawn is left out");
    ck_assert_int_eq(strstr(result->err, "half is left out") != NULL, _i == 0);
    g_autoptr(xmlDoc) document = read_export(FORMATS[_i], "quiz");
    g_auto(GStrv) names = texts_at(document, "//question/name | //item/@title");
    g_autofree char *all = g_strjoinv(" ", names);
    ck_assert_str_eq(all, _i == 0 ? "fine" : "fine half");

    expect(2, "export", "--format", FORMATS[_i], "--only", "long", "--out", "none");
    ck_assert(!g_file_test("none", G_FILE_TEST_EXISTS));
}
END_TEST

static Item *plain_item(const char *name) {
    Item *item = g_new(Item, 1);
    *item = (Item){ITEM_TICKED,   g_strdup(name), 2,
                   g_strdup("?"), g_strdup(""),   g_array_new(false, false, sizeof(ItemAnswer))};
    return item;
}

START_TEST(one_item_is_drawn_from_a_group) {
    g_autoptr(LmsQuiz) quiz = lms_quiz_new("week 1");
    lms_quiz_add(quiz, "race", plain_item("race a"));
    lms_quiz_add(quiz, "race", plain_item("race b"));
    lms_quiz_add(quiz, "stack", plain_item("stack"));
    ck_assert_double_eq(lms_quiz_points(quiz), 4);
    FILE *stream = fopen("quiz", "w");
    ck_assert((_i == 0 ? MOODLE_QUIZ : QTI_QUIZ).write(stream, quiz, NULL));
    ck_assert_int_eq(fclose(stream), 0);
    g_autoptr(xmlDoc) document = read_export(FORMATS[_i], "quiz");
    g_auto(GStrv) drawn = texts_at(
        document, "//section[selection_ordering//selection_number=1]/item/@title | //question"
                  "[preceding::category[1]/text='loopgrade/race']/name");
    g_autofree char *all = g_strjoinv(", ", drawn);
    ck_assert_str_eq(all, "race a, race b");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, accepts_exactly_the_legal_orders, 0, 2);
    tcase_add_test(tests, a_misconception_earns_on_moodle_what_grade_gives_it);
    tcase_add_loop_test(tests, labels_cannot_be_taken_for_lines_and_give_nothing_away, 0, 2);
    tcase_add_loop_test(tests, every_order_is_a_choice_among_impossible_ones, 0, 2);
    tcase_add_test(tests, tells_no_more_than_its_level);
    tcase_add_loop_test(tests, what_cannot_be_graded_is_left_out_by_name, 0, 2);
    tcase_add_loop_test(tests, one_item_is_drawn_from_a_group, 0, 2);
}
