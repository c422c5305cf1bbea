/* Through the program itself, under caps on memory and processor time. */
#include "intake/reading.h"

#include <archive.h>

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long texts are in pieces

/* The sanitizer reserves terabytes of its own. */
#ifdef __SANITIZE_ADDRESS__
#define CAP_MEMORY ""
#else
#define CAP_MEMORY "ulimit -d $(($1 * 1024)) && "
#endif

#define RIGHT "first\nsecond\n"

static void write_course(void) {
    write_file("exercises/race/exercise.c",
               "#include <loopgrade.h>\nvoid exercise(void) {\n"
               "next_tick(say, \"second\");\nconsole_log(\"first\");\n}\n");
    g_autoptr(Result) result = loopgrade("export", "--out", "keys.json");
    assert_status(result, 0);
}

static Result *grade_capped(const char *mib, const char *solutions) {
    return run("sh", "-c",
               CAP_MEMORY "ulimit -t 60 && exec \"$0\" grade --keys keys.json --solutions \"$2\"",
               LOOPGRADE_PROGRAM, mib, solutions);
}

/* `expected` is "id=verdict id=verdict ". Returns the report's text. */
static char *assert_verdicts(const Result *result, const char *expected) {
    assert_status(result, 0);
    g_autoptr(cJSON) report = read_json("reports/report.json");
    g_autoptr(GString) verdicts = g_string_new(NULL);
    const cJSON *student = NULL;
    cJSON_ArrayForEach(student, json_field(report, "students")) {
        g_string_append_printf(verdicts, "%s=%s ", json_string(student, "id"),
                               json_string(json_field(student, "answers")->child, "verdict"));
    }
    ck_assert_str_eq(verdicts->str, expected);
    return read_file("reports/report.json");
}

static void shell(const char *script) {
    g_autoptr(Result) result = run("sh", "-ec", script);
    assert_status(result, 0);
}

/* Makes "many.tar.gz", with `tens_of_thousands` times as many empty files. Gzip streams add up. */
static void write_many_entries(int tens_of_thousands) {
    struct archive *archive = archive_begin("some.tar");
    for (int i = 0; i < 10000; i++) {
        archive_add(archive, "a/x.png", "", 0);
    }
    archive_end(archive);
    g_autofree char *script = g_strdup_printf("head -c 5120000 some.tar | gzip >some.gz; "
                                              "cat $(yes some.gz | head -n %d) >many.tar.gz",
                                              tens_of_thousands);
    shell(script);
}

/* Makes "bomb.tar.gz": the start of an archive with a file of 4 GiB. */
static void write_bomb(void) {
    shell("truncate -s 4G race.txt; tar -cf - race.txt | head -c 1000000 | gzip >bomb.tar.gz; rm "
          "race.txt");
}

START_TEST(a_class_past_a_limit_is_refused_and_the_last_report_stays) {
    write_course();
    write_file("reports/report.json", "earlier");
    if (_i) {
        write_many_entries(200);
    } else {
        write_bomb();
    }
    g_autoptr(Result) result =
        _i ? grade_capped("400", "many.tar.gz") : grade_capped("100", "bomb.tar.gz");
    assert_status(result, 2);
    assert_contains(result->err, _i ? "2 million entries" : "4 GiB");
    g_autofree char *report = read_file("reports/report.json");
    ck_assert_str_eq(report, "earlier");
}
END_TEST

START_TEST(what_one_student_hands_in_touches_nobody_else) {
    write_course();
    write_bomb();
    write_many_entries(20);
    write_files("class",
                FILES("bomb/", "", "huge/race.txt", RIGHT, "many/", "", "pipe/", "",
                      "right/race.txt", RIGHT, "zero/", "", "vast/answers.txt", "## race\n" RIGHT));
    shell("mv bomb.tar.gz class/bomb; mv many.tar.gz class/many; truncate -s 64G class/huge/* "
          "class/vast/*; "
          "mkfifo class/pipe/race.txt; ln -s /dev/zero class/zero/race.txt");
    g_autoptr(GString) headings = g_string_new("## race\n" RIGHT);
    while (headings->len < 15 << 20) {
        g_string_append(headings, "## x\n");
    }
    write_file("class/headings/answers.txt", headings->str);

    g_autoptr(Result) result = grade_capped("100", "class");
    g_autofree char *report = assert_verdicts(
        result, "bomb=unreadable headings=unreadable huge=unreadable "
                "many=unreadable pipe=unreadable right=correct vast=unreadable zero=unreadable ");
    static const char *const LIMITS[] = {"4 GiB", "10,000 headings", " 1 MiB", "200,000 entries",
                                         "16 MiB"};
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++) {
        assert_contains(report, LIMITS[i]);
    }
}
END_TEST

START_TEST(an_archive_may_be_larger_than_memory) {
    enum { STUDENTS = 15, SIZE = 10 << 20 };
    write_course();
    g_autofree char *notes = g_strnfill(SIZE, ' ');
    g_autoptr(GString) expected = g_string_new(NULL);
    struct archive *archive = archive_begin("class.zip");
    for (int i = 0; i < STUDENTS; i++) {
        g_autofree char *large = g_strdup_printf("%c/notes.txt", 'a' + i);
        g_autofree char *answer = g_strdup_printf("%c/race.txt", 'a' + i);
        archive_add(archive, large, notes, SIZE);
        archive_add(archive, answer, RIGHT, strlen(RIGHT));
        g_string_append_printf(expected, "%c=correct ", 'a' + i);
    }
    archive_end(archive);
    g_autoptr(Result) result = grade_capped("100", "class.zip");
    g_free(assert_verdicts(result, expected->str));
}
END_TEST

START_TEST(a_sheet_past_a_limit_is_refused) {
    write_course();
    shell(_i ? "{ echo student,race; head -c 17000000 /dev/zero | tr '\\0' ,; } >sheet.csv"
             : "truncate -s 64G sheet.csv");
    g_autoptr(Result) result = grade_capped("400", "sheet.csv");
    assert_status(result, 2);
    assert_contains(result->err, _i ? "16 million cells" : "256 MiB");
}
END_TEST

START_TEST(a_download_becomes_a_filled_in_gradebook) {
    write_course();
    write_archive("submissions.zip",
                  FILES("asample_11_1_answers-1.txt", "## race\n" RIGHT,
                        "asample_LATE_12_text.html", "<h1>Quiz: A</h1><p>second<br>first</p>"));
    write_file("grades.csv",
               "Student,ID,Section,Quiz (7)\nPoints Possible,,,1\n\"A, Sample\",11,,\n"
               "\"A, Sample\",12,,\n\"B, Sample\",13,,\n");
    write_file("appeals.csv", "student;exercise;score;reason\n12;Race;0,5;upheld\n");
    g_autoptr(Result) result = loopgrade("grade", "--solutions", "submissions.zip", "--roster",
                                         "grades.csv", "--overrides", "appeals.csv");
    assert_status(result, 0);
    g_autofree char *filled = read_file("reports/roster-graded.csv");
    assert_contains(filled, "\"A, Sample\",11,,1\n\"A, Sample\",12,,0.5\n\"B, Sample\",13,,\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_class_past_a_limit_is_refused_and_the_last_report_stays, 0, 2);
    tcase_add_test(tests, what_one_student_hands_in_touches_nobody_else);
    tcase_add_test(tests, an_archive_may_be_larger_than_memory);
    tcase_add_loop_test(tests, a_sheet_past_a_limit_is_refused, 0, 2);
    tcase_add_test(tests, a_download_becomes_a_filled_in_gradebook);
}

// NOLINTEND(bugprone-suspicious-missing-comma)
