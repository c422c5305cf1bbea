/* The class at a glance, on the terminal. */
#include "base/terminal.h"
#include "explain/misconceptions.h"
#include "grading/standing.h"
#include "report/format.h"
#include "report/listing.h"
#include "report/text.h"

#include <string.h>

enum { MOST_ROWS = 40, MOST_HARDEST = 5, MOST_BELIEFS = 3, LABEL_WIDTH = 24, BAR_WIDTH = 20 };

typedef struct {
    const Identity *who;
    double score, max_score;
    Standing standing;
    int verdicts[VERDICTS];
} Row;

typedef struct {
    const Report *report;
    Row rows[MOST_ROWS]; // a larger class gets a chart instead
    int count;
} Summary;

static void *begin(const Report *report) {
    Summary *summary = g_new0(Summary, 1);
    summary->report = report;
    return summary;
}

static void add_row(void *state, const Student *student) {
    Summary *summary = state;
    if (summary->count == MOST_ROWS) {
        return;
    }
    Row *row = &summary->rows[summary->count++];
    *row = (Row){.who = student->who, .score = student->score, .max_score = student->max_score};
    row->standing = student_standing(student);
    memcpy(row->verdicts, student->verdicts, sizeof row->verdicts);
}

static void print_totals(const Report *report) {
    const Palette *palette = terminal_palette(stdout);
    const Statistics *class = report->statistics;
    guint exercises = quiz_count(report->quiz);
    printf("%s%d student%s, %u exercise%s%s", palette->bold, class->students,
           plural(class->students), exercises, plural(exercises), palette->reset);
    if (class->late > 0) {
        printf("; %d late", class->late);
    }
    if (class->absent > 0) {
        printf("; %d handed in nothing", class->absent);
    }
    if (class->overrides > 0) {
        printf("; %d override%s", class->overrides, plural(class->overrides));
    }
    if (class->accepted > 0) {
        printf("; %d suggestion%s accepted", class->accepted, plural(class->accepted));
    }
    putchar('\n');
    if (report_has_scores(report) && class->marked > 0) {
        printf("Mean %s of %s (%d%%), median %s, lowest %s, highest %s",
               score_text(class->mean).text, score_text(class->max_score).text,
               score_percent(class->mean, class->max_score), score_text(class->median).text,
               score_text(class->lowest).text, score_text(class->highest).text);
        if (class->marked < class->students) {
            printf(", of the %d with a mark", class->marked);
        }
        putchar('\n');
    }
}

static bool has_column(const Report *report, Verdict verdict) {
    return report_has_scores(report) || (verdict != VERDICT_PARTIAL && verdict != VERDICT_WRONG);
}

/* A label too long for its column gets a line of its own. */
static void print_label(const char *label, int width) {
    g_autofree char *inert = terminal_cell(label);
    if (text_width(inert) > width) {
        printf("%s\n%*s", inert, width, "");
    } else {
        print_padded(stdout, inert, width);
    }
}

static void print_row(const Report *report, const Row *row) {
    const Palette *palette = terminal_palette(stdout);
    g_autofree char *label = student_label(row->who);
    g_autofree char *marked = g_strconcat(label, row->who->late ? ", late" : "", NULL);
    print_label(marked, LABEL_WIDTH);
    if (report_has_scores(report) && row->standing != STANDING_MARKED) {
        printf(" %12s", row->standing == STANDING_IN_REVIEW ? "in review" : "no work");
    } else if (report_has_scores(report)) {
        printf(" %7s %3d%%", score_text(row->score).text,
               score_percent(row->score, row->max_score));
    }
    for (Verdict verdict = 0; verdict < VERDICT_UNGRADED; verdict++) {
        int count = row->verdicts[verdict];
        if (has_column(report, verdict)) {
            printf(" %s%*d%s", count > 0 ? verdict_colour(report, palette, verdict) : palette->dim,
                   (int)strlen(report_verdict(report, verdict)), count, palette->reset);
        }
    }
    putchar('\n');
}

static void print_table(const Summary *summary) {
    const Report *report = summary->report;
    g_autoptr(GString) heading = g_string_new(NULL);
    g_string_printf(heading, "%-*s%s", LABEL_WIDTH, "Student",
                    report_has_scores(report) ? "   score     " : "");
    for (Verdict verdict = 0; verdict < VERDICT_UNGRADED; verdict++) {
        if (has_column(report, verdict)) {
            g_string_append_printf(heading, " %s", report_verdict(report, verdict));
        }
    }
    print_heading("%s", heading->str);
    for (int i = 0; i < summary->count; i++) {
        print_row(report, &summary->rows[i]);
    }
}

static void print_bar(double share) {
    const Palette *palette = terminal_palette(stdout);
    int filled = MAX((int)(share * BAR_WIDTH + 0.5), share > 0);
    fputs(palette->cyan, stdout);
    for (int i = 0; i < BAR_WIDTH; i++) {
        fputs(i < filled ? "█" : "·", stdout);
    }
    fputs(palette->reset, stdout);
}

static void print_bands(const Statistics *class) {
    int tallest = 1;
    for (int i = 0; i < SCORE_BANDS; i++) {
        tallest = MAX(tallest, class->bands[i]);
    }
    print_heading("Students by score");
    for (int i = SCORE_BANDS - 1; i >= 0; i--) {
        int from = i * 100 / SCORE_BANDS;
        printf("  %2d-%d%%%s ", from, i == SCORE_BANDS - 1 ? 100 : from + 100 / SCORE_BANDS - 1,
               i == 0                ? "  "
               : i < SCORE_BANDS - 1 ? " "
                                     : "");
        print_bar((double)class->bands[i] / tallest);
        printf(" %d\n", class->bands[i]);
    }
}

static int compare_shares(const void *left, const void *right) {
    double difference = (*(const QuestionStatistics *const *)left)->share -
                        (*(const QuestionStatistics *const *)right)->share;
    return (difference > 0) - (difference < 0);
}

static void print_hardest(const Report *report) {
    QuestionStatistics *questions = report->statistics->questions;
    g_autoptr(GPtrArray) hard = g_ptr_array_new();
    for (guint i = 0; i < quiz_count(report->quiz); i++) {
        if (question_max_score(quiz_question(report->quiz, i)) > 0 &&
            questions[i].verdicts[VERDICT_CORRECT] < questions[i].marked) {
            g_ptr_array_add(hard, &questions[i]);
        }
    }
    g_ptr_array_sort(hard, compare_shares);
    if (hard->len > 0) {
        print_heading(
            "Hardest exercises, by the share of their points that the marked answers earned");
    }
    for (guint i = 0; i < MIN(hard->len, MOST_HARDEST); i++) {
        const QuestionStatistics *question = hard->pdata[i];
        g_autofree char *name =
            terminal_text(quiz_question(report->quiz, (guint)(question - questions))->name);
        printf("  %3d%% ", score_percent(question->share, 1));
        print_bar(question->share);
        printf(" %s\n", name);
    }
}

static void print_beliefs(const GArray *counts) {
    g_auto(Listing) listing = listing_new(MOST_BELIEFS);
    for (guint i = 0; i < counts->len; i++) {
        const MisconceptionCount *count = &g_array_index(counts, MisconceptionCount, i);
        listing_add(&listing, "%d student%s: %s", count->students, plural(count->students),
                    misconception_belief(count->what_if->id));
    }
    if (listing.count > 0) {
        print_heading("Commonest misconceptions");
        listing_print(&listing, stdout, JSON_FORMAT.file);
    }
}

static void print_notes(const Report *report) {
    const GPtrArray *notes = report->notes;
    g_auto(Listing) listing = listing_new(MOST_ROWS);
    for (guint i = 0; i < notes->len; i++) {
        // The others are among the warnings.
        if (!g_ptr_array_find((GPtrArray *)report->unmarked, notes->pdata[i], NULL)) {
            listing_add(&listing, "%s", (char *)notes->pdata[i]);
        }
    }
    if (listing.count > 0) {
        print_heading("How the class was read");
        listing_print(&listing, stdout, JSON_FORMAT.file);
    }
}

static bool publish(void *state, GError **error G_GNUC_UNUSED) {
    const Summary *summary = state;
    const Report *report = summary->report;
    print_totals(report);
    if (report->statistics->students > summary->count) {
        if (report_has_scores(report)) {
            print_bands(report->statistics);
        }
    } else if (summary->count > 0) {
        print_table(summary);
    }
    if (report_has_scores(report) && quiz_count(report->quiz) > 1) {
        print_hardest(report);
    }
    print_beliefs(report->statistics->misconceptions);
    print_notes(report);
    return true;
}

const Format CLASS_SUMMARY_FORMAT = {
    .begin = begin,
    .student = add_row,
    .publish = publish,
    .free = g_free,
};
