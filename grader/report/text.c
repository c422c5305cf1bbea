#include "report/text.h"

#include "key/lines.h"

#include <math.h>

int score_percent(double score, double max_score) {
    if (score <= 0 || score >= max_score) {
        return score > 0 ? 100 : 0;
    }
    return CLAMP((int)lround(100 * score / max_score), 1, 99);
}

const char *verdict_colour(const Report *report, const Palette *palette, Verdict verdict) {
    switch (verdict) {
    case VERDICT_CORRECT:
        return report_has_scores(report) ? palette->green : "";
    case VERDICT_PARTIAL:
        return palette->yellow;
    case VERDICT_WRONG:
        return palette->red;
    case VERDICT_UNREADABLE:
        return palette->cyan;
    default:
        return "";
    }
}

bool answer_needs_words(const Report *report, const Answer *answer) {
    if (answer->override || answer->question->settings->is_void) {
        return true;
    }
    if (answer->verdict == VERDICT_CORRECT) {
        return !report_has_scores(report) || answer->grade->notes[0];
    }
    return answer->verdict != VERDICT_MISSING && answer->verdict != VERDICT_UNGRADED;
}

char *student_label(const Identity *who) {
    return who->name && !g_str_equal(who->name, who->id)
               ? g_strdup_printf("%s (%s)", who->name, who->id)
               : g_strdup(who->id);
}

char *student_file_name(const Identity *who) {
    enum { LONGEST = 64, DIGEST_DIGITS = 12 };
    // Lower case, since some file systems do not tell "A" from "a".
    g_autofree char *safe = g_ascii_strdown(who->id, (gssize)strnlen(who->id, LONGEST));
    g_strcanon(safe, G_CSET_a_2_z G_CSET_DIGITS "-_.@", '_');
    if (!g_ascii_isalnum(safe[0])) {
        safe[0] = '_';
    }
    if (g_str_equal(safe, who->id)) {
        return g_steal_pointer(&safe);
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, who->id, -1);
    return g_strdup_printf("%s+%.*s", safe, DIGEST_DIGITS, digest);
}

char *score_fraction(const Report *report, double score, double max_score) {
    return report_has_scores(report)
               ? g_strconcat(score_text(score).text, "/", score_text(max_score).text, NULL)
               : g_strdup("");
}

char *student_outcome(const Report *report, const Student *student) {
    if (report_has_scores(report)) {
        g_autofree char *score = score_fraction(report, student->score, student->max_score);
        return g_strdup_printf("%s (%d%%)", score,
                               score_percent(student->score, student->max_score));
    }
    return g_strdup_printf(translate_plural("%1$d of %2$u answer could be read",
                                            "%1$d of %2$u answers could be read",
                                            student->answer_count),
                           student->verdicts[VERDICT_READABLE], student->answer_count);
}

static void append_order(GString *text, char *const *lines) {
    static char *const NOTHING[] = {LINE_NOTHING, NULL};
    lines = *lines ? lines : NOTHING;
    for (char *const *line = lines; *line; line++) {
        g_string_append(text, line == lines ? "" : ", ");
        // Quotes tell a line's own commas from those between lines.
        const char *quote = strchr(*line, ',') ? "\"" : "";
        g_autofree char *shown = line_as_shown(*line, G_MAXINT);
        g_string_append_printf(text, "%s%s%s", quote, shown, quote);
    }
}

char *orders_text(const GPtrArray *orders) {
    GString *text = g_string_new(NULL);
    g_autofree char *word = answer_word(ANSWER_WORD("or"));
    for (guint i = 0; i < orders->len; i++) {
        if (i > 0) {
            g_string_append_printf(text, "  %s  ", word);
        }
        append_order(text, orders->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

G_GNUC_PRINTF(2, 3) static void add_paragraph(GString *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *paragraph = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append(text, text->len > 0 && *paragraph ? "\n" : "");
    g_string_append(text, paragraph);
}

/* `format` takes them as one string. */
static void add_orders(GString *text, const char *format, const GPtrArray *orders) {
    enum { ORDERS_CHARACTERS = 2000 };
    if (orders && orders->len > 0) {
        g_autofree char *whole = orders_text(orders);
        g_autofree char *start = shortened(whole, ORDERS_CHARACTERS);
        add_paragraph(text, format, start);
    }
}

char **nearest_order(const Grade *grade) {
    const Comparison *comparison = discussed_comparison(grade);
    return comparison && comparison->first_wrong >= 0 ? comparison->nearest : NULL;
}

char *answer_text(const Report *report, const Answer *answer) {
    const Grade *grade = answer->grade;
    GString *text = g_string_new(NULL);
    if (answer->override && *answer->override->reason) {
        add_paragraph(text, _("The instructor set this score: %s"), answer->override->reason);
    } else if (answer->override) {
        add_paragraph(text, "%s", _("The instructor set this score."));
    }
    add_orders(text, _("Read as: %s"), grade->read_as);
    for (char **note = grade->notes; *note; note++) {
        add_paragraph(text, "%s", *note);
    }
    if (nearest_order(grade)) {
        g_autoptr(GPtrArray) nearest = g_ptr_array_new();
        g_ptr_array_add(nearest, nearest_order(grade));
        add_orders(text, _("Nearest legal order: %s"), nearest);
    }
    add_orders(text, _("Not given: %s"), grade->missed);
    add_paragraph(text, "%s", grade->feedback);

    const char *explanation = answer->question->settings->explanation;
    bool is_mistaken = grade->verdict == VERDICT_PARTIAL || grade->verdict == VERDICT_WRONG;
    if (report->level == FEEDBACK_FULL && is_mistaken && explanation) {
        add_paragraph(text, "%s", explanation);
    }
    return g_string_free(text, FALSE);
}

char *stray_text(const Stray *stray) {
    return g_strconcat(stray->source, ": ", stray->reason, NULL);
}
