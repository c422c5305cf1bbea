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
    return g_strdup_printf("%d of %u answer%s could be read", student->verdicts[VERDICT_READABLE],
                           student->answer_count, plural(student->answer_count));
}

static void append_order(GString *text, char *const *lines) {
    g_string_append(text, *lines ? "" : LINE_NOTHING);
    for (char *const *line = lines; *line; line++) {
        g_string_append(text, line == lines ? "" : ", ");
        // Quotes tell a line's own commas from those between lines.
        const char *quote = strchr(*line, ',') ? "\"" : "";
        g_string_append(text, quote);
        g_string_append(text, *line);
        g_string_append(text, quote);
    }
}

char *orders_text(const GPtrArray *orders) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < orders->len; i++) {
        g_string_append(text, i > 0 ? "  or  " : "");
        append_order(text, orders->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

static void add_paragraph(GString *text, const char *label, const char *body) {
    if (*label || *body) {
        g_string_append(text, text->len > 0 ? "\n" : "");
        g_string_append(text, label);
        g_string_append(text, body);
    }
}

static void add_orders(GString *text, const char *label, const GPtrArray *orders) {
    enum { ORDERS_CHARACTERS = 2000 };
    if (orders && orders->len > 0) {
        g_autofree char *whole = orders_text(orders);
        g_autofree char *start = shortened(whole, ORDERS_CHARACTERS);
        add_paragraph(text, label, start);
    }
}

char **nearest_order(const Grade *grade) {
    const Comparison *comparison = discussed_comparison(grade);
    return comparison && comparison->first_wrong >= 0 ? comparison->nearest : NULL;
}

char *answer_text(const Report *report, const Answer *answer) {
    const Grade *grade = answer->grade;
    GString *text = g_string_new(NULL);
    if (answer->override) {
        const char *reason = answer->override->reason;
        add_paragraph(
            text, *reason ? "The instructor set this score: " : "The instructor set this score.",
            reason);
    }
    add_orders(text, "Read as: ", grade->read_as);
    for (char **note = grade->notes; *note; note++) {
        add_paragraph(text, "", *note);
    }
    if (nearest_order(grade)) {
        g_autoptr(GPtrArray) nearest = g_ptr_array_new();
        g_ptr_array_add(nearest, nearest_order(grade));
        add_orders(text, "Nearest legal order: ", nearest);
    }
    add_orders(text, "Not given: ", grade->missed);
    add_paragraph(text, "", grade->feedback);

    const char *explanation = answer->question->settings->explanation;
    bool is_mistaken = grade->verdict == VERDICT_PARTIAL || grade->verdict == VERDICT_WRONG;
    if (report->level == FEEDBACK_FULL && is_mistaken && explanation) {
        add_paragraph(text, "", explanation);
    }
    return g_string_free(text, FALSE);
}

char *stray_text(const Stray *stray) {
    return g_strconcat(stray->source, ": ", stray->reason, NULL);
}
