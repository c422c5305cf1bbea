#include "intake/work.h"

#include "base/translate.h"
#include "intake/paper.h"
#include "intake/words.h"

/* For each student, so that one of them cannot swamp the report. */
enum { LISTED_STRAYS = 200 };

void work_init(Work *work, Class *class) {
    gsize count = (gsize)catalogue_count(class->catalogue);
    *work = (Work){
        .class = class,
        .best = g_new0(Offer, count),
        .responses = g_new0(Response, count),
        .text = g_string_chunk_new(1 << 13),
    };
}

void work_clear(Work *work) {
    g_free(work->best);
    g_free(work->responses);
    g_string_chunk_free(work->text);
}

void work_begin(Work *work, Member *member) {
    work->member = member;
    work->paper = NULL;
    work->offers = work->strays = 0;
    g_string_chunk_clear(work->text);
    for (int i = 0; i < catalogue_count(work->class->catalogue); i++) {
        work->best[i] = (Offer){0};
    }
}

/* Nothing is lost if every answer was found somewhere. */
static void settle_losses(Work *work) {
    bool has_gap = false;
    for (int i = 0; i < catalogue_count(work->class->catalogue); i++) {
        has_gap |= work->best[i].claim == CLAIM_MAYBE_INSIDE;
    }
    GArray *strays = work->class->strays;
    for (guint i = strays->len - MIN(work->strays, LISTED_STRAYS); i < strays->len; i++) {
        g_array_index(strays, Stray, i).is_loss &= has_gap;
    }
}

/* Two papers make a name that no paper has. */
static const char *either_paper(Work *work, const char *first, const char *second) {
    if (!first || !second || g_ascii_strcasecmp(first, second) == 0) {
        return first ? first : second;
    }
    g_autofree char *both = g_strconcat(first, " or ", second, NULL);
    return g_string_chunk_insert(work->text, both);
}

static const char *keep_paper(Work *work, const char *paper) {
    return paper ? g_string_chunk_insert(work->text, paper) : NULL;
}

void work_name_paper(Work *work, const char *paper) {
    work->paper = either_paper(work, work->paper, keep_paper(work, paper));
}

const Submission *work_end(Work *work) {
    settle_losses(work);
    if (work->strays > LISTED_STRAYS) {
        g_autofree char *reason = g_strdup_printf(
            _("%u more things of this student's fit nowhere."), work->strays - LISTED_STRAYS);
        class_stray(work->class, work->member, work->member->who.id, reason);
    }
    for (int i = 0; i < catalogue_count(work->class->catalogue); i++) {
        Response *response = &work->responses[i];
        *response = work->best[i].response;
        response->paper = either_paper(work, response->paper, work->paper);
    }
    work->submission = (Submission){.who = &work->member->who,
                                    .responses = work->responses,
                                    .notes = work->member->notes,
                                    .is_shared = work->member->shares_work};
    return &work->submission;
}

bool work_lists_strays(const Work *work) {
    return work->strays < LISTED_STRAYS;
}

void work_stray(Work *work, const char *source, const char *format, ...) {
    if (work_lists_strays(work)) {
        va_list arguments;
        va_start(arguments, format);
        g_autofree char *reason = g_strdup_vprintf(format, arguments);
        va_end(arguments);
        class_stray(work->class, work->member, source, reason);
    }
    work->strays++;
}

void work_keep_strays(Work *work, guint count) {
    GArray *strays = work->class->strays;
    guint dropped = MIN(work->strays, LISTED_STRAYS) - MIN(count, LISTED_STRAYS);
    g_array_set_size(strays, strays->len - dropped);
    work->strays = count;
}

static void keep(Work *work, Offer *slot, Offer offer) {
    Response *response = &offer.response;
    if (response->problem) {
        response->problem = g_string_chunk_insert(work->text, response->problem);
    } else {
        response->text =
            g_string_chunk_insert_len(work->text, response->text, (gssize)response->length);
    }
    response->source = g_string_chunk_insert(work->text, response->source);
    response->paper = keep_paper(work, response->paper);
    *slot = offer;
}

static char *printed_lines(const Response *response) {
    g_autofree char *text = g_strndup(response->text, response->length);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    GString *joined = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        if (*g_strstrip(*line)) {
            g_string_append_c(g_string_append(joined, *line), '\n');
        }
    }
    return g_string_free(joined, FALSE);
}

static bool say_the_same(const Response *left, const Response *right) {
    if (left->problem || right->problem) {
        return false;
    }
    g_autofree char *left_lines = printed_lines(left);
    g_autofree char *right_lines = printed_lines(right);
    return g_str_equal(left_lines, right_lines);
}

static void set_aside(Work *work, const Offer *loser, const Offer *winner, bool is_earlier) {
    if (loser->claim > CLAIM_MAYBE_INSIDE && !say_the_same(&loser->response, &winner->response)) {
        work_stray(work, loser->response.source,
                   is_earlier ? _("%s counts instead: it was handed in later.")
                              : _("%s counts instead: it is more clearly the answer."),
                   winner->response.source);
    }
}

/* Choosing between two equal claims would be a guess, and taking the better would reward hedging.
 */
static void dispute(Work *work, Offer *slot, const Offer *rival) {
    slot->response.paper =
        either_paper(work, slot->response.paper, keep_paper(work, rival->response.paper));
    if (slot->claim == CLAIM_MAYBE_INSIDE || say_the_same(&slot->response, &rival->response)) {
        return;
    }
    work_stray(work, rival->response.source, _("%s answers the same exercise."),
               slot->response.source);
    if (!slot->response.problem) {
        g_autofree char *problem = g_strdup_printf(
            rival->response.problem
                ? _("There may be two different answers, in %1$s and in %2$s. Keep only one.")
                : _("There are two different answers, in %1$s and in %2$s. Keep only one."),
            slot->response.source, rival->response.source);
        slot->response = (Response){.problem = g_string_chunk_insert(work->text, problem),
                                    .source = slot->response.source,
                                    .paper = slot->response.paper};
    }
    if (slot->series != rival->series) {
        slot->series = 0; // a resubmission of only one of the two settles nothing
    }
}

static void weigh(Work *work, int exercise, Offer offer) {
    if (!catalogue_wants(work->class->catalogue, exercise)) {
        return;
    }

    Offer *slot = &work->best[exercise];
    bool resubmitted =
        slot->series && slot->series == offer.series && slot->revision != offer.revision;
    bool wins = resubmitted ? offer.revision > slot->revision : offer.claim > slot->claim;
    Offer other = wins ? *slot : offer;
    if (wins) {
        keep(work, slot, offer);
    }
    // Beside a copy, whatever else may hold the answer may be the original.
    bool is_copy = slot->is_second_version && !slot->series && other.claim != CLAIM_NONE;
    if (resubmitted) {
        set_aside(work, &other, slot, true);
    } else if (other.claim == slot->claim || is_copy) {
        dispute(work, slot, &other);
    } else {
        set_aside(work, &other, slot, false);
    }
}

/* The paper that the first line names, or NULL. The caller frees it. */
static char *cut_paper_line(Response *response) {
    const char *end = response->text + response->length;
    const char *line = skip_spaces(response->text, end);
    char *paper = line < end ? paper_in_line(line) : NULL;
    if (paper) {
        response->text = MIN(line + strcspn(line, "\r\n"), end);
        response->length = (size_t)(end - response->text);
    }
    return paper;
}

void work_offer(Work *work, int exercise, Offer offer) {
    Response *response = &offer.response;
    g_autofree char *paper = NULL;
    if (!response->problem && catalogue_has_papers(work->class->catalogue)) {
        paper = cut_paper_line(response);
        response->paper = either_paper(work, response->paper, paper);
    }
    if (!response->problem) {
        const char *end = response->text + response->length;
        if (skip_spaces(response->text, end) == end) {
            return;
        }
        if (!offer.is_program && catalogue_takes_code(work->class->catalogue, exercise)) {
            response->problem = _("The answer to this exercise is a program. Hand it in as a .js "
                                  "file that is named after the exercise.");
            offer.claim = MIN(offer.claim, CLAIM_WEAK);
        } else if (response->length >= RESPONSE_MAX_BYTES) {
            response->problem = _("The answer has reached the limit of 1 MiB. Hand in only the "
                                  "lines that the program prints.");
        }
    }
    if (response->problem) {
        *response = (Response){
            .problem = response->problem, .source = response->source, .paper = response->paper};
    }
    work->offers++;
    weigh(work, exercise, offer);
}

static void list_loss(Work *work, const char *source, const char *reason) {
    GArray *strays = work->class->strays;
    guint index = strays->len;
    work_stray(work, source, "%s", reason);
    if (index < strays->len) {
        g_array_index(strays, Stray, index).is_loss = true;
    }
}

void work_unplaced(Work *work, int exercise, Offer offer, const char *reason, const char *cure) {
    const char *source = offer.response.source;
    list_loss(work, source, reason);
    g_autofree char *problem = g_strdup_printf(
        _("No answer was found, but %1$s may hold it. %2$s %3$s"), source, reason, cure);
    offer.response =
        (Response){.problem = problem, .source = source, .is_unplaced = exercise == NO_EXERCISE};
    offer.claim = CLAIM_MAYBE_INSIDE;
    for (int i = 0; i < catalogue_count(work->class->catalogue); i++) {
        if (exercise == NO_EXERCISE || exercise == i) {
            weigh(work, i, offer);
        }
    }
}

void work_offer_unknown(Work *work, Offer offer) {
    list_loss(work, offer.response.source, offer.response.problem);
    offer.claim = offer.is_second_version ? CLAIM_SURE : CLAIM_MAYBE_INSIDE;
    for (int i = 0; i < catalogue_count(work->class->catalogue); i++) {
        work_offer(work, i, offer);
    }
}
