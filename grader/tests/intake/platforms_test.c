/* Each platform is known by its structure, in any language, and nobody gets another's work. */
#include "intake/reading.h"

static Reading *join(const char *roster, const char *const *files) {
    write_file("roster.csv", roster);
    write_files("class", files);
    return read_as("class", (How){.roster = "roster.csv"});
}

static Reading *read_sheet(const char *text) {
    write_file("sheet.csv", text);
    return read_as("sheet.csv", (How){0});
}

/* The start of a name in a download, and the student whom it names. */
static const char *const UPLOADS[][2] = {
    {"samplea_11_501_", "11 <samplea>"},
    {"Sample A_11_assignsubmission_file_", "11 <Sample A>"},
    {"Quiz_sa_attempt_2026-03-01-10-00-00_", "sa"},
    {"11-77 - Sample A - Mar 1, 2026 905 PM - ", "11 <Sample A>"},
};
static const char *const BORROWED[] = {
    "sampleb_12_502_",
    "Sample B_12_assignsubmission_file_",
    "Quiz_sb_attempt_2026-03-02-10-00-00_",
    "12-77 - Sample B - Mar 2, 2026 905 PM - ",
};

START_TEST(the_end_of_a_name_never_changes_whose_file_it_is) {
    const char *const *upload = UPLOADS[_i / 4];
    g_autofree char *name = g_strconcat(upload[0], BORROWED[_i % 4], "work.txt", NULL);
    write_files("class", FILES(name, "## race\nx"));
    g_autoptr(Reading) reading = read_as("class", (How){0});
    g_autofree char *expected = g_strconcat(upload[1], ": race=x\n", NULL);
    assert_students(reading, expected);
}
END_TEST

START_TEST(a_file_of_another_platform_is_nobodys) {
    write_files("class", FILES("samplea_11_1_race.txt", "x", "sampleb_12_2_race.txt", "y",
                               "Sample A_11_assignsubmission_file_race.txt", "z"));
    g_autoptr(Reading) reading = read_as("class", (How){0});
    assert_students(reading, "11 <samplea>: race=x\n12 <sampleb>: race=y\n");
    assert_contains(reading->strays, "named as Moodle would name it");
}
END_TEST

START_TEST(blackboards_receipt_names_the_student_and_its_last_attempt_counts) {
    g_autoptr(Reading) reading =
        join("Achternaam,Voornaam,Gebruikersnaam,Studentnummer,Toets_1 [Totaal: 10 Score] |41\n"
             "Sample,A,s_a,71,\nSample,B,sb,72,\nSample,C,sc,73,\n",
             FILES("Toets_1_s_a_poging_2026-03-01-10-00-00.txt", "Naam: A Sample (s_a)\n",
                   "Toets_1_s_a_poging_2026-03-01-10-00-00_race.txt", "old",
                   "Toets_1_s_a_poging_2026-03-02-09-00-00.txt", "Naam: A Sample (s_a)\n",
                   "Toets_1_s_a_poging_2026-03-02-09-00-00_race.txt", "new",
                   "Toets_1_sb_poging_2026-03-01-11-00-00.txt",
                   "Naam: B Sample (sb)\n\nTekst:\n<p>## race</p><p>typed</p>\n\nBestanden:\n"));
    assert_students(reading, "s_a <A Sample> @2: race=new\nsb <B Sample> @3: race=typed\n"
                             "sc <C Sample> absent @4:\n");
}
END_TEST

START_TEST(brightspaces_numbers_are_not_those_of_its_sheet) {
    g_autoptr(Reading) reading =
        join("Code,Nom,Prénom,Courriel,Quiz Note <Numérique PointsMax:10>,Fin de ligne\n"
             "#12,Sample,Ann,a@example.org,,#\n#11,Example,Bo,b@example.org,,#\n",
             FILES("11-77 - Ann Sample - Mar 1, 2026 905 AM/race.txt", "old",
                   "11-77 - Ann Sample - Mar 1, 2026 110 PM/race.txt", "new", "index.html", "<p>"));
    assert_students(reading, "11 <Ann Sample> {a@example.org} @2: race=new\n"
                             "11 (roster row 3) <Bo Example> {b@example.org} absent @3:\n");
}
END_TEST

START_TEST(github_classrooms_folders_begin_with_the_assignment) {
    g_autoptr(Reading) reading =
        join("identifier,github_username,github_id,name\n71,sample-a,1,\n72,a,2,\n73,c,3,\n",
             FILES("week-1-sample-a/race.txt", "x", "week-1-a/race.txt", "y"));
    assert_students(reading, "73 absent @4:\nweek-1-a @3: race=y\nweek-1-sample-a @2: race=x\n");
}
END_TEST

START_TEST(gradescopes_index_names_everyone_who_handed_in) {
    static const char INDEX[] =
        "---\nsubmission_72:\n  :submitters:\n  - :name: Sample A\n    :sid: '71'\n"
        "  - :name: Sample C\n    :sid:\n    :email: c@example.org\n";
    g_autoptr(Reading) reading =
        join("SID,Score\n71,\n72,\n", FILES("assignment_5_export/submission_72/race.txt", "x",
                                            "assignment_5_export/submission_9/race.txt", "y",
                                            "assignment_5_export/submission_metadata.yml", INDEX));
    assert_students(reading, "71 <Sample A> @2: race=x\n72 absent @3:\n"
                             "c@example.org <Sample C>: race=x\nsubmission_9: race=y\n");
}
END_TEST

/* A worksheet's header, the word before a number, two statuses and a time. */
static const char *const WORKSHEETS[][5] = {
    {"Mã,Tên,Thư,Trạng thái,Nhóm,Điểm,Tối đa,Đổi,Nộp,Chấm", "Người tham gia ", "Đã nộp -  - ",
     "Chưa nộp -  - ", "\"Chủ Nhật, 1 tháng 3 2026, 9:05 PM\""},
    {"식별자,이름,메일,상태,모둠,성적,최고 성적,변경 가능,제출,채점", "참가자 ", "제출 완료",
     "제출 안 함", "\"2026년 3월 1일, 오후 9:05\""},
    {"Tunniste,Nimi,Posti,Tila,Ryhmä,Arvosana,Enintään,Muutettavissa,Palautus,Arviointi",
     "Osallistuja", "Lähetetty - Arvioitu", "Ei palautusta", "\"1. maaliskuuta 2026, 21.05\""},
};

START_TEST(every_member_of_a_moodle_group_has_its_work) {
    const char *const *words = WORKSHEETS[_i];
    g_autofree char *roster =
        g_strdup_printf("%1$s\n"
                        "%2$s1,Sample A,a@example.org,%3$s,Red,,20,y,%5$s,-\n"
                        "%2$s2,Sample B,b@example.org,%4$s,Blue,,20,y,-,-\n"
                        "%2$s3,Sample C,c@example.org,%3$s,Red,,20,y,%5$s,-\n",
                        words[0], words[1], words[2], words[3], words[4]);
    g_autoptr(Reading) reading = join(roster, FILES("Red_2_assignsubmission_file/race.txt", "x"));
    assert_students(reading, "1 <Sample A> {a@example.org} @2: race=x\n"
                             "2 <Sample B> {b@example.org} absent @3:\n"
                             "3 <Sample C> {c@example.org} @4: race=x\n");
}
END_TEST

START_TEST(moodles_quiz_has_three_spaces_for_a_line_break) {
    g_autoptr(Reading) reading = read_sheet(
        "Họ,Tên,Thư,Trạng thái,Bắt đầu,Kết thúc,Thời gian,Điểm/10,Câu hỏi 1,Trả lời 1\n"
        "Sample,A,a@example.org,Xong,1 tháng 3 2026 9:05,1 tháng 3 2026 9:15,10 phút,-,"
        "Who wins?      f();,one  two   three\n"
        "Sample,A,a@example.org,Đang làm,2 tháng 3 2026 9:05,-,-,-,Who wins?      f();,draft\n");
    assert_students(reading, "a@example.org <A Sample>: race=one  two/three\n");
}
END_TEST

static const char *const TWO_PEOPLE[] = {
    "First name,race\nAnn,x\nAnn,y\n",
    "Name,Last name,race\nAnn,Sample,x\nAnn,Example,y\n",
    "Student ID,Name,race\nN/A,Ann Sample,x\nN/A,Bo Example,y\n",
    "Student ID,Name,race\nkeine,Ann Sample,x\nkeine,Bo Example,y\n",
    "Student ID,Name,race\n123,Ann Sample,x\n123,Bo Example,y\n",
    "Student ID,Name,race\n2.02612E+11,Ann Sample,x\n2.02612E+11,Bo Example,y\n",
    ("ID,Début,Fin,Adresse,Nom,Student number,race\n"
     "1,1/3/26 10:00:00,1/3/26 10:05:00,anonymous,,2,x\n"
     "2,1/3/26 10:00:00,1/3/26 10:06:00,anonymous,,7,y\n"),
};

START_TEST(two_people_in_a_sheet_stay_two) {
    g_autoptr(Reading) reading = read_sheet(TWO_PEOPLE[_i]);
    ck_assert_msg(!reading->error, "%s", reading->error);
    assert_contains(reading->students, ": race=x\n");
    assert_contains(reading->students, ": race=y\n");
    ck_assert(!g_str_has_prefix(reading->students, "1:"));
}
END_TEST

static const char *const MOVED_COUNTERS[] = {
    (",,Id,Début,Fin,Adresse,Nom,race\n,,4,1/3/26 9:00,1/3/26 9:05,a@example.org,,old\n"
     ",,7,1/3/26 9:10,1/3/26 9:15,a@example.org,,new\n"),
    ("Email,race,Id,Début,Fin\na@example.org,old,1,1/3/26 9:00,1/3/26 9:05\n"
     "a@example.org,new,2,1/3/26 9:10,1/3/26 9:15\n"),
};

START_TEST(a_forms_counter_is_no_id_wherever_it_stands) {
    g_autoptr(Reading) reading = read_sheet(MOVED_COUNTERS[_i]);
    assert_students(reading, "a@example.org: race=new\n");
}
END_TEST

START_TEST(a_section_is_no_student) {
    write_files("class", FILES("Mon/ann/race.txt", "1", "Mon/bo/race.txt", "2", "Tue/ann/race.txt",
                               "3", "Tue/cy/race.txt", "4"));
    g_autoptr(Reading) reading = read_as("class", (How){0});
    assert_students(reading,
                    "ann (Mon/ann): race=1\nann (Tue/ann): race=3\nbo: race=2\ncy: race=4\n");
}
END_TEST

START_TEST(a_students_weeks_are_no_students) {
    write_files("class", FILES("ann/week 1/race.txt", "1", "ann/week 2/timers.txt", "2",
                               "bo/week 1/race.txt", "3", "bo/week 2/timers.txt", "4"));
    g_autoptr(Reading) reading = read_as("class", (How){0});
    assert_students(reading, "ann: race=1 timers=2\nbo: race=3 timers=4\n");
}
END_TEST

/* In Shift JIS the second byte of these names is a backslash. */
START_TEST(names_in_a_code_page_stay_apart) {
    write_archive("class.zip", FILES("AAAA/race.txt", "x", "AABB/race.txt", "y"));
    g_autofree char *zip = NULL;
    gsize length = 0;
    ck_assert(g_file_get_contents("class.zip", &zip, &length, NULL));
    for (char *at = zip; at + 5 <= zip + length; at++) {
        if (memcmp(at, "AAAA/", 5) == 0 || memcmp(at, "AABB/", 5) == 0) {
            at[0] = '\x95';
            at[1] = '\\';
        }
    }
    write_bytes("class.zip", zip, length);
    g_autoptr(Reading) reading = read_as("class.zip", (How){0});
    assert_students(reading, "\\x95\\AA: race=x\n\\x95\\BB: race=y\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_end_of_a_name_never_changes_whose_file_it_is, 0, 16);
    tcase_add_test(tests, a_file_of_another_platform_is_nobodys);
    tcase_add_test(tests, blackboards_receipt_names_the_student_and_its_last_attempt_counts);
    tcase_add_test(tests, brightspaces_numbers_are_not_those_of_its_sheet);
    tcase_add_test(tests, github_classrooms_folders_begin_with_the_assignment);
    tcase_add_test(tests, gradescopes_index_names_everyone_who_handed_in);
    tcase_add_loop_test(tests, every_member_of_a_moodle_group_has_its_work, 0,
                        G_N_ELEMENTS(WORKSHEETS));
    tcase_add_test(tests, moodles_quiz_has_three_spaces_for_a_line_break);
    tcase_add_loop_test(tests, two_people_in_a_sheet_stay_two, 0, G_N_ELEMENTS(TWO_PEOPLE));
    tcase_add_loop_test(tests, a_forms_counter_is_no_id_wherever_it_stands, 0, 2);
    tcase_add_test(tests, a_section_is_no_student);
    tcase_add_test(tests, a_students_weeks_are_no_students);
    tcase_add_test(tests, names_in_a_code_page_stay_apart);
}
