/* --locale, through the real program. */
#include "intake/paper.h"
#include "support/support.h"

#define TITLES "{\"en\": \"Two queues\", \"vi\": \"Hai hàng đợi\"}"

static void write_course(const char *settings) {
    write_file("exercises/queues/exercise.c", "#include <loopgrade.h>\n"
                                              "void exercise(void) {\n"
                                              "    set_immediate(say, \"later\");\n"
                                              "    next_tick(say, \"sooner\");\n"
                                              "}\n");
    write_file("exercises/queues/exercise.json", settings);
    write_file("solutions/sample-a/answers.txt", "## Hai hàng đợi\nsooner\nlater\n");
    write_file("solutions/sample-b/answers.txt", "## Two queues\nlater\nsooner\n");
}

static void write_translated_course(void) {
    write_course(
        "{\"title\": " TITLES ", \"question\": {\"fr\": \"Quoi ?\", \"en\": \"What?\"}, "
        "\"explanation\": {\"en\": \"Ticks go first.\", \"vi-VN\": \"Tick chạy trước.\"}}");
}

static const cJSON *answer_of(const cJSON *report, int student) {
    return json_field(cJSON_GetArrayItem(json_field(report, "students"), student), "answers")
        ->child;
}

static const struct {
    const char *locale, *title, *feedback;
} LOCALES[] = {{"en", "Two queues", "cannot come before"},
               {"vi", "Hai hàng đợi", "không thể đến trước"},
               {"vi_VN.UTF-8", "Hai hàng đợi", "không thể đến trước"}};

START_TEST(the_locale_changes_the_words_and_no_verdict) {
    write_translated_course();
    g_autoptr(Result) result = loopgrade("grade", "--locale", LOCALES[_i].locale);
    assert_status(result, 0);
    g_autoptr(cJSON) report = read_json("reports/report.json");
    ck_assert_str_eq(json_string(json_field(report, "exercises")->child, "title"),
                     LOCALES[_i].title);
    ck_assert_str_eq(json_string(answer_of(report, 0), "verdict"), "correct");
    ck_assert_str_eq(json_string(answer_of(report, 1), "verdict"), "wrong");
    assert_contains(json_string(answer_of(report, 1), "feedback"), LOCALES[_i].feedback);
}

START_TEST(exported_keys_keep_their_locale_and_every_text) {
    write_translated_course();
    g_autoptr(Result) exported = loopgrade("export", "--locale", "vi", "--out", "keys.json");
    assert_status(exported, 0);
    g_autoptr(Result) result = _i == 0 ? loopgrade("grade", "--keys", "keys.json", "--locale", "en")
                                       : loopgrade("grade", "--keys", "keys.json");
    assert_status(result, 0);
    g_autofree char *report = read_file("reports/report.json");
    assert_contains(report, LOCALES[_i].title);
    assert_contains(report, LOCALES[_i].feedback);
}

START_TEST(explain_the_handout_and_a_quiz_are_translated) {
    write_translated_course();
    g_autoptr(Result) explained = loopgrade("explain", "exercises/queues", "--locale", "vi");
    assert_contains(explained->out, "Trước event loop");
    assert_contains(explained->out, "Tick chạy trước.");

    g_autoptr(Result) handed = loopgrade("handout", "--locale", "vi");
    assert_status(handed, 0);
    g_autofree char *sheet = read_file("handout/sheet.html");
    assert_contains(sheet, "lang=\"vi\"");
    assert_contains(sheet, "Mã sinh viên");
    assert_contains(sheet, "What?"); // English stands in for a missing text

    g_autoptr(Result) exported =
        loopgrade("export", "--format", "moodle", "--locale", "vi", "--out", "quiz.xml");
    assert_status(exported, 0);
    g_autofree char *quiz = read_file("quiz.xml");
    assert_contains(quiz, "Hai hàng đợi");
    assert_contains(quiz, "Nhãn");
}

/* What a student hands in, and a part of what they are told of it. */
static const struct {
    const char *file, *text, *told;
} MISHAPS[] = {
    {"answers.txt", "## queues\nsooner\nlater\n", "đã được đọc"},
    {"answers.txt", "", "Không tìm thấy câu trả lời"},
    {"answers.txt", "## queues\n## queus\nsooner\n", "Có phải ý bạn là queues?"},
    {"answers.txt", "## queues\nsooner\n## queues\nlater\n", "Có hai câu trả lời khác nhau"},
    {"answers.txt", "\xFF\xFE", "không phải văn bản UTF-8"},
    {"queues.pdf", "%PDF", "Loại file này không được đọc"},
    {"scan.png", "?", "Hãy nộp văn bản thuần"},
    {"work.zip", "?", "không phải file nén"},
};

START_TEST(what_went_wrong_with_an_upload_is_translated) {
    write_course("{}");
    g_autofree char *path = g_strconcat("work/", MISHAPS[_i].file, NULL);
    write_file(path, MISHAPS[_i].text);
    g_autoptr(Result) result =
        loopgrade("grade", "--submission", "work", "--format", "gradescope", "--locale", "vi");
    g_autoptr(cJSON) results = read_json("reports/results.json");
    const char *told = json_string(results, "output");
    assert_contains(told, MISHAPS[_i].told);
    ck_assert_msg(!g_regex_match_simple("\\b(is|the|not|no|in)\\b", told, G_REGEX_CASELESS, 0),
                  "English is left in: %s", told);
}

START_TEST(an_annotation_keeps_its_place_in_any_language) {
    write_course("{}");
    g_unsetenv("GITHUB_WORKSPACE");
    g_unsetenv("GITHUB_STEP_SUMMARY");
    write_file("work/answers.txt", "\n\n## queues\nlater\nsooner\n");
    g_autoptr(Result) result = loopgrade("grade", "--submission", "work", "--format", "github",
                                         "--locale", LOCALES[_i].locale);
    assert_contains(result->out, "::error file=work/answers.txt,line=3,");
}

static const struct {
    const char *line, *paper;
} PAPERS[] = {
    {"Đề: A", "A"}, {"Mã đề b", "B"}, {"de so: C", "C"}, {"Đề bài", NULL}, {"Plan B", NULL}};

START_TEST(a_paper_is_named_in_any_language) {
    g_autofree char *paper = paper_in_line(PAPERS[_i].line);
    ck_assert_pstr_eq(paper, PAPERS[_i].paper);
}

START_TEST(an_unknown_locale_is_refused) {
    write_translated_course();
    g_autoptr(Result) result = loopgrade("grade", "--locale", "xx");
    assert_status(result, 2);
    assert_contains(result->err, "en, vi");
}

static const char *const BAD_TITLES[] = {"{}", "{\"en\": 1}", "{\"Vietnamese\": \"a\"}",
                                         "{\"vi\": \"a\", \"VI\": \"b\"}", "[\"a\"]"};

START_TEST(a_malformed_text_is_refused) {
    g_autofree char *settings = g_strdup_printf("{\"title\": %s}", BAD_TITLES[_i]);
    write_course(settings);
    g_autoptr(Result) result = loopgrade("run", "exercises/queues");
    assert_status(result, 2);
    assert_contains(result->err, "\"title\" must be");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_locale_changes_the_words_and_no_verdict, 0,
                        G_N_ELEMENTS(LOCALES));
    tcase_add_loop_test(tests, exported_keys_keep_their_locale_and_every_text, 0, 2);
    tcase_add_test(tests, explain_the_handout_and_a_quiz_are_translated);
    tcase_add_loop_test(tests, a_paper_is_named_in_any_language, 0, G_N_ELEMENTS(PAPERS));
    tcase_add_loop_test(tests, what_went_wrong_with_an_upload_is_translated, 0,
                        G_N_ELEMENTS(MISHAPS));
    tcase_add_loop_test(tests, an_annotation_keeps_its_place_in_any_language, 0, 2);
    tcase_add_test(tests, an_unknown_locale_is_refused);
    tcase_add_loop_test(tests, a_malformed_text_is_refused, 0, G_N_ELEMENTS(BAD_TITLES));
}
