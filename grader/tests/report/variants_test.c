/* Dealing variants, and marking each student against their own. */
#include "report/sample.h"

#include "base/files.h"

static const char *const WORDS[] = {"ant", "bee", "cod"};

static void write_variant(const char *name, const char *word, const char *comment) {
    g_autofree char *folder = g_strconcat("pick/variants/", name, NULL);
    g_autofree char *body = g_strdup_printf(
        "%snext_tick(say, \"late-%s\");\nconsole_log(\"early-%s\");", comment, word, word);
    write_exercise(folder, body, NULL);
}

/* `pick`, whose variants 01, 02 and 03 each print their word; and `plain`, which has none. */
static void write_variants(void) {
    g_unsetenv("GITHUB_STEP_SUMMARY");
    write_exercise("plain", "console_log(\"only\");", NULL);
    write_file("exercises/pick/exercise.json", "{\"points\": 2}");
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        g_autofree char *name = g_strdup_printf("0%zu", i + 1);
        write_variant(name, WORDS[i], "");
    }
}

/* The one word that the copy's program has. */
static const char *word_in(const char *copy) {
    g_autofree char *path = g_strdup_printf("handout/%s/exercises/pick/exercise.c", copy);
    g_autofree char *program = read_file(path);
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        if (strstr(program, WORDS[i])) {
            return WORDS[i];
        }
    }
    ck_abort_msg("%s has none of the words", path);
}

static void hand_in(const char *student, const char *above, const char *word) {
    g_autofree char *path = g_strdup_printf("solutions/%s/answers.txt", student);
    g_autofree char *text =
        g_strdup_printf("%s## pick\nearly-%s\nlate-%s\n## plain\nonly\n", above, word, word);
    write_file(path, text);
}

static void deal_to_three(void) {
    write_variants();
    write_file("class.csv", "id,name,email\n101,Sample One,one@example.org\n"
                            "102,Sample Two,two@example.org\n103,Sample Three,three@example.org\n");
    expect(0, "handout", "--roster", "class.csv");
}

static void assert_withheld(const cJSON *report, const char *id, const char *reason) {
    assert_answer(report, id, "pick", "unreadable", 0);
    assert_contains(json_string(find_answer(report, id, "pick"), "feedback"), reason);
    ck_assert_str_eq(json_string(find_student(report, id), "standing"), "in_review");
}

START_TEST(the_deal_is_even_and_a_late_joiner_moves_nobody) {
    write_variants();
    g_autoptr(GString) roster = g_string_new("id\n");
    for (int i = 0; i < 7; i++) {
        g_string_append_printf(roster, "s%d\n", i);
    }
    write_file("class.csv", roster->str);
    expect(0, "handout", "--roster", "class.csv");
    g_autofree char *before = read_file("assigned.csv");
    ck_assert(g_str_has_prefix(before, "student,exercise,variant\ns0,pick,0"));

    g_string_insert(roster, strlen("id\n"), "a7\na8\n");
    write_file("class.csv", roster->str);
    expect(0, "handout", "--roster", "class.csv");
    g_autofree char *after = read_file("assigned.csv");
    ck_assert(g_str_has_prefix(after, before));
    for (size_t i = 1; i <= G_N_ELEMENTS(WORDS); i++) {
        g_autofree char *row_end = g_strdup_printf(",pick,0%zu\n", i);
        g_auto(GStrv) pieces = g_strsplit(after, row_end, -1);
        ck_assert_uint_eq(g_strv_length(pieces) - 1, 3);
    }
}

START_TEST(handouts_at_once_lose_no_row) {
    write_variants();
    const char *script = "for s in 1 2 3 4; do printf 'id\\ns%s\\n' $s >$s.csv;"
                         " \"$0\" handout --roster $s.csv --out out$s & done;"
                         " wait; cut -d, -f1 assigned.csv | sort";
    g_autoptr(Result) result = run("sh", "-c", script, LOOPGRADE_PROGRAM);
    assert_contains(result->out, "\ns1\ns2\ns3\ns4\n");
    expect(2, "handout", "--versions", "1", "--out", "exercises/.");
}

static void assert_shows_only(const char *folder, const char *own) {
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        g_autofree char *line = g_strconcat("early-", WORDS[i], NULL);
        g_autoptr(Result) found = run("grep", "-rq", line, folder);
        assert_status(found, WORDS[i] == own ? 0 : 1);
    }
}

START_TEST(a_student_sees_nothing_of_the_others) {
    deal_to_three();
    assert_folder_is("handout/101", "README.md answers.txt exercises sheet.html");
    assert_folder_is("handout/101/exercises/pick", "exercise.c");
    assert_shows_only("handout/101", word_in("101"));
    g_autofree char *sheet = read_file("handout/101/sheet.html");
    assert_contains(sheet, "value=\"101\" readonly");
    assert_lacks(sheet, "Sample Two");
    assert_file_has("handout/print.html", "Sample Two");
    assert_file_has("reports/handout-marking.html", "early-cod\nlate-cod");

    // The two answers are as wrong in the same place, and their walkthroughs must not be mixed up.
    for (const char *const *id = (const char *[]){"101", "102", NULL}; *id; id++) {
        g_autofree char *text = g_strdup_printf("late-%s\nearly-%s\n", word_in(*id), word_in(*id));
        write_answer(*id, "pick", text);
    }
    expect(0, "grade", "--format", "html");
    assert_shows_only("reports/students/102.html", word_in("102"));
    expect(0, "grade", "--submission", "solutions/102", "--feedback", "full", "--format", "html",
           "--out", "own");
    assert_shows_only("own", word_in("102"));
}

START_TEST(each_is_marked_against_their_own) {
    deal_to_three();
    hand_in("101", "", word_in("101"));
    hand_in("102", "", word_in("101"));
    hand_in("999", "", word_in("101"));
    expect(1, "grade", "--roster", "class.csv");
    assert_valid_report("reports/report.json");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_answer(report, "101", "pick", "correct", 2);
    ck_assert_double_eq(number_at(find_answer(report, "102", "pick"), "score"), 0);
    ck_assert_str_ne(json_string(find_answer(report, "101", "pick"), "variant"),
                     json_string(find_answer(report, "102", "pick"), "variant"));
    assert_answer(report, "103", "pick", "missing", 0);
    assert_withheld(report, "999", "assigned.csv has none");
    assert_answer(report, "999", "plain", "correct", 1);
}

START_TEST(the_figures_are_of_those_with_a_mark) {
    deal_to_three();
    hand_in("101", "", word_in("101"));
    hand_in("999", "", word_in("101"));
    expect(1, "grade", "--roster", "class.csv");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    const cJSON *summary = json_field(report, "summary");
    ck_assert_double_eq(number_at(summary, "students"), 4);
    ck_assert_double_eq(number_at(summary, "marked"), 1);
    ck_assert_double_eq(number_at(summary, "mean"), 3);
    ck_assert_double_eq(number_at(summary, "median"), 3);
    ck_assert_double_eq(number_at(summary, "lowest"), 3);
}

START_TEST(a_platforms_number_counts_only_through_the_roster) {
    deal_to_three();
    g_autofree char *text = g_strdup_printf("early-%s\nlate-%s\n", word_in("103"), word_in("103"));
    write_file("solutions/Sample Three_101_assignsubmission_file_/pick.txt", text);
    expect(1, "grade");
    g_autoptr(cJSON) alone = read_json("reports/report.json");
    assert_withheld(alone, "101", "--roster");
    expect(0, "grade", "--roster", "class.csv");
    g_autoptr(cJSON) joined = read_json("reports/report.json");
    assert_answer(joined, "101", "pick", "correct", 2);
}

START_TEST(a_changed_program_withholds_its_marks) {
    write_variants();
    write_file("assigned.csv", "Student;Variant;Exercise;note\r\ns1;1;pick;kept\r\ns2;2;pick;\r\n");
    write_file("class.csv", "id\ns1\ns2\ns3\n");
    expect(0, "handout", "--roster", "class.csv");
    assert_file_has("assigned.csv", "s1;1;pick;kept\r\ns2;2;pick;\r\ns3;03;pick;\r\n");
    // Courses keep these digests, so this one may never change.
    assert_file_has("handed-out.json", "b6a18e9876c251bc");
    hand_in("s1", "", "ant");
    hand_in("s2", "", "bee");

    write_variant("01", "elk", "");
    write_variant("02", "bee", "// A comment changes nothing.\r\n");
    expect(1, "grade");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_withheld(report, "s1", "has changed since it was handed out");
    assert_answer(report, "s2", "pick", "correct", 2);
    expect(1, "check", "--runs", "0", "--node-runs", "0");

    expect(2, "handout", "--roster", "class.csv");
    expect(0, "handout", "--roster", "class.csv", "--renew");
    hand_in("s1", "", "elk");
    expect(0, "grade");
}

START_TEST(the_original_never_stands_in) {
    deal_to_three();
    hand_in("101", "", word_in("101"));
    write_exercise("pick", "console_log(\"original\");", NULL);
    remove_tree("exercises/pick/variants");
    expect(1, "grade");
    g_autoptr(cJSON) gone = read_json("reports/report.json");
    assert_withheld(gone, "101", "no longer in the course");

    write_variants();
    remove_tree("assigned.csv");
    expect(1, "grade");
    g_autoptr(cJSON) lost = read_json("reports/report.json");
    assert_withheld(lost, "101", "no record of who has which");
    expect(2, "handout");
}

START_TEST(a_deal_in_doubt_is_refused) {
    write_variants();
    write_file("class.csv", "id,name\n007,Sample One\n7,Sample Two\n");
    g_autoptr(Result) twins = loopgrade("handout", "--roster", "class.csv");
    assert_status(twins, 2);
    assert_contains(twins->err, "does not tell this student from the others");
    assert_folder_is(".", "class.csv exercises");

    hand_in("s1", "", "ant");
    write_file("assigned.csv", "student,exercise,variant\ns1,pick,01\nS1,pick,02\n");
    g_autoptr(Result) twice = loopgrade("grade");
    assert_status(twice, 2);
    assert_contains(twice->err, "assigned.csv, row 3");
}

START_TEST(an_answer_names_its_paper) {
    write_variants();
    expect(0, "handout", "--versions", "2");
    assert_file_has("handout/B/answers.txt", "\nPaper: B\n");
    assert_file_has("handout/B/sheet.html", "data-paper=\"B\"");
    assert_file_has("reports/handout-marking.html", "Paper B");
    const char *word = word_in("B");
    g_autofree char *right = g_strdup_printf("early-%s\nlate-%s\n", word, word);
    g_autofree char *named = g_strconcat("version b\n", right, NULL);
    g_autofree char *sheet = g_strdup_printf(
        "loopgrade answer sheet 1\nstudent: sheet\npaper: B\n## pick\n| early-%s\n| late-%s\nend\n",
        word, word);
    hand_in("typed", "Sample One\n**Paper: B**\n", word);
    write_answer("first-line", "pick", named);
    write_answer("own-file", "pick", right);
    write_answer("own-file", "paper", "b\n");
    write_answer("sheet", "answers", sheet);
    hand_in("silent", "", word);
    hand_in("unknown", "Paper: C\n", word);
    hand_in("both", "Paper: A\nPaper: B\n", word);
    expect(1, "grade");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    for (const char *const *id = (const char *[]){"typed", "first-line", "own-file", "sheet", NULL};
         *id; id++) {
        assert_answer(report, *id, "pick", "correct", 2);
    }
    assert_withheld(report, "silent", "does not say which paper");
    assert_withheld(report, "unknown", "paper \"C\"");
    assert_withheld(report, "both", "paper \"A or B\"");

    g_autofree char *rows =
        g_strdup_printf("id,Which paper?,pick\nr1,Paper B,\"%s\"\nr2,,\"%s\"\n", right, right);
    write_file("responses.csv", rows);
    expect(1, "grade", "--solutions", "responses.csv");
    g_autoptr(cJSON) responses = read_json("reports/report.json");
    assert_answer(responses, "r1", "pick", "correct", 2);
    assert_withheld(responses, "r2", "does not say which paper");
}

START_TEST(a_dealt_student_cannot_choose_a_paper) {
    write_variants();
    write_file("assigned.csv", "student,exercise,variant\ns1,pick,01\n");
    write_file("papers.csv", "paper,exercise,variant\nA,pick,02\n");
    g_autoptr(Result) printed = loopgrade("handout", "--versions", "1");
    assert_contains(printed->err, "pick is dealt in assigned.csv too");
    hand_in("s1", "Paper: A\n", "bee");
    expect(1, "grade");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_withheld(report, "s1", "another variant");
}

START_TEST(exported_keys_carry_the_deal) {
    deal_to_three();
    expect(0, "export", "--out", "keys.json");
    hand_in("work", "", word_in("102"));
    remove_tree("exercises");
    write_file("assigned.csv", "student,exercise,variant\nwork,pick,01\n");
    expect(1, "grade", "--keys", "keys.json", "--submission", "solutions/work");

    expect(0, "grade", "--keys", "keys.json", "--submission", "solutions/work", "--student", "102",
           "--min-score", "100");
    write_file("who.json", "{\"users\": [{\"id\": 101, \"email\": \"two@example.org\"}]}");
    expect(0, "grade", "--keys", "keys.json", "--submission", "solutions/work", "--submitter",
           "who.json", "--min-score", "100");
    write_file("who.json", "{\"users\": [{\"email\": \"two@example.org\"}, {\"email\": \"x\"}]}");
    expect(1, "grade", "--keys", "keys.json", "--submission", "solutions/work", "--submitter",
           "who.json");
    assert_file_has("reports/report.json", "The work is a group's");
}

START_TEST(an_lms_draws_from_the_variants) {
    write_variants();
    expect(0, "export", "--format", "moodle");
    assert_file_has("reports/moodle.xml", "<text>loopgrade/pick</text>");
    assert_file_has("reports/moodle.xml", "<text>pick/variants/03</text>");
}

START_TEST(an_lms_draws_no_published_variant) {
    write_variants();
    expect(0, "practice", "--variants", "2");
    expect(0, "export", "--format", "moodle", "--out", "quiz.xml");
    g_autofree char *quiz = read_file("quiz.xml");
    assert_contains(quiz, "early-cod");
    assert_lacks(quiz, "early-ant");
    assert_lacks(quiz, "early-bee");

    expect(0, "practice");
    g_autoptr(Result) result = loopgrade("export", "--format", "qti");
    assert_status(result, 1);
    assert_contains(result->err, "every variant is on a practice page");
}

START_TEST(check_and_run_know_variants) {
    deal_to_three();
    g_autoptr(Result) own = loopgrade("run", "exercises/pick", "--student", "102", "--runs", "0");
    assert_status(own, 0);
    assert_contains(own->out, word_in("102"));
    hand_in("s", "", "cod");
    g_autoptr(Result) explained =
        loopgrade("explain", "exercises/pick", "solutions/s", "--variant", "03");
    assert_contains(explained->out, "2 of 2");
    expect(0, "check", "--strict", "--runs", "0", "--node-runs", "0");

    write_variant("04", "ant", "");
    write_file("exercises/pick/variants/02/reference.txt", "late-bee\nearly-bee\n");
    g_autoptr(Result) checked = loopgrade("check", "--runs", "0", "--node-runs", "0");
    assert_status(checked, 1);
    assert_contains(checked->out, "FAIL  pick/variants/02");
    assert_contains(checked->out, "01 and 04 share a legal order");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_deal_is_even_and_a_late_joiner_moves_nobody);
    tcase_add_test(tests, handouts_at_once_lose_no_row);
    tcase_add_test(tests, a_student_sees_nothing_of_the_others);
    tcase_add_test(tests, each_is_marked_against_their_own);
    tcase_add_test(tests, the_figures_are_of_those_with_a_mark);
    tcase_add_test(tests, a_platforms_number_counts_only_through_the_roster);
    tcase_add_test(tests, a_changed_program_withholds_its_marks);
    tcase_add_test(tests, the_original_never_stands_in);
    tcase_add_test(tests, a_deal_in_doubt_is_refused);
    tcase_add_test(tests, an_answer_names_its_paper);
    tcase_add_test(tests, a_dealt_student_cannot_choose_a_paper);
    tcase_add_test(tests, exported_keys_carry_the_deal);
    tcase_add_test(tests, an_lms_draws_from_the_variants);
    tcase_add_test(tests, an_lms_draws_no_published_variant);
    tcase_add_test(tests, check_and_run_know_variants);
}
