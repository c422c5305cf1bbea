/* Seeded damage to each kind of file. */
#include "intake/reading.h"

enum { ROUNDS = 100 };

START_TEST(a_damaged_zip_never_gives_another_answer) {
    write_archive("sound.zip",
                  FILES("a/race.txt", "one two", "b/answers.txt", "## race\nthree four"));
    g_autofree char *sound = NULL;
    gsize length = 0;
    ck_assert(g_file_get_contents("sound.zip", &sound, &length, NULL));
    g_autoptr(GRand) random = seeded_random(_i);
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree guchar *bytes = g_memdup2(sound, length);
        int place = g_rand_int_range(random, 0, 520) % (int)length;
        bytes[place] ^= 1U << g_rand_int_range(random, 0, 8);
        write_bytes("class.zip", (char *)bytes, length);
        g_autoptr(Reading) reading = read_as("class.zip", (How){.only = "race"});
        // A zip has no checksum of its names, so a file may become a stray or another student's.
        int accounted = 0;
        for (const char *each = reading->students; each && (each = strchr(each, '=')); each++) {
            ck_assert_msg(each[1] == '!' || g_str_has_prefix(each, "=one two\n") ||
                              g_str_has_prefix(each, "=three four\n"),
                          "byte %d:\n%s", place, reading->students);
            accounted++;
        }
        ck_assert_msg(reading->error || accounted == 2 || *reading->strays, "byte %d:\n%s", place,
                      reading->students);
    }
}
END_TEST

static void write_mangled(const char *path, const char *text, GRand *random) {
    static const char *const SCRAPS[] = {",",    ";", "\"",   "\n", "\r", "#", "## ", "é",
                                         "\xFF", "<", "&#0;", "0",  "/",  ":", " ",   "@"};
    g_autoptr(GString) mangled = g_string_new(text);
    for (int edits = g_rand_int_range(random, 0, 4); edits > 0; edits--) {
        int place = g_rand_int_range(random, 0, (int)mangled->len);
        g_string_erase(mangled, place, g_rand_int_range(random, 0, 2));
        g_string_insert(mangled, place, SCRAPS[g_rand_int_range(random, 0, G_N_ELEMENTS(SCRAPS))]);
    }
    write_file(path, mangled->str);
}

/* read_as checks that all that comes out is valid text. */
START_TEST(mangled_text_is_read_or_refused_by_name) {
    g_autoptr(GRand) random = seeded_random(_i);
    for (int round = 0; round < ROUNDS; round++) {
        write_mangled("sheet.csv",
                      "Timestamp,ID,Email,race\n1/2/2026 9:00,11,a@example.org,\"x\ny\"\n2/1/2026 "
                      "9:00,11,,z\n",
                      random);
        write_mangled("roster.csv",
                      "Student,ID,Section,Quiz (1)\nPoints Possible,,,5\n\"A, B\",11,,\n", random);
        write_mangled("class/a/answers.txt", "## race\nx\n# timers\ny\n", random);
        write_mangled("class/b_11_text.html", "<h1>Quiz</h1><p>## race</p><pre>x&amp;y</pre>",
                      random);
        g_autoptr(Reading) sheet = read_as("sheet.csv", (How){.roster = "roster.csv"});
        assert_contains(sheet->error ? sheet->error : sheet->students, sheet->error ? ".csv" : ":");
        g_autoptr(Reading) files = read_class("class");
        ck_assert_msg(!files->error, "%s", files->error);
        assert_contains(files->students, "\na:");
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_damaged_zip_never_gives_another_answer, 0, 3);
    tcase_add_loop_test(tests, mangled_text_is_read_or_refused_by_name, 0, 3);
}
