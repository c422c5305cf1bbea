/* What needs a person before the marks can be trusted, on the terminal. */
#include "grading/standing.h"
#include "report/format.h"
#include "report/listing.h"
#include "report/text.h"

enum { SHOWN = 8, SHOWN_LOSSES = 40 };

typedef struct {
    const Report *report;
    Listing withheld, off_roster, lowered, under_minimum;
    bool has_absent; // among the withheld
} Warnings;

static void *begin(const Report *report) {
    Warnings *warnings = g_new(Warnings, 1);
    *warnings = (Warnings){report,
                           listing_new(SHOWN_LOSSES),
                           listing_new(SHOWN),
                           listing_new(SHOWN),
                           listing_new(SHOWN),
                           false};
    return warnings;
}

static void note_withheld(Warnings *warnings, const Student *student, const char *label) {
    Standing standing = student_standing(student);
    int waiting = student->verdicts[VERDICT_UNREADABLE];
    if (standing == STANDING_IN_REVIEW) {
        listing_add(&warnings->withheld, "%s: %d answer%s to review", label, waiting,
                    plural(waiting));
    } else if (standing == STANDING_NO_WORK && warnings->report->roster->absent_mark < 0) {
        listing_add(&warnings->withheld, "%s: no work found", label);
        warnings->has_absent = true;
    }
}

static void note_student(void *state, const Student *student) {
    Warnings *warnings = state;
    g_autofree char *label = student_label(student->who);
    if (warnings->report->roster && student->who->roster_row < 0) {
        listing_add(&warnings->off_roster, "%s", label);
    } else if (warnings->report->roster && report_has_scores(warnings->report)) {
        note_withheld(warnings, student, label);
    }
    if (student->under_minimum) {
        g_autofree char *score =
            score_fraction(warnings->report, student->score, student->max_score);
        listing_add(&warnings->under_minimum, "%s%s%s", label, *score ? ": " : "", score);
    }
    for (guint i = 0; i < student->answer_count; i++) {
        const Answer *answer = &student->answers[i];
        if (answer->override && answer->score < answer->grade->score) {
            listing_add(&warnings->lowered, "%s, %s: %s instead of %s", label,
                        answer->question->name, score_text(answer->score).text,
                        score_text(answer->grade->score).text);
        }
    }
}

/* The heading is "COUNT NOUNs WHAT". */
static void print_section(const Listing *listing, const char *noun, const char *what) {
    if (listing->count > 0) {
        print_heading("%u %s%s %s", listing->count, noun, plural(listing->count), what);
        listing_print(listing, stdout, JSON_FORMAT.file);
    }
}

static void print_ungraded(const Quiz *quiz) {
    g_auto(Listing) listing = listing_new(SHOWN);
    for (guint i = 0; i < quiz_count(quiz); i++) {
        const Question *question = quiz_question(quiz, i);
        if (question->problem) {
            listing_add(&listing, "%s: %s", question->name, question->problem);
        }
    }
    print_section(&listing, "exercise", "ungraded, and left out of the totals");
}

/* One file may be the trouble with all of a student's answers: that takes one line. */
static void print_review(const GArray *reviews) {
    g_auto(Listing) listing = listing_new(SHOWN);
    const Review *all = (const Review *)reviews->data;
    for (guint start = 0, end = 0; start < reviews->len; start = end) {
        while (end < reviews->len && all[end].who == all[start].who &&
               g_str_equal(all[end].reason, all[start].reason)) {
            end++;
        }
        g_autofree char *count = g_strdup_printf("%u answers", end - start);
        listing_add(&listing, "%s, %s: %s", all[start].who->id,
                    end - start > 1 ? count : all[start].question->name, all[start].reason);
    }
    if (reviews->len > 0) {
        print_heading("%u unreadable answer%s to review, at 0 for now", reviews->len,
                      plural(reviews->len));
        listing_print(&listing, stdout, JSON_FORMAT.file);
    }
}

static void print_strays(const GArray *strays, bool losses) {
    g_auto(Listing) listing = listing_new(losses ? SHOWN_LOSSES : SHOWN);
    for (guint i = 0; i < strays->len; i++) {
        const Stray *stray = &g_array_index(strays, Stray, i);
        if (stray->is_loss == losses) {
            g_autofree char *text = stray_text(stray);
            listing_add(&listing, "%s", text);
        }
    }
    print_section(&listing, "item",
                  losses ? "not graded that may hold missing answers"
                         : "handed in, but not graded");
}

static void print_unmarked(const GPtrArray *notes) {
    g_auto(Listing) listing = listing_new(SHOWN_LOSSES);
    for (guint i = 0; i < notes->len; i++) {
        listing_add(&listing, "%s", (const char *)notes->pdata[i]);
    }
    print_section(&listing, "row", "of the roster left without a mark");
}

static void print_unmatched(const GArray *overrides) {
    g_auto(Listing) listing = listing_new(SHOWN);
    for (guint i = 0; i < overrides->len; i++) {
        const Override *override = &g_array_index(overrides, Override, i);
        listing_add(&listing, "row %d: there is no student %s", override->row, override->student);
    }
    print_section(&listing, "override", "not applied");
}

static bool publish(void *state, GError **error G_GNUC_UNUSED) {
    const Warnings *warnings = state;
    const Report *report = warnings->report;
    if (report->statistics->students == 0) {
        print_heading("Nobody's work was found: name the class's folder or file with --solutions");
    }
    print_ungraded(report->quiz);
    if (!report->one_student) {
        print_review(report->statistics->review);
    }
    print_strays(report->strays, true);
    print_strays(report->strays, false);
    print_section(&warnings->withheld, "student", "with no mark yet: the cell stays as it was");
    if (warnings->has_absent) {
        puts("  --absent-mark 0 gives a 0 to those who handed in nothing.");
    }
    print_unmarked(report->unmarked);
    print_section(&warnings->off_roster, "student", "not on the roster, and so with no mark in it");
    print_unmatched(report->unmatched);
    print_section(&warnings->lowered, "override", "below what the answer earns by itself");
    g_autofree char *minimum =
        g_strdup_printf("under the minimum score of %s%%", score_text(report->min_percent).text);
    print_section(&warnings->under_minimum, "student", minimum);
    return true;
}

static void warnings_free(void *state) {
    Warnings *warnings = state;
    listing_clear(&warnings->withheld);
    listing_clear(&warnings->off_roster);
    listing_clear(&warnings->lowered);
    listing_clear(&warnings->under_minimum);
    g_free(warnings);
}

const Format WARNINGS_FORMAT = {
    .begin = begin,
    .student = note_student,
    .publish = publish,
    .free = warnings_free,
};
