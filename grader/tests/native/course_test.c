/* The course in exercises/, and the sample class in solutions/. */
#include "native/runs.h"

#include "course/exercise.h"

static GPtrArray *open_course(void) {
    GPtrArray *exercises = course_open(PROJECT_ROOT, NULL);
    ck_assert_ptr_nonnull(exercises);
    return exercises;
}

START_TEST(every_exercise_is_numbered_titled_and_explained) {
    g_autoptr(GPtrArray) exercises = open_course();
    int twins = 0;
    long previous = 0;
    for (guint index = 0; index < exercises->len; index++) {
        const Exercise *exercise = exercises->pdata[index];
        char *rest = NULL;
        long number = strtol(exercise->name, &rest, 10);
        ck_assert_msg(number > previous && *rest == '-', "%s is misnumbered", exercise->name);
        previous = number;
        ck_assert_msg(exercise->settings->title && exercise->settings->explanation,
                      "%s lacks a title or an explanation", exercise->name);
        twins += exercise->c_file && exercise->js_file;
    }
    ck_assert_uint_ge(exercises->len, 40);
    ck_assert_int_ge(twins, 25);
}
END_TEST

START_TEST(the_syllabus_lists_every_exercise) {
    g_autoptr(GPtrArray) exercises = open_course();
    g_autofree char *syllabus = read_file(PROJECT_ROOT "/docs/course.md");
    for (guint index = 0; index < exercises->len; index++) {
        const Exercise *exercise = exercises->pdata[index];
        assert_contains(syllabus, exercise->name);
    }
}
END_TEST

/* The exercises that this build can run, for --only. */
static char *runnable_exercises(void) {
    g_autoptr(GPtrArray) exercises = open_course();
    GString *names = g_string_new(NULL);
    for (guint index = 0; index < exercises->len; index++) {
        const Exercise *exercise = exercises->pdata[index];
        if (LOOPGRADE_JAVASCRIPT || exercise->c_file) {
            g_string_append_printf(names, "%s%s", names->len > 0 ? "," : "", exercise->name);
        }
    }
    return g_string_free(names, false);
}

static void assert_course_is_sound(const char *only) {
    g_autoptr(Result) result =
        LOOPGRADE_JAVASCRIPT
            ? loopgrade("check", PROJECT_ROOT, "--strict", "--runs", "5", "--node-runs", "0")
            : loopgrade("check", PROJECT_ROOT, "--strict", "--runs", "5", "--node-runs", "0",
                        "--only", only);
    assert_status(result, 0);
    assert_lacks(result->out, "There are no reference answers");
    if (LOOPGRADE_JAVASCRIPT) {
        assert_contains(result->out, "Every misconception is caught by some exercise.");
    }
}

/* The student's verdicts and the misconceptions named, as "verdict verdict id ...". */
static char *findings_for(const cJSON *report, const char *id) {
    GString *words = g_string_new(" ");
    const cJSON *student = NULL;
    cJSON_ArrayForEach(student, json_field(report, "students")) {
        const cJSON *answer = NULL;
        if (!g_str_equal(json_string(student, "id"), id)) {
            continue;
        }
        cJSON_ArrayForEach(answer, json_field(student, "answers")) {
            g_string_append_printf(words, "%s ", json_string(answer, "verdict"));
            const cJSON *belief = NULL;
            cJSON_ArrayForEach(belief, json_field(answer, "misconceptions")) {
                g_string_append_printf(words, "%s ", belief->valuestring);
            }
        }
    }
    return g_string_free(words, false);
}

static void assert_sample_class_is_as_described(const char *only) {
    static const struct {
        const char *id, *shows[5], *never[5];
    } CLASS[] = {
        {"sample-a", {" correct "}, {" partial ", " wrong ", " missing ", " unreadable "}},
        {"sample-b",
         {" partial ", " promise-before-tick ", " timeout-always-first "},
         {" unreadable "}},
        {"sample-c", {" wrong ", " missing ", " source-order "}, {" unreadable "}},
        {"sample-d",
         {" unreadable ", " drain-between-phases ", " io-before-immediate "},
         {" missing "}},
        {"sample-e", {" emit-async ", " tick-preempts-jobs "}, {" unreadable "}},
    };
    g_autoptr(Result) result = loopgrade("grade", PROJECT_ROOT, "--only", only, "--out", "out");
    assert_status(result, 0);
    g_autoptr(cJSON) report = read_json("out/report.json");
    ck_assert_int_eq(cJSON_GetArraySize(json_field(report, "students")), G_N_ELEMENTS(CLASS));
    for (size_t index = 0; index < G_N_ELEMENTS(CLASS); index++) {
        g_autofree char *findings = findings_for(report, CLASS[index].id);
        for (const char *const *word = CLASS[index].shows; *word; word++) {
            assert_contains(findings, *word);
        }
        for (const char *const *word = CLASS[index].never; *word; word++) {
            assert_lacks(findings, *word);
        }
    }
}

/* One test, so that the keys are made once. */
START_TEST(the_course_passes_check_and_grades_the_sample_class) {
    g_autofree char *only = runnable_exercises();
    assert_course_is_sound(only);
    assert_sample_class_is_as_described(only);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_exercise_is_numbered_titled_and_explained);
    tcase_add_test(tests, the_syllabus_lists_every_exercise);
    tcase_add_test(tests, the_course_passes_check_and_grades_the_sample_class);
}
