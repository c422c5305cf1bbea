#include "intake/bundle.h"

#include "base/translate.h"
#include "intake/answer_sheet.h"
#include "intake/headings.h"
#include "intake/paper.h"
#include "intake/words.h"

static bool any_names_an_exercise(const GArray *headings) {
    for (guint i = 0; i < headings->len; i++) {
        if (g_array_index(headings, Heading, i).exercise != NO_EXERCISE) {
            return true;
        }
    }
    return false;
}

bool bundle_has_answers(const Catalogue *catalogue, const char *text) {
    if (is_answer_sheet(text)) {
        return true;
    }
    g_autoptr(GArray) headings = headings_find(catalogue, text);
    return any_names_an_exercise(headings);
}

/* How many lines are neither blank, nor comments, titles, code fences or the paper's name. */
static int count_lines(const char *text, const char *end) {
    int count = 0;
    for (; (text = skip_spaces(text, end)) < end; text += strcspn(text, "\r\n")) {
        g_autofree char *paper = paper_in_line(text);
        count +=
            !paper && *text != '#' && strncmp(text, "//", 2) != 0 && strncmp(text, "```", 3) != 0;
    }
    return count;
}

static const char ADD_HEADINGS[] =
    N_("Put a line \"## NAME\", with the exercise's name, above each answer.");

static void list_unknown(Work *work, const Heading *heading, Offer offer, bool is_blank) {
    g_autofree char *text = heading_text(heading);
    g_autofree char *suggestion =
        catalogue_suggestion(work->class->catalogue, work_lists_strays(work) ? text : "");
    g_autofree char *reason =
        g_strdup_printf(_("The heading \"%1$s\" names no exercise.%2$s"), text, suggestion);
    if (is_blank) {
        work_stray(work, offer.response.source, "%s", reason);
    } else {
        work_unplaced(work, NO_EXERCISE, offer, reason, translate(ADD_HEADINGS));
    }
}

static char *doubt_about(const Heading *heading) {
    g_autofree char *text = heading_text(heading);
    return g_strdup_printf(
        _("Line %1$d, \"%2$s\", may be a printed line, or a heading without its ##. Put ## before "
          "a heading, or hand in each answer as a file of its own."),
        heading->number, text);
}

/* `next` is NULL for the last. */
static void offer_section(Work *work, Offer offer, const Heading *heading, const Heading *next) {
    const char *start = heading->below;
    const char *end = next ? next->start : offer.response.text + offer.response.length;
    g_autofree char *source =
        g_strdup_printf(_("%1$s, line %2$d"), offer.response.source, heading->number);
    offer.response = (Response){.text = start,
                                .length = (size_t)(end - start),
                                .source = source,
                                .paper = offer.response.paper};
    if (heading->exercise == NO_EXERCISE) {
        list_unknown(work, heading, offer, skip_spaces(start, end) == end);
        return;
    }
    g_autofree char *doubt = NULL;
    if (heading->is_doubtful) {
        doubt = doubt_about(heading);
        offer.response.problem = doubt;
        offer.claim = CLAIM_MAYBE_INSIDE;
    } else if (next && next->is_doubtful) {
        doubt = doubt_about(next);
        offer.response.problem = doubt;
    } else if (heading->has_more) {
        offer.response.problem =
            _("There is text beside the exercise's name in the heading, which may be part of the "
              "answer. Leave only the name there, and begin the answer on the next line.");
    }
    work_offer(work, heading->exercise, offer);
}

static void offer_box(Work *work, Offer offer, const SheetBox *box) {
    g_autofree char *source =
        g_strdup_printf(_("%1$s, line %2$d"), offer.response.source, box->line);
    offer.response = (Response){.text = box->text->str,
                                .length = box->text->len,
                                .source = source,
                                .paper = offer.response.paper};
    int exercise = catalogue_find_name(work->class->catalogue, box->exercise);
    if (exercise != NO_EXERCISE) {
        work_offer(work, exercise, offer);
    } else if (box->text->len > 0) {
        g_autofree char *reason =
            g_strdup_printf(_("The course has no exercise \"%s\"."), box->exercise);
        work_unplaced(work, NO_EXERCISE, offer, reason,
                      _("See that the sheet is the one for this assignment."));
    }
}

static void offer_sheet(Work *work, Offer whole) {
    g_autoptr(GError) error = NULL;
    g_autoptr(AnswerSheet) sheet = answer_sheet_read(whole.response.text, &error);
    g_autofree char *doubt = NULL;
    if (sheet && class_id_is_anothers(work->class, work->member, sheet->student)) {
        doubt = g_strdup_printf(_("The answer sheet has the id \"%s\", which is another student's. "
                                  "Save it again with your own."),
                                sheet->student);
    }
    if (!sheet || doubt) {
        whole.response.problem = sheet ? doubt : error->message;
        work_offer_unknown(work, whole);
        return;
    }
    g_autofree char *paper = sheet->paper ? paper_in_field(sheet->paper) : NULL;
    whole.response.paper = paper;
    for (guint i = 0; i < sheet->boxes->len; i++) {
        offer_box(work, whole, &g_array_index(sheet->boxes, SheetBox, i));
    }
}

bool bundle_offer(Work *work, Offer whole) {
    const char *text = whole.response.text;
    if (is_answer_sheet(text)) {
        offer_sheet(work, whole);
        return true;
    }
    g_autoptr(GArray) headings = headings_find(work->class->catalogue, text);
    if (!any_names_an_exercise(headings)) {
        return false;
    }
    if (headings->len == MOST_HEADINGS) {
        whole.response.problem = _("It has reached the limit of 10,000 headings and # comments. "
                                   "Hand in only the answers.");
        work_offer_unknown(work, whole);
        return true;
    }
    const Heading *all = (const Heading *)headings->data;
    const Heading *first = all;
    while (first->exercise == NO_EXERCISE) {
        first++;
    }
    g_autofree char *paper = paper_in_lines(text, first->start);
    whole.response.paper = paper;
    int above = count_lines(text, all[0].start);
    if (above > 0) {
        g_autofree char *reason = g_strdup_printf(
            _("The text above the first heading, at line %d, belongs to no exercise."),
            all[0].number);
        // One line may be a name. More may be an answer that has lost its heading.
        if (above == 1) {
            work_stray(work, whole.response.source, "%s", reason);
        } else {
            work_unplaced(work, NO_EXERCISE, whole, reason, translate(ADD_HEADINGS));
        }
    }
    for (guint i = 0; i < headings->len; i++) {
        offer_section(work, whole, &all[i], i + 1 < headings->len ? &all[i + 1] : NULL);
    }
    return true;
}
