/* Students' text and file names stay text, wherever they are written. */
#include "report/markdown.h"
#include "report/sample.h"
#include "report/text.h"

#include <libxml/parser.h>

#define ODD_TEXT "<b>&\"']]> \033[2J\x01\uFFFE\uFFFF ``` %0A ##[error]x\r::add-mask::x"

static const char *const ODD_IDS[] = {"=1+1", "::error::x", "a\n::warning::x", ODD_TEXT, "Å", "Ø"};

static void write_odd_class(void) {
    write_course();
    for (size_t i = 0; i < G_N_ELEMENTS(ODD_IDS); i++) {
        write_answer(ODD_IDS[i], "queues", "main\n" ODD_TEXT "\n::error::x\ntick\n");
        write_answer(ODD_IDS[i], "race", "@SUM(1;2) " ODD_TEXT "\n");
        write_answer(ODD_IDS[i], "::error::stray\n::error::" ODD_TEXT, "x");
    }
    write_answer("not-utf8-\xFF", "race", RACE_RIGHT);
}

/* The runner obeys "::" at the start of a line, and "##[" anywhere. Returns how many lines it would
 * take for annotations with a title, which are ours. */
static int count_commands(const char *log) {
    assert_lacks(log, "##[");
    assert_lacks(log, "\033");
    assert_lacks(log, "\r");
    ck_assert(g_utf8_validate(log, -1, NULL));
    int count = 0;
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(g_strchug(*line), "::")) {
            ck_assert_msg(g_regex_match_simple("^::(error|warning) (file=[^,:]+,line=\\d+,)?"
                                               "title=[^,:]+::",
                                               *line, 0, 0),
                          "a command: %s", *line);
            count++;
        }
    }
    return count;
}

START_TEST(the_log_holds_no_commands_but_ours) {
    write_odd_class();
    g_autoptr(Result) class = loopgrade("grade", "--min-score", "50");
    assert_status(class, 1);
    ck_assert_int_eq(count_commands(class->out) + count_commands(class->err), 0);
    g_autoptr(Result) annotated = loopgrade("grade", "--format", "github");
    ck_assert_int_eq(count_commands(annotated->out), 10);

    for (size_t i = 0; i < G_N_ELEMENTS(ODD_IDS); i++) {
        g_autofree char *folder = g_build_filename("solutions", ODD_IDS[i], NULL);
        g_autoptr(Result) one =
            loopgrade("grade", "--submission", folder, "--format", "github", "--out", "one");
        assert_status(one, 0);
        ck_assert_int_eq(count_commands(one->out) + count_commands(one->err), 3);
        assert_contains(one->out, "%250A");
    }
}
END_TEST

START_TEST(files_hold_the_text_as_text) {
    write_odd_class();
    expect(0, "grade", "--format", "csv,junit,gradescope");
    assert_valid_report("reports/report.json");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    for (size_t i = 0; i < G_N_ELEMENTS(ODD_IDS); i++) {
        assert_answer(report, ODD_IDS[i], "race", "unreadable", 0);
    }
    assert_file_has("reports/gradebook.csv", "\n\"'=1+1\",");
    assert_file_has("reports/review.csv", ",\"'@SUM(1;2) <b>&\"\"'");

    xmlDoc *junit = xmlReadFile("reports/junit.xml", NULL, 0);
    ck_assert_ptr_nonnull(junit);
    xmlChar *text = xmlNodeGetContent(xmlDocGetRootElement(junit));
    assert_contains((char *)text, "<b>&\"']]>");
    xmlFree(text);
    xmlFreeDoc(junit);
    assert_file_has("reports/junit.xml", "classname=\"Å #6\"");
}
END_TEST

START_TEST(markdown_cannot_be_left) {
    g_autoptr(GString) markdown = g_string_new(NULL);
    markdown_append_text(markdown, "a-b|[x](y)<i>\n#");
    markdown_append_block(markdown, "````\n# x");
    ck_assert_str_eq(markdown->str,
                     "a-b\\|\\[x\\]\\(y\\)\\<i\\>\\\\x0a\\#`````text\n````\n# x\n`````\n");
}
END_TEST

START_TEST(file_names_are_safe_and_distinct) {
    g_autofree char *long_id = g_strnfill(300, 'a');
    const char *const ids[] = {"a",   "A",  "../a", "..",    "a/b",
                               "a_b", "-a", "Å",    long_id, long_id + 1};
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        char *name = student_file_name(&(Identity){.id = ids[i]});
        ck_assert_msg(g_regex_match_simple("^[a-z0-9_][a-z0-9_.@+-]{0,99}$", name, 0, 0), "%s",
                      name);
        ck_assert(g_hash_table_add(names, name));
    }
    ck_assert(g_hash_table_contains(names, "a_b"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_log_holds_no_commands_but_ours);
    tcase_add_test(tests, files_hold_the_text_as_text);
    tcase_add_test(tests, markdown_cannot_be_left);
    tcase_add_test(tests, file_names_are_safe_and_distinct);
}
