/* results.json, for a Gradescope autograder. A class gets one for each student, in gradescope/. */
#include "base/translate.h"
#include "grading/standing.h"
#include "report/format.h"
#include "report/text.h"

typedef struct {
    const Report *report;
    cJSON *results;   // of the latest student
    GString *reading; // what that student can mend without knowing what is right
} Gradescope;

static void *begin(const Report *report) {
    Gradescope *gradescope = g_new(Gradescope, 1);
    *gradescope = (Gradescope){.report = report, .reading = g_string_new(NULL)};
    return gradescope;
}

static void add_output(cJSON *json, const char *text, const char *visibility) {
    cJSON_AddStringToObject(json, "output", text);
    cJSON_AddStringToObject(json, "output_format", "text"); // at the top, the default is HTML
    cJSON_AddStringToObject(json, "visibility", visibility);
}

static void describe_answer(cJSON *test, const Report *report, const Answer *answer) {
    bool passed = answer->verdict == VERDICT_CORRECT || answer->verdict == VERDICT_UNGRADED;
    cJSON_AddStringToObject(test, "name", answer->question->name);
    cJSON_AddStringToObject(test, "name_format", "text");
    cJSON_AddStringToObject(test, "status", passed ? "passed" : "failed");
    if (report_has_scores(report)) {
        cJSON_AddNumberToObject(test, "score", answer->score);
        cJSON_AddNumberToObject(test, "max_score", answer->max_score);
    }
    g_autofree char *text = answer_text(report, answer);
    add_output(test, text, report->visibility);
}

static void describe_reading(GString *reading, const Student *student) {
    g_string_truncate(reading, 0);
    for (guint i = 0; i < student->answer_count; i++) {
        const Answer *answer = &student->answers[i];
        if (answer->verdict == VERDICT_UNREADABLE || answer->verdict == VERDICT_MISSING) {
            g_string_append_printf(reading, "%s: %s\n", answer->question->name,
                                   answer->verdict == VERDICT_MISSING ? _("No answer was found.")
                                                                      : answer->grade->reason);
        }
    }
}

/* The overall output says nothing of rightness, so it is shown even while the tests are hidden. */
static void write_results(Gradescope *gradescope, const char *file) {
    GString *reading = gradescope->reading;
    if (!report_has_scores(gradescope->report)) {
        g_string_append_printf(reading, "%s\n",
                               _("Only the form of the answers was checked: the 0 is no grade."));
    }
    add_output(gradescope->results, reading->len > 0 ? reading->str : _("Your answers were read."),
               "visible");
    char *text = cJSON_Print(gradescope->results);
    output_write(gradescope->report->output, file, text, strlen(text));
    cJSON_free(text);
}

static void add_student(void *state, const Student *student) {
    Gradescope *gradescope = state;
    cJSON_Delete(gradescope->results);
    gradescope->results = cJSON_CreateObject();
    cJSON_AddNumberToObject(gradescope->results, "score", student->score);
    cJSON_AddStringToObject(gradescope->results, "stdout_visibility", "hidden");
    cJSON *tests = cJSON_AddArrayToObject(gradescope->results, "tests");
    for (guint i = 0; i < student->answer_count; i++) {
        describe_answer(json_append_object(tests), gradescope->report, &student->answers[i]);
    }
    describe_reading(gradescope->reading, student);
    // Gradescope takes no results without a number, so the mark cannot be withheld.
    if (report_has_scores(gradescope->report) && student_standing(student) == STANDING_IN_REVIEW) {
        g_string_append_printf(gradescope->reading, "%s\n",
                               _("This score is not final: it leaves out what could not be marked. "
                                 "Hand that in again, or ask your instructor to look at it."));
    }
    if (!gradescope->report->one_student) {
        g_autofree char *name = student_file_name(student->who);
        g_autofree char *file = g_strdup_printf("gradescope/%s.json", name);
        write_results(gradescope, file);
    }
}

static void end(void *state) {
    Gradescope *gradescope = state;
    const Report *report = gradescope->report;
    if (!report->one_student) {
        return;
    }
    for (guint i = 0; i < report->strays->len; i++) {
        g_autofree char *stray = stray_text(&g_array_index(report->strays, Stray, i));
        g_string_append_printf(gradescope->reading, "%s: %s\n", _("Not graded"), stray);
    }
    write_results(gradescope, GRADESCOPE_FORMAT.file);
}

static void gradescope_free(void *state) {
    Gradescope *gradescope = state;
    cJSON_Delete(gradescope->results);
    g_string_free(gradescope->reading, TRUE);
    g_free(gradescope);
}

const Format GRADESCOPE_FORMAT = {
    .name = "gradescope",
    .file = "results.json",
    .begin = begin,
    .student = add_student,
    .end = end,
    .free = gradescope_free,
};
