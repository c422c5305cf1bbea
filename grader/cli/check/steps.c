#include "cli/check/steps.h"

#include "base/layout.h"
#include "cli/key_findings.h"
#include "grading/grade.h"
#include "grading/quality.h"
#include "grading/which.h"

enum { MOST_ORDERS_TO_ASK = 6 };

static void add_to_list(GString *list, const char *item) {
    g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", item);
}

static void check_node_versions(const Subject *subject) {
    const Key *key = subject->key;
    g_autoptr(GString) others = g_string_new(NULL);
    for (guint i = 0; i < key->what_ifs->len; i++) {
        const WhatIf *what_if = key->what_ifs->pdata[i];
        if (what_if->kind == WHAT_IF_NODE_VERSION) {
            g_autofree char *name = g_strdup_printf("Node %d", what_if->number);
            add_to_list(others, name);
        }
    }
    if (others->len > 0 && !subject->exercise->settings->names_node_version) {
        findings_add(subject->findings, SEVERITY_WARNING,
                     "The key depends on the Node version: it is Node %d's, and differs on %s. "
                     "Set \"node_version\" in exercise.json to the one that you teach, or to a "
                     "list.",
                     key->node_version, others->str);
    }
}

void check_stability(const Subject *subject) {
    findings_take(subject->findings, SEVERITY_WARNING, fragile_key_warning(subject->key));
    check_node_versions(subject);
}

/* Such a crash is seldom the lesson: the key then teaches a typing mistake. */
void check_crashes(const Subject *subject) {
    for (guint i = 0; i < subject->key->orders->len; i++) {
        const char *crash = ((const Order *)subject->key->orders->pdata[i])->crash;
        if (crash && strstr(crash, "ReferenceError: ") && strstr(crash, " is not defined")) {
            findings_add(subject->findings, SEVERITY_WARNING,
                         "It crashes on an undefined name: %s. Look for a missing `require` or a "
                         "misspelling. If a crash is the lesson, `throw` an error instead.",
                         crash);
            return;
        }
    }
}

void check_reference(const Subject *subject, const Response *answer) {
    if (answer->is_unplaced || (!answer->text && !answer->problem)) {
        findings_add(subject->findings, SEVERITY_WARNING,
                     "It has no reference answer. Write one in solutions/reference/%s.txt.",
                     subject->exercise->name);
        return;
    }
    g_autoptr(Grade) grade =
        answer->problem
            ? grade_unreadable(subject->exercise->settings, answer->problem)
            : grade_answer(subject->rubric, answer->text, answer->length, FEEDBACK_FULL);
    if (grade->verdict != VERDICT_CORRECT) {
        findings_add(subject->findings, SEVERITY_ERROR,
                     "The reference answer (%s) does not get full marks: it is %s.\n%s",
                     answer->source, verdict_name(grade->verdict), grade->feedback);
    }
}

static void note_misconceptions(const Subject *subject, GHashTable *caught) {
    g_autoptr(GPtrArray) what_ifs = quality_misconceptions(subject->rubric);
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < what_ifs->len; i++) {
        const WhatIf *what_if = what_ifs->pdata[i];
        add_to_list(ids, what_if->id);
        g_hash_table_add(caught, (char *)g_intern_string(what_if->id));
    }
    findings_add(subject->findings, SEVERITY_NOTE, "Misconceptions that it tells apart: %s.",
                 ids->len > 0 ? ids->str : "none");
}

static void check_choices(const Subject *subject) {
    const Rubric *rubric = subject->rubric;
    g_autofree char *labels = g_strchomp(rubric_model_answer(rubric));
    findings_add(subject->findings, SEVERITY_NOTE,
                 "Of its %u choices, the answer is %s. Ticking at random would score %.0f%%.%s",
                 rubric_choices(rubric)->len, labels, 100 * which_guess_share(rubric),
                 subject->exercise->settings->choices
                     ? ""
                     : " `loopgrade handout` will record the choices in " CHOICES_FILE ".");
    if (rubric_required_count(rubric) == 1) {
        findings_add(subject->findings, SEVERITY_WARNING,
                     "Only one choice is possible, so one run may answer it. Let something race, "
                     "or ask for \"one\".");
    }
}

void check_teaching(const Subject *subject, GHashTable *caught) {
    note_misconceptions(subject, caught);
    double share = quality_source_order_share(subject->rubric);
    if (share >= 0) {
        // Only full marks may read as 100%.
        findings_add(subject->findings, SEVERITY_NOTE,
                     "Copying the source order would score %.0f%%.",
                     share < 1 ? MIN(100 * share, 99) : 100);
    }
    guint required = rubric_required_count(subject->rubric);
    if (rubric_choices(subject->rubric)) {
        check_choices(subject);
    } else if (required > MOST_ORDERS_TO_ASK) {
        findings_add(subject->findings, SEVERITY_NOTE,
                     "\"ask\": \"all\" requires %u orders, and more than %d are a chore to write. "
                     "Name a few in \"required\", or let fewer things race.",
                     required, MOST_ORDERS_TO_ASK);
    }
    if (quality_accepts_anything(subject->rubric)) {
        findings_add(subject->findings, SEVERITY_NOTE,
                     "\"ask\": \"one\" accepts anything here: every arrangement of the lines is "
                     "legal. Ask for \"all\", or add a line whose place is fixed.");
    }
}

bool check_live_runs(const Subject *subject, LiveOptions options) {
    if (options.runs == 0) {
        return true;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(LiveRuns) live = run_live(subject->exercise, options, &error);
    if (!live) {
        findings_add(subject->findings, SEVERITY_ERROR, "%s", error->message);
        return true;
    }
    char *outside = live_order_outside_key_problem(live->orders, subject->key);
    findings_take(subject->findings, SEVERITY_ERROR, outside);
    return !outside;
}
