#include "cli/explain/view.h"

#include "base/layout.h"
#include "base/terminal.h"
#include "base/translate.h"
#include "key/lines.h"
#include "report/text.h"

enum { MAX_ROWS = 24, COLUMN_WIDTH = 36 };

static char *cell(char **lines, int row) {
    g_autofree char *start =
        line_as_shown(row < (int)g_strv_length(lines) ? lines[row] : "", COLUMN_WIDTH - 3);
    return terminal_cell(start);
}

static void print_comparison(char **predicted, const Comparison *comparison) {
    const Palette *palette = terminal_palette(stdout);
    printf("\n%s        ", palette->dim);
    print_padded(stdout, _("Predicted"), COLUMN_WIDTH);
    printf("%s%s\n", _("Nearest possible order"), palette->reset);
    Window rows = comparison_window(predicted, comparison, MAX_ROWS);
    for (int row = rows.start; row < rows.start + rows.length; row++) {
        g_autofree char *left = cell(predicted, row);
        g_autofree char *right = cell(comparison->nearest, row);
        bool is_wrong = row == comparison->first_wrong;
        printf("%s%s%5d  ", is_wrong ? palette->red : "", is_wrong ? "✗" : " ", row + 1);
        print_padded(stdout, left, *right ? COLUMN_WIDTH : 0);
        printf("%s%s\n", is_wrong ? palette->reset : "", right);
    }
    if (rows.length == MAX_ROWS) {
        g_autofree char *note = g_strdup_printf(_("(At most %d lines are shown.)"), MAX_ROWS);
        printf("%s        %s%s\n", palette->dim, note, palette->reset);
    }
}

static void print_paragraphs(const char *text) {
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        if (**paragraph) {
            putchar('\n');
            print_wrapped(stdout, 0, *paragraph);
        }
    }
}

void explain_print_grade(const Grade *grade) {
    const Palette *palette = terminal_palette(stdout);
    const char *colour = grade->verdict == VERDICT_CORRECT ? palette->green
                         : grade->verdict == VERDICT_WRONG ? palette->red
                                                           : palette->yellow;
    explain_print_heading(grade->trial ? _("The code") : _("The prediction"));
    /* TRANSLATORS: a score, and the most that it could be. */
    g_autofree char *score = g_strdup_printf(_("%1$s of %2$s"), score_text(grade->score).text,
                                             score_text(grade->max_score).text);
    printf("%s%s%s%s: %s\n", palette->bold, colour, translate(verdict_name(grade->verdict)),
           palette->reset, score);
    for (char **note = grade->notes; *note; note++) {
        print_wrapped(stdout, 0, *note);
    }
    const Comparison *comparison = discussed_comparison(grade);
    if (comparison && comparison->first_wrong >= 0) {
        print_comparison(grade->read_as->pdata[grade->discussed], comparison);
    }
    print_paragraphs(grade->feedback);
}
