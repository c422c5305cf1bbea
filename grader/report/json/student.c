#include "grading/code_grade.h"
#include "report/json/parts.h"

#include "grading/standing.h"
#include "report/json/text.h"
#include "report/text.h"

static void append_flag(GString *json, const char *name, bool flag) {
    json_text_raw_field(json, name, flag ? "true" : "false");
}

static void append_scores(GString *json, const Report *report, double score, double max_score) {
    json_text_raw_field(json, "score", report_has_scores(report) ? score_text(score).text : "null");
    json_text_raw_field(json, "max_score", score_text(max_score).text);
}

static void append_misconceptions(GString *json, const GPtrArray *what_ifs) {
    json_text_raw_field(json, "misconceptions", "[");
    for (guint i = 0; i < what_ifs->len; i++) {
        const WhatIf *what_if = what_ifs->pdata[i];
        g_string_append(json, i > 0 ? "," : "");
        json_text_string(json, what_if->id);
    }
    g_string_append_c(json, ']');
}

/* A hidden scenario's name may tell what it tests. */
static void append_scenarios(GString *json, const Trial *trial, FeedbackLevel level) {
    json_text_raw_field(json, "scenarios", "[");
    for (guint i = 0; i < trial->count; i++) {
        const ScenarioResult *result = &trial->results[i];
        const Scenario *scenario = result->scenario;
        g_string_append_printf(json, "%s{\"result\":\"%s\"", i > 0 ? "," : "",
                               scenario_end_name(result->end));
        append_flag(json, "hidden", path_is_hidden(scenario->path));
        json_text_string_field(json, "file",
                               scenario_is_shown(scenario, level) ? scenario->path : NULL);
        g_string_append_c(json, '}');
    }
    g_string_append_c(json, ']');
}

/* All that equal answers have in common, if they have no override. */
static void append_grade(GString *json, const Report *report, const Answer *answer) {
    const Grade *grade = answer->grade;
    g_string_append(json, "{\"exercise\":");
    json_text_string(json, answer->question->name);
    if (answer->question->variant) {
        json_text_string_field(json, "variant", answer->question->variant);
    }
    json_text_string_field(json, "verdict", report_verdict(report, answer->verdict));
    append_scores(json, report, answer->score, answer->max_score);
    if (answer->suggestion) {
        json_text_raw_field(json, "suggested_score", score_text(answer->suggestion->score).text);
    }
    if (grade->is_accepted) {
        append_flag(json, "accepted_suggestion", true);
    }
    json_text_field(json, "read_as");
    json_text_orders(json, grade->read_as);
    const Rubric *rubric = answer->question->rubric;
    if (rubric && rubric_choices(rubric)) {
        g_autofree char *labels = rubric_labels(rubric, grade->read_as);
        g_auto(GStrv) ticked = g_strsplit(labels, ", ", -1);
        json_text_field(json, "ticked");
        json_text_strings(json, ticked);
    }
    if (grade->notes[0]) {
        json_text_field(json, "notes");
        json_text_strings(json, grade->notes);
    }
    json_text_string_field(json, "feedback", grade->feedback);
    append_misconceptions(json, grade->misconceptions);
    if (grade->trial && report->level >= FEEDBACK_HINT) {
        append_scenarios(json, grade->trial, report->level);
    }
    if (nearest_order(grade)) {
        json_text_field(json, "nearest");
        json_text_strings(json, nearest_order(grade));
    }
    if (grade->missed && grade->missed->len > 0) {
        json_text_field(json, "missed");
        json_text_orders(json, grade->missed);
    }
}

static void append_override(GString *json, const Answer *answer) {
    json_text_raw_field(json, "override", "{\"reason\":");
    json_text_string(json, answer->override->reason);
    json_text_string_field(json, "original_verdict", verdict_name(answer->grade->verdict));
    json_text_raw_field(json, "original_score", score_text(answer->grade->score).text);
    g_string_append_c(json, '}');
}

static void append_answer(GString *json, const Report *report, const Answer *answer) {
    if (answer->override) {
        append_grade(json, report, answer);
        append_override(json, answer);
    } else if (*answer->json) {
        g_string_append(json, *answer->json);
    } else {
        size_t start = json->len;
        append_grade(json, report, answer);
        *answer->json = g_strdup(json->str + start);
    }
    json_text_string_field(json, "source", answer->response->source);
    g_string_append_c(json, '}');
}

void json_report_student(GString *json, const Report *report, const Student *student) {
    const Identity *who = student->who;
    g_string_append(json, "{\"id\":");
    json_text_string(json, who->id);
    json_text_string_field(json, "name", who->name);
    json_text_string_field(json, "email", who->email);
    append_scores(json, report, student->score, student->max_score);
    json_text_string_field(json, "standing", standing_name(student_standing(student)));
    append_flag(json, "late", who->late);
    if (report->roster) {
        append_flag(json, "on_roster", who->roster_row >= 0);
        append_flag(json, "absent", who->absent);
    }
    json_text_raw_field(json, "notes", "[");
    for (guint i = 0; i < student->notes->len; i++) {
        g_string_append(json, i > 0 ? "," : "");
        json_text_string(json, student->notes->pdata[i]);
    }
    g_string_append(json, "],\"answers\":[");
    for (guint i = 0; i < student->answer_count; i++) {
        g_string_append(json, i > 0 ? ",\n  " : "\n  ");
        append_answer(json, report, &student->answers[i]);
    }
    g_string_append(json, "]}");
}
