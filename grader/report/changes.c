/* changes.csv, and its summary: whose marks have moved since an earlier report. */
#include "report/csv_writer.h"
#include "report/format.h"
#include "report/listing.h"
#include "report/text.h"

enum { SHOWN_STUDENTS = 30 };

typedef struct {
    const Report *report;
    CsvWriter csv;
    GHashTable *met; // the ids that both reports have
    bool *is_new;    // for each question: whether the earlier report lacks it
    int up, down;
    Listing moved, came_and_went;
} Changes;

typedef struct {
    double score, max_score;
} Total;

static void *begin(const Report *report) {
    Changes *changes = g_new0(Changes, 1);
    changes->report = report;
    changes->csv = csv_open(report->output, CHANGES_FORMAT.file);
    changes->met = g_hash_table_new(g_str_hash, g_str_equal);
    changes->is_new = g_new0(bool, quiz_count(report->quiz));
    changes->moved = listing_new(SHOWN_STUDENTS);
    changes->came_and_went = listing_new(SHOWN_STUDENTS);
    csv_add(&changes->csv, "student", "name", "exercise", "old_verdict", "new_verdict", "old_score",
            "new_score", "change");
    csv_end_row(&changes->csv);
    return changes;
}

static void write_change(CsvWriter *csv, const Identity *who, const EarlierAnswer *old,
                         const Answer *answer) {
    csv_add(csv, who->id, who->name, answer->question->name, old->verdict,
            verdict_name(answer->verdict), score_text(old->score).text,
            score_text(answer->score).text, score_text(answer->score - old->score).text);
    csv_end_row(csv);
}

static void add_newcomer(Changes *changes, const Student *student) {
    g_autofree char *label = student_label(student->who);
    listing_add(&changes->came_and_went, "%s is new, with %s/%s", label,
                score_text(student->score).text, score_text(student->max_score).text);
    csv_add(&changes->csv, student->who->id, student->who->name, "", "not in the report", "", "",
            score_text(student->score).text, "");
    csv_end_row(&changes->csv);
}

static void add_mover(Changes *changes, const Identity *who, Total before, Total after,
                      const char *exercises) {
    ScoreText change = score_text(after.score - before.score);
    bool is_up = round_score(after.score) > round_score(before.score);
    changes->up += is_up;
    changes->down += change.text[0] == '-';
    g_autofree char *label = student_label(who);
    listing_add(&changes->moved, "%s: %s/%s → %s/%s (%s%s) on %s", label,
                score_text(before.score).text, score_text(before.max_score).text,
                score_text(after.score).text, score_text(after.max_score).text, is_up ? "+" : "",
                change.text, exercises);
}

static void compare_student(void *state, const Student *student) {
    Changes *changes = state;
    const EarlierAnswer *earlier =
        g_hash_table_lookup(changes->report->earlier->students, student->who->id);
    if (!earlier) {
        add_newcomer(changes, student);
        return;
    }
    g_hash_table_add(changes->met, (char *)student->who->id);
    g_autoptr(GString) exercises = g_string_new(NULL);
    Total before = {0};
    Total after = {0};
    for (guint i = 0; i < student->answer_count; i++) {
        const EarlierAnswer *old = &earlier[i];
        const Answer *answer = &student->answers[i];
        if (!old->known) {
            changes->is_new[i] = true;
            continue;
        }
        before = (Total){before.score + old->score, before.max_score + old->max_score};
        after = (Total){after.score + answer->score, after.max_score + answer->max_score};
        if (old->score != answer->score || old->max_score != answer->max_score) {
            write_change(&changes->csv, student->who, old, answer);
            g_string_append_printf(exercises, "%s%s", exercises->len > 0 ? ", " : "",
                                   answer->question->name);
        }
    }
    if (exercises->len > 0) {
        add_mover(changes, student->who, before, after, exercises->str);
    }
}

static void end(void *state) {
    Changes *changes = state;
    g_autoptr(GList) ids = g_list_sort(g_hash_table_get_keys(changes->report->earlier->students),
                                       (GCompareFunc)strcmp);
    for (const GList *each = ids; each; each = each->next) {
        const char *id = each->data;
        if (!g_hash_table_contains(changes->met, id)) {
            listing_add(&changes->came_and_went, "%s is gone", id);
            csv_add(&changes->csv, id, "", "", "", "not in the report", "", "", "");
            csv_end_row(&changes->csv);
        }
    }
}

static void print_uncompared(const Changes *changes) {
    const Report *report = changes->report;
    g_auto(Listing) exercises = listing_new(5);
    for (guint i = 0; i < quiz_count(report->quiz); i++) {
        if (changes->is_new[i]) {
            listing_add(&exercises, "%s is new", quiz_question(report->quiz, i)->name);
        }
    }
    for (guint i = 0; i < report->earlier->dropped->len; i++) {
        listing_add(&exercises, "%s is gone", (char *)report->earlier->dropped->pdata[i]);
    }
    if (exercises.count > 0) {
        print_heading("%u exercise%s in only one of the reports, and not compared", exercises.count,
                      plural(exercises.count));
        listing_print(&exercises, stdout, "one or the other");
    }
}

static bool publish(void *state, GError **error G_GNUC_UNUSED) {
    const Changes *changes = state;
    const char *path = changes->report->earlier->path;
    guint moved = changes->moved.count;
    if (moved == 0) {
        print_heading("No marks have moved since %s", path);
    } else {
        print_heading("%u student%s moved since %s: %d up, %d down", moved, plural(moved), path,
                      changes->up, changes->down);
        listing_print(&changes->moved, stdout, CHANGES_FORMAT.file);
    }
    guint others = changes->came_and_went.count;
    if (others > 0) {
        print_heading("%u student%s in only one of the reports", others, plural(others));
        listing_print(&changes->came_and_went, stdout, CHANGES_FORMAT.file);
    }
    print_uncompared(changes);
    return true;
}

static void changes_free(void *state) {
    Changes *changes = state;
    g_hash_table_unref(changes->met);
    g_free(changes->is_new);
    listing_clear(&changes->moved);
    listing_clear(&changes->came_and_went);
    g_free(changes);
}

const Format CHANGES_FORMAT = {
    .file = "changes.csv",
    .begin = begin,
    .student = compare_student,
    .end = end,
    .publish = publish,
    .free = changes_free,
};
