/* Archives, sound and unsound, and the downloads of Canvas and Moodle. */
#include "intake/reading.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long texts are in pieces

static const char *const FORMATS[] = {"class.zip", "class.tar", "class.tar.gz", "class.tar.xz",
                                      "class.7z"};

START_TEST(each_format_is_read) {
    write_archive(FORMATS[_i],
                  FILES("b/race.txt", "y", "./a/race.txt", "x", "b/timers.txt", "z", "zoë/", "",
                        "__MACOSX/a/._race.txt", "junk", "a/._timers.txt", "junk"));
    g_autoptr(Reading) reading = read_class(FORMATS[_i]);
    assert_students(reading, "a: race=x\nb: race=y timers=z\nzoë:\n");
    ck_assert_str_eq(reading->strays, "");
}
END_TEST

START_TEST(extra_top_folders_are_no_students) {
    write_archive("two.zip", FILES("x/class/a/race.txt", "1", "x/class/b/race.txt", "2",
                                   "x/class/reference/race.txt", "3", "x/class/answers.txt", "",
                                   "notes.md", ""));
    g_autoptr(Reading) two = read_class("two.zip");
    assert_students(two, "a: race=1\nb: race=2\n");
    assert_contains(two->strays, "notes.md []");
    write_archive("one.zip", FILES("class/a/race.txt", "1"));
    g_autoptr(Reading) one = read_class("one.zip");
    assert_students(one, "a: race=1\n");
    write_archive("own.zip", FILES("a/homework.txt", "## race\n1"));
    g_autoptr(Reading) own = read_class("own.zip");
    assert_students(own, "a: race=1\n");
}
END_TEST

#define CANVAS_PAGE(body)                                                                      \
    "<!DOCTYPE html><html><head><title>race: Sample B</title></head><body>\n<h1>race: Sample " \
    "B</h1>\n<div style=\"width: 600px\">\n  " body "\n</div></body></html>"

static const char *const *const CANVAS =
    FILES("samplea_11_901_answers-1.txt", "## race\nx", "samplea_11_902_01_stack.txt", "s",
          "samplea_LATE_12_903_race.txt", "y", "sampleb_13_text.html",
          CANVAS_PAGE("<p>## race</p><p>a &lt;&nbsp;b<br>c\n  d</p><h2>timers</h2><pre>é\nf</pre>"),
          "samplec_14_link.html", "<a href=\"elsewhere\">here</a>", "team_1_1015_904_race.txt", "t",
          "team_2_LATE_1016_text.html", CANVAS_PAGE("<p>## race</p>u"),
          "LATE_anon_Ab3xZ_905_timers.txt", "z");

START_TEST(canvas_names_give_the_id_and_lateness) {
    write_archive("submissions.zip", CANVAS);
    write_files("unpacked/submissions", CANVAS);
    g_autoptr(Reading) reading = read_class(_i ? "unpacked" : "submissions.zip");
    assert_students(reading, "1015 <team_1>: race=t\n1016 <team_2> late: race=u\n"
                             "11 <samplea>: 01-stack=s race=x\n12 <samplea> late: race=y\n"
                             "13 <sampleb>: race=a < b/c d timers=é/f\n"
                             "14 <samplec>: 01-stack=! race=! timers=! timers-2=!\n"
                             "anon_Ab3xZ late: timers=z\n");
    assert_contains(reading->strays, "samplec_14_link.html [14]");
}
END_TEST

START_TEST(moodle_names_give_the_participant) {
    write_archive("moodle.zip", FILES("Sámple A_21_assignsubmission_file/work/race.txt", "x",
                                      "Sámple A_21_assignsubmission_onlinetext/onlinetext.html",
                                      "<body><p>## timers</p><ol><li>a</li><li>b</li></ol>",
                                      "Sámple A_22_assignsubmission_file_/race.txt", "y",
                                      "Sample B_23_assignsubmission_file_race.txt", "z",
                                      "Sample B_23_assignsubmission_onlinetext_onlinetext.html",
                                      "<div>## timers</div><table><tr><td>c<td>d<tr><td>e</table>",
                                      "Default group_assignsubmission_file/race.txt", "w"));
    g_autoptr(Reading) reading = read_class("moodle.zip");
    assert_students(reading,
                    "21 <Sámple A>: race=x timers=a/b\n22 <Sámple A>: race=y\n"
                    "23 <Sample B>: race=z timers=c d/e\nDefault group <Default group>: race=w\n");
    ck_assert_str_eq(reading->strays, "");
}
END_TEST

START_TEST(an_upload_for_the_only_exercise_may_have_any_name) {
    write_files("class", FILES("a_11_901_my work.txt", "x", "b_12_text.html",
                               CANVAS_PAGE("<p>y</p><p>z</p>"), "c_13_text.html",
                               CANVAS_PAGE("<p>See the file.</p>"), "c_13_904_race.txt", "w",
                               "d_14_902_timres.txt", "v", "e_15_903_my work.pdf", "%PDF"));
    g_autoptr(Reading) reading = read_as("class", (How){.only = "race"});
    assert_students(
        reading,
        "11 <a>: race=x\n12 <b>: race=y/z\n13 <c>: race=w\n14 <d>: race=!\n15 <e>: race=!\n");
    assert_contains(reading->strays, "text.html [13]");
    assert_contains(reading->strays, "my work.pdf [15]");
}
END_TEST

START_TEST(a_page_is_never_read_in_part) {
    g_autoptr(GString) page = g_string_new("<p>## race</p><p>x</p>");
    for (int i = 0; i < 5000; i++) {
        g_string_append(page, "<div>");
    }
    write_file("class/a_11_text.html", g_string_append(page, "y")->str);
    g_autoptr(Reading) reading = read_as("class", (How){.only = "race"});
    assert_students(reading, "11 <a>: race=!\n");
}
END_TEST

START_TEST(a_student_may_hand_in_an_archive) {
    write_archive("inner.zip", FILES("work/race.txt", "x"));
    struct archive *outer = archive_begin("class.zip");
    archive_add_file(outer, "a_11_901_work.zip", "inner.zip");
    archive_add_file(outer, "b.zip", "inner.zip");
    archive_add(outer, "c/work.zip", "PK\3\4 cut", 8);
    archive_add(outer, "c/race.txt", "y", 1);
    archive_end(outer);
    g_autoptr(Reading) reading = read_class("class.zip");
    assert_students(reading,
                    "11 <a>: race=x\nb: race=x\nc: 01-stack=! race=y timers=! timers-2=!\n");
    assert_contains(reading->details, "from b.zip/work/race.txt");
    assert_contains(reading->strays, "c/work.zip [c]");
}
END_TEST

START_TEST(archives_in_archives_have_an_end) {
    write_archive("0.zip", FILES("race.txt", "x"));
    static const char *const LAYERS[] = {"0.zip", "1.zip", "class/a/2.zip"};
    for (int i = 1; i < 3; i++) {
        struct archive *outer = archive_begin(LAYERS[i]);
        archive_add_file(outer, "inner.zip", LAYERS[i - 1]);
        archive_end(outer);
    }
    g_autoptr(Reading) reading = read_as("class", (How){.only = "race"});
    assert_students(reading, "a: race=!\n");
    assert_contains(reading->details, "too many folders or archives");
}
END_TEST

START_TEST(no_entry_reaches_another_student) {
    struct archive *archive = archive_begin("class.tar");
    archive_add(archive, "a/race.txt", "x", 1);
    archive_add(archive, "b/../a/timers.txt", "y", 1);
    archive_add(archive, "c/race.txt", "1", 1);
    archive_add(archive, "c/race.txt", "2", 1);
    for (int hard = 0; hard < 2; hard++) {
        struct archive_entry *link = archive_entry_new();
        archive_entry_set_pathname(link, hard ? "b/timers.txt" : "b/race.txt");
        archive_entry_set_mode(link, (hard ? AE_IFREG : AE_IFLNK) | 0644);
        (hard ? archive_entry_set_hardlink : archive_entry_set_symlink)(link, "a/race.txt");
        ck_assert_int_eq(archive_write_header(archive, link), ARCHIVE_OK);
        archive_entry_free(link);
    }
    archive_end(archive);
    g_autoptr(Reading) reading = read_class("class.tar");
    assert_students(reading, "a: race=x\nb: race=! timers=!\nc: race=!\n");
    assert_contains(reading->strays, "b/../a/timers.txt []: Its path leads out");
}
END_TEST

START_TEST(a_damaged_file_touches_nobody_else) {
    struct archive *archive = archive_begin("class.zip");
    if (_i) {
        archive_write_zip_set_compression_store(archive);
    }
    archive_add(archive, "a/race.txt", "first second third", 18);
    archive_add(archive, "b/race.txt", "y", 1);
    archive_end(archive);
    g_autofree guchar *bytes = NULL;
    gsize length = 0;
    ck_assert(g_file_get_contents("class.zip", (char **)&bytes, &length, NULL));
    enum { HEADER = 30, NAME_LENGTH = 26, EXTRA_LENGTH = 28 };
    bytes[HEADER + bytes[NAME_LENGTH] + bytes[EXTRA_LENGTH]] ^= 0x04;
    write_bytes("class.zip", (char *)bytes, length);
    g_autoptr(Reading) reading = read_class("class.zip");
    assert_students(reading, "a: race=!\nb: race=y\n");
    assert_contains(reading->details, "damaged");
}
END_TEST

START_TEST(a_download_that_was_cut_short_grades_nobody) {
    struct archive *archive = archive_begin(FORMATS[_i]);
    g_autoptr(GRand) random = seeded_random(_i);
    for (int i = 0; i < 40; i++) {
        g_autofree char *path = g_strdup_printf("s%d/race.txt", i);
        g_autofree char *text = g_strdup_printf("%u", g_rand_int(random));
        archive_add(archive, path, text, strlen(text));
    }
    archive_end(archive);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    ck_assert(g_file_get_contents(FORMATS[_i], &bytes, &length, NULL));
    write_bytes(FORMATS[_i], bytes, length / 2);
    g_autoptr(Reading) reading = read_class(FORMATS[_i]);
    assert_refused(reading, "damaged");
    assert_contains(reading->error, FORMATS[_i]);
}
END_TEST

START_TEST(an_archive_larger_than_its_share_of_memory_is_read_in_turns) {
    enum { STUDENTS = 60 };
    g_autofree char *text = g_strnfill(RESPONSE_MAX_BYTES - 1, '\n');
    g_autoptr(GString) expected = g_string_new(NULL);
    struct archive *archive = archive_begin("class.tar");
    for (int i = 0; i < STUDENTS; i++) {
        int id = 100 + i * 7 % STUDENTS;
        g_autofree char *path = g_strdup_printf("s%d_%d_1_race.txt", 1000 - id, id);
        text[g_snprintf(text, 4, "%d", id)] = '\n';
        archive_add(archive, path, text, RESPONSE_MAX_BYTES - 1);
        g_string_append_printf(expected, "%d <s%d>: race=%d\n", 100 + i, 900 - i, 100 + i);
    }
    archive_end(archive);
    g_autoptr(Reading) reading = read_class("class.tar");
    assert_students(reading, expected->str);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_format_is_read, 0, G_N_ELEMENTS(FORMATS));
    tcase_add_test(tests, extra_top_folders_are_no_students);
    tcase_add_loop_test(tests, canvas_names_give_the_id_and_lateness, 0, 2);
    tcase_add_test(tests, moodle_names_give_the_participant);
    tcase_add_test(tests, an_upload_for_the_only_exercise_may_have_any_name);
    tcase_add_test(tests, a_page_is_never_read_in_part);
    tcase_add_test(tests, a_student_may_hand_in_an_archive);
    tcase_add_test(tests, archives_in_archives_have_an_end);
    tcase_add_test(tests, no_entry_reaches_another_student);
    tcase_add_loop_test(tests, a_damaged_file_touches_nobody_else, 0, 2);
    tcase_add_loop_test(tests, a_download_that_was_cut_short_grades_nobody, 0,
                        G_N_ELEMENTS(FORMATS));
    tcase_add_test(tests, an_archive_larger_than_its_share_of_memory_is_read_in_turns);
}

// NOLINTEND(bugprone-suspicious-missing-comma)
