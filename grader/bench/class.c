#include "bench/benchmarks.h"
#include "bench/shipped.h"
#include "grading/grade.h"

enum { EXERCISES = 40, WRONG_PERCENT = 40, ROUNDS = 5 };

#define COURSE "forty"

typedef struct {
    const char *name;
    Rubric *rubric;
    char *right;
} Question;

/* The first 40 of the shipped course, copied to COURSE. Made once, and never freed. */
static const Question *questions(void) {
    static Question all[EXERCISES];
    const GArray *jobs = shipped_keys();
    if (jobs->len < EXERCISES) {
        give_up("the course has fewer than %d exercises", EXERCISES);
    }
    for (guint i = 0; i < EXERCISES && !all[i].name; i++) {
        const KeyJob *job = &g_array_index(jobs, KeyJob, i);
        GError *error = NULL;
        Rubric *rubric = rubric_new(job->key, job->exercise->settings, &error);
        if (!rubric) {
            give_up("%s: %s", job->exercise->name, error->message);
        }
        all[i] = (Question){job->exercise->name, rubric, rubric_model_answer(rubric)};
        copy_exercise(job->exercise, COURSE);
    }
    return all;
}

/* Moves a line, or now and then drops or repeats it. Half of the answers have a second slip, a
 * quarter a third, and so on, so that many are unlike any other. */
static char *with_slips(const char *answer, GRand *random) {
    g_autofree char *trimmed = g_strchomp(g_strdup(answer));
    g_auto(GStrv) words = g_strsplit(trimmed, "\n", -1);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (char **line = words; *line; line++) {
        g_ptr_array_add(lines, *line);
    }
    do {
        guint from = (guint)g_rand_int_range(random, 0, (gint32)lines->len);
        char *line = lines->pdata[from];
        int die = g_rand_int_range(random, 0, 10);
        if (die != 0) {
            g_ptr_array_remove_index(lines, from);
        }
        if (die != 1 || lines->len == 0) {
            g_ptr_array_insert(lines, g_rand_int_range(random, 0, (gint32)lines->len + 1), line);
        }
    } while (g_rand_boolean(random));
    g_ptr_array_add(lines, "");
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

static char *invent_answer(const Question *question, GRand *random) {
    if (g_rand_int_range(random, 0, 100) >= WRONG_PERCENT) {
        return g_strdup(question->right);
    }
    for (;;) {
        g_autofree char *text = with_slips(question->right, random);
        g_autoptr(Grade) grade = grade_answer(question->rubric, text, strlen(text), FEEDBACK_SCORE);
        if (grade->verdict == VERDICT_PARTIAL || grade->verdict == VERDICT_WRONG) {
            return g_steal_pointer(&text);
        }
    }
}

typedef enum { FILE_PER_ANSWER, FILE_PER_STUDENT } Layout;

static void write_student(const char *folder, Layout layout, GRand *random) {
    g_autoptr(GString) sheet = g_string_new(NULL);
    const Question *all = questions();
    for (const Question *question = all; question < all + EXERCISES; question++) {
        g_autofree char *answer = invent_answer(question, random);
        if (layout == FILE_PER_ANSWER) {
            g_autofree char *path = g_strdup_printf("%s/%s.txt", folder, question->name);
            write_text(path, answer);
        } else {
            g_string_append_printf(sheet, "## %s\n%s\n", question->name, answer);
        }
    }
    if (layout == FILE_PER_STUDENT) {
        g_autofree char *path = g_build_filename(folder, "answers.txt", NULL);
        write_text(path, sheet->str);
    }
}

static void write_class(const char *name, int students, Layout layout) {
    if (g_file_test(name, G_FILE_TEST_EXISTS)) {
        return;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int student = 0; student < students; student++) {
        g_autofree char *folder = g_strdup_printf("%s/sample-%05d", name, student);
        write_student(folder, layout, random);
    }
    measure(COMMAND("sync", "--file-system", name)); // or the writing goes on while we measure
}

#define GRADE(class) LOOPGRADE("grade", COURSE, "--solutions", class, "--out", "reports")
#define READ(class) COMMAND("find", class, "-type", "f", "-exec", "cat", "{}", "+")

Timing bench_class(void) {
    write_class("large", 10000, FILE_PER_ANSWER);
    return compare(GRADE("large"), READ("large"), ROUNDS);
}

Timing bench_class_growth(void) {
    write_class("large", 10000, FILE_PER_ANSWER);
    write_class("small", 1000, FILE_PER_ANSWER);
    return compare(GRADE("large"), GRADE("small"), ROUNDS);
}

Timing bench_class_in_one_file_each(void) {
    write_class("sheets", 10000, FILE_PER_STUDENT);
    return compare(GRADE("sheets"), READ("sheets"), ROUNDS);
}
