/* However a class's work is named, copied or muddled, a right student's mark is full or withheld.
 */
#include "report/sample.h"

/* The even ones are right. All share a first name. */
enum { STUDENTS = 8, ROUNDS = 6 };
static const char *const SURNAMES[STUDENTS] = {"Alfa", "Bravo",   "Coca", "Delta",
                                               "Écho", "Foxtrot", "Golf", "Hotel"};

typedef enum { FOLDERS, SECTIONS, CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE, SHEET, FORMS } Form;

#define PICK(random, ...)                             \
    ((const char *[]){__VA_ARGS__})[g_rand_int_range( \
        random, 0, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))]

static bool one_in(GRand *random, int count) {
    return g_rand_int_range(random, 0, count) == 0;
}

static char *name_start(Form form, int student) {
    const char *surname = SURNAMES[student];
    int id = 100 + student;
    switch (form) {
    case CANVAS:
        return g_strdup_printf("%ssample_%d_9%d_", surname, id, id);
    case MOODLE:
        return g_strdup_printf("Sample %s_%d_assignsubmission_file_", surname, 107 - student);
    case BLACKBOARD:
        return g_strdup_printf("Quiz_%d_attempt_2026-03-01-10-00-00_", id);
    case BRIGHTSPACE:
        return g_strdup_printf("%d-7 - Sample %s - Mar 1, 2026 905 PM - ", 107 - student, surname);
    case SECTIONS:
        return g_strdup_printf("section %d/%d/", student / 4, id);
    default:
        return g_strdup_printf("%d/", id);
    }
}

static const char *answer_of(GRand *random, int student) {
    if (student % 2 == 0 && one_in(random, 5)) {
        return PICK(random, "Bài làm của em\n" QUEUES_RIGHT, QUEUES_RIGHT "Seite 1 von 2\n");
    }
    return student % 2 ? QUEUES_REVERSED
                       : PICK(random, QUEUES_RIGHT, "\uFEFF" QUEUES_RIGHT,
                              "## queues\n" QUEUES_RIGHT, "main\r\ntick\r\n\r\njob\r\ntimer");
}

static void upload(Form form, int student, const char *name, const char *text) {
    g_autofree char *start = name_start(form, student);
    g_autofree char *path = g_strconcat("class/", start, name, NULL);
    write_file(path, text);
}

static void write_uploads(GRand *random, Form form, int student) {
    const char *name = one_in(random, 3) ? PICK(random, "Queues.TXT", "answers.txt.txt", "hw 1.txt",
                                                "queues.pdf", "queus.txt", "answers.zip")
                                         : "queues.txt";
    upload(form, student, name, answer_of(random, student));
    if (one_in(random, 4)) {
        upload(form, student, PICK(random, "queues - Copy.txt", "answers (2).txt", "queues_v2.txt"),
               PICK(random, QUEUES_REVERSED, ""));
    }
    if (student % 2) {
        Form borrowed = (Form)g_rand_int_range(random, CANVAS, SHEET);
        g_autofree char *classmate = name_start(borrowed, student - 1);
        g_autofree char *disguise = g_strconcat(classmate, "queues-2.txt", NULL);
        upload(form, student, disguise, QUEUES_REVERSED);
    }
}

static void add_rows(GRand *random, GString *sheet, int student) {
    g_autofree char *own = g_strdup_printf("%d", 100 + student);
    g_autofree char *other = g_strdup_printf("%d", 100 + (student ^ 1));
    const char *id = one_in(random, 4) ? PICK(random, "n/a", "", "none", other) : own;
    const char *row = "%s;%s;Sample %s;%s;\"%s\"\n";
    g_string_append_printf(sheet, row, "2/3/2026 10:00", id, SURNAMES[student], "Finished",
                           student % 2 ? QUEUES_REVERSED : QUEUES_RIGHT);
    if (one_in(random, 3)) {
        bool is_draft = g_rand_boolean(random);
        g_string_append_printf(sheet, row, PICK(random, "3/3/2026 10:00", "", "3. März 2026 9:00"),
                               id, SURNAMES[student], is_draft ? "In progress" : "Finished",
                               is_draft ? "main" : PICK(random, "", "-", " "));
    }
}

static const char *write_mangled_class(GRand *random, Form form) {
    g_autoptr(GString) sheet = g_string_new("Submitted;Student ID;Name;Status;queues\n");
    g_autoptr(GString) roster = g_string_new("ID,Name,Score\n");
    for (int student = 0; student < STUDENTS; student++) {
        g_string_append_printf(roster, "%d,Sample %s,\n", 100 + student, SURNAMES[student]);
        if (form == SHEET) {
            add_rows(random, sheet, student);
        } else {
            write_uploads(random, form, student);
        }
    }
    write_file("roster.csv", roster->str);
    write_file("sheet.csv", sheet->str);
    return form == SHEET ? "sheet.csv" : "class";
}

/* Returns how many right students have a mark. */
static int check_marks(int index) {
    g_autofree char *sheet = read_file("reports/roster-graded.csv");
    g_auto(GStrv) rows = g_strsplit(sheet, "\n", -1);
    int marked = 0;
    for (int student = 0; student < STUDENTS; student++) {
        const char *mark = strrchr(rows[student + 1], ',') + 1;
        ck_assert_msg(!*mark || g_str_equal(mark, student % 2 ? "0" : "2"), "index %d:\n%s", index,
                      sheet);
        marked += *mark == '2';
    }
    return marked;
}

START_TEST(no_mangling_changes_a_mark) {
    write_course();
    expect(0, "export", "--only", "queues", "--out", "keys.json");
    int marked = 0;
    for (int index = _i * ROUNDS; index < (_i + 1) * ROUNDS; index++) {
        g_autoptr(GRand) random = seeded_random(index);
        result_free(run("rm", "-rf", "class", "reports"));
        const char *class = write_mangled_class(random, (Form)_i);
#define GRADE "grade", "--keys", "keys.json", "--solutions", class, "--roster", "roster.csv"
        g_autoptr(Result) with_zeros = loopgrade(GRADE, "--absent-mark", "0");
        if (with_zeros->status != 0) {
            assert_contains(with_zeros->err, "--absent-mark is refused");
            expect(0, GRADE);
        }
        marked += check_marks(index);
    }
    // Withholding everything would pass too. About half of the right students get a mark.
    ck_assert_int_ge(marked, ROUNDS * STUDENTS / 12);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, no_mangling_changes_a_mark, 0, FORMS);
}
