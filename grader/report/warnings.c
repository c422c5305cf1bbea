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

static void print_unanswered(const Report *report) {
    g_auto(Listing) listing = listing_new(SHOWN);
    for (guint i = 0; i < quiz_count(report->quiz); i++) {
        if (statistics_is_unanswered(report->statistics, i)) {
            listing_add(&listing, "%s", quiz_question(report->quiz, i)->name);
        }
    }
    print_section(&listing, "exercise", "that nobody answered, counted as 0 for everyone");
    if (listing.count > 0) {
        puts("  Name the exercises that were set with --only.");
    }
}

/* Equal answers take one line. So do a student's, where one file is the trouble with them all. */
static void list_review(Listing *listing, const Statistics *statistics) {
    g_autoptr(GPtrArray) groups = statistics_review_groups(statistics);
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *group = groups->pdata[i];
        const Review *first = group->pdata[0];
        if (!*first->text &&
            !g_hash_table_add(said, g_strjoin("\n", first->who->id, first->reason, NULL))) {
            continue;
        }
        g_autofree char *who =
            group->len > 1 ? g_strdup_printf("%u students", group->len) : g_strdup(first->who->id);
        g_autofree char *suggestion =
            g_strdup_printf(" (suggested: %s of %s)", score_text(first->suggested_score).text,
                            score_text(first->question->settings->points).text);
        listing_add(listing, "%s, %s%s: %s", who,
                    *first->text ? first->question->name : first->source,
                    first->suggested ? suggestion : "", first->reason);
    }
}

static void print_review(const Statistics *statistics) {
    const GArray *reviews = statistics->review;
    if (reviews->len == 0) {
        return;
    }
    g_auto(Listing) listing = listing_new(SHOWN);
    list_review(&listing, statistics);
    print_heading("%u unreadable answer%s to review", reviews->len, plural(reviews->len));
    listing_print(&listing, stdout, REVIEW_FORMAT.file);
    int suggested = 0;
    int full = 0;
    for (guint i = 0; i < reviews->len; i++) {
        const Review *review = &g_array_index(reviews, Review, i);
        suggested += review->suggested != NULL;
        full += review->suggests_full;
    }
    printf("  Score them in %s, and give that sheet to --overrides.\n", REVIEW_FORMAT.file);
    if (full > 0) {
        printf("  --accept-suggested full settles the %d that would earn all the points.\n", full);
    }
    if (suggested > full) {
        printf("  --accept-suggested all settles the %d with a suggested score.\n", suggested);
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
        print_unanswered(report);
        print_review(report->statistics);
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
