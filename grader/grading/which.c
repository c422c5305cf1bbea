#include "grading/which.h"

#include "answers/ticks.h"
#include "base/problem.h"
#include "base/translate.h"
#include "grading/choices.h"
#include "key/lines.h"

#include <string.h>

static const char *const LETTERS[] = {"A", "B", "C", "D", "E", "F", "G", "H", "I"};
static const char *const DIGITS[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
G_STATIC_ASSERT(G_N_ELEMENTS(LETTERS) == MAX_CHOICES);

static Choice *choice_at(const Rubric *rubric, guint index) {
    return &g_array_index(rubric->choices, Choice, index);
}

/* Letters, unless a line is one. Papers have these labels on them, so the rule must never change.
 */
static void give_labels(const Rubric *rubric) {
    bool prints_a_letter = false;
    for (guint i = 0; i < rubric->choices->len; i++) {
        for (char **line = choice_at(rubric, i)->lines; *line; line++) {
            prints_a_letter |= g_ascii_isalpha((*line)[0]) && !(*line)[1];
        }
    }
    for (guint i = 0; i < rubric->choices->len; i++) {
        choice_at(rubric, i)->label = prints_a_letter ? DIGITS[i] : LETTERS[i];
    }
}

bool which_prepare(Rubric *rubric, GError **error) {
    const GPtrArray *given = rubric->settings->choices;
    rubric->choices = given ? choices_given(rubric, given, error) : choices_picked(rubric);
    if (!rubric->choices) {
        return false;
    }
    give_labels(rubric);
    for (guint i = 0; i < rubric->choices->len; i++) {
        Legal *legal = g_hash_table_lookup(rubric->by_lines, choice_at(rubric, i)->lines);
        if (legal && legal->key_order >= 0) {
            legal->is_required = true;
            g_ptr_array_add(rubric->required, legal);
        }
    }
    guint possible = rubric->required->len;
    if (possible > 0 && possible < rubric->choices->len) {
        return true;
    }
    return given ? problem(error,
                           "the program can print %s of its choices. If it has changed, delete "
                           "%s and hand it out again.",
                           possible > 0 ? "all" : "none", CHOICES_FILE)
                 : problem(error, "it has no impossible order to offer. Have it print more lines.");
}

const GArray *rubric_choices(const Rubric *rubric) {
    return rubric->choices;
}

const Choice *rubric_choice(const Rubric *rubric, char *const *lines) {
    for (guint i = 0; rubric->choices && i < rubric->choices->len; i++) {
        if (g_strv_equal((const char *const *)lines,
                         (const char *const *)choice_at(rubric, i)->lines)) {
            return choice_at(rubric, i);
        }
    }
    return NULL;
}

char *rubric_labels(const Rubric *rubric, const GPtrArray *orders) {
    GString *labels = g_string_new(NULL);
    for (guint i = 0; i < orders->len; i++) {
        const Choice *choice = rubric_choice(rubric, orders->pdata[i]);
        if (choice) {
            g_string_append_printf(labels, "%s%s", labels->len > 0 ? ", " : "", choice->label);
        }
    }
    return g_string_free(labels, false);
}

/* The choices that the reading writes out, as in Ticks; 0 if it has anything else. */
static guint written_out(const Rubric *rubric, const Reading *reading) {
    guint ticked = 0;
    rubric_restore_blank_lines(rubric, reading->orders);
    for (guint i = 0; !reading->reason && i < reading->orders->len; i++) {
        const Choice *choice = rubric_choice(rubric, reading->orders->pdata[i]);
        if (!choice) {
            return 0;
        }
        ticked |= 1U << (choice - choice_at(rubric, 0));
    }
    return ticked;
}

static Reading reading_of(const Rubric *rubric, guint ticked) {
    Reading reading = {.orders = lines_array_new(), .notes = g_new0(char *, 2)};
    for (guint i = 0; i < rubric->choices->len; i++) {
        if (ticked & 1U << i) {
            g_ptr_array_add(reading.orders, g_strdupv(choice_at(rubric, i)->lines));
        }
    }
    g_autofree char *labels = rubric_labels(rubric, reading.orders);
    reading.notes[0] = ticked ? g_strdup_printf(_("Ticked: %s."), labels) : NULL;
    return reading;
}

Reading which_read(const Rubric *rubric, const char *const *names, const char *text,
                   size_t length) {
    g_auto(Reading) as_output = answer_read(&rubric->printout, names, text, length);
    if (!as_output.reason && as_output.orders->len == 0) {
        return reading_of(rubric, 0);
    }
    char labels[MAX_CHOICES + 1] = {0};
    for (guint i = 0; i < rubric->choices->len; i++) {
        labels[i] = choice_at(rubric, i)->label[0];
    }
    Ticks ticks = ticks_read(&rubric->printout, names, text, length, labels);
    guint by_label = ticks.has_other_text ? 0 : ticks.ticked;
    guint by_lines = written_out(rubric, &as_output);
    if (!by_label != !by_lines) {
        return reading_of(rubric, by_label | by_lines);
    }
    Reading reading = reading_of(rubric, ticks.ticked);
    reading.reason = g_strdup_printf(
        _("It is not clear which choices the answer means. Write only their labels, from %1$c to "
          "%2$c, with commas between them."),
        labels[0], labels[rubric->choices->len - 1]);
    reading.gist = as_output.reason ? g_steal_pointer(&as_output.gist) : g_strndup(text, length);
    return reading;
}

static guint count_impossible(const Rubric *rubric) {
    guint count = 0;
    for (guint i = 0; i < rubric->choices->len; i++) {
        count += !choice_at(rubric, i)->is_legal;
    }
    return count;
}

/* Merit is 0 on average for any way of ticking that is blind to the answer. No score is negative,
 * so luck would still pay if a small merit earned anything. */
double which_share(const Rubric *rubric, guint possible, guint impossible) {
    // In whole numbers, so that exactly a half is not a hair over.
    int all_possible = (int)rubric->required->len;
    int all_impossible = (int)MAX(count_impossible(rubric), 1);
    int whole = all_possible * all_impossible;
    int merit = (int)possible * all_impossible - (int)impossible * all_possible;
    return merit == whole      ? 1
           : 2 * merit > whole ? rubric->settings->partial_credit * merit / whole
                               : 0;
}

double which_guess_share(const Rubric *rubric) {
    guint possible = rubric->required->len;
    guint ways = 1U << (possible + count_impossible(rubric));
    double sum = 0;
    for (guint ticked = 0; ticked < ways; ticked++) {
        sum += which_share(rubric, (guint)__builtin_popcount(ticked & ((1U << possible) - 1)),
                           (guint)__builtin_popcount(ticked >> possible));
    }
    return sum / ways;
}
