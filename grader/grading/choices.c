#include "grading/choices.h"

#include "answers/blanks.h"
#include "base/problem.h"
#include "grading/grade.h"
#include "grading/legal.h"
#include "key/lines.h"
#include "source/lexer.h"

#include <string.h>

enum { FEWEST_TO_TICK = 6, PICKED = 8, FEWEST_PICKED_LEGAL = 2 };

/* Gathers distinct choices. */
typedef struct {
    const Rubric *rubric;
    GArray *choices;
    guint most, most_lines;
    bool spares_disputable;
} Gathering;

static void choice_clear(void *choice) {
    g_strfreev(((Choice *)choice)->lines);
}

static GArray *choices_of_legal(const GPtrArray *orders) {
    GArray *choices = g_array_new(false, false, sizeof(Choice));
    g_array_set_clear_func(choices, choice_clear);
    for (guint i = 0; i < orders->len; i++) {
        Choice choice = {g_strdupv(((const Legal *)orders->pdata[i])->lines), true, NULL, NULL};
        g_array_append_val(choices, choice);
    }
    return choices;
}

/* Beside "took …", "took 5" would be a second way to say the same. */
static bool doubles_a_blank(const Rubric *rubric, const char *line) {
    g_autoptr(GList) printable = g_hash_table_get_keys(rubric->first_token);
    for (const GList *each = printable; each; each = each->next) {
        if (strstr(each->data, BLANK) && blanks_fit(each->data, line) != NO_FIT) {
            return !g_hash_table_contains(rubric->first_token, line);
        }
    }
    return false;
}

static bool is_surely_impossible(const Rubric *rubric, char **lines) {
    for (char **line = lines; *line; line++) {
        if (doubles_a_blank(rubric, *line)) {
            return false;
        }
    }
    g_autoptr(GString) text = g_string_new(NULL);
    lines_write_order(text, lines);
    g_autoptr(Grade) grade = grade_answer(rubric, text->str, text->len, FEEDBACK_FULL);
    return grade->comparisons && grade->comparisons[0].first_wrong >= 0;
}

/* Whether Node prints it after a stall, or in another version. */
static bool is_disputable(const Rubric *rubric, char **lines) {
    for (guint i = 0; i < rubric->outcomes->len; i++) {
        const Outcomes *outcomes = &g_array_index(rubric->outcomes, Outcomes, i);
        if (outcomes->what_if->kind != WHAT_IF_WRONG_RULE &&
            g_hash_table_contains(outcomes->orders, lines)) {
            return true;
        }
    }
    return false;
}

static void offer_mistake(Gathering *gathering, char **lines, const char *misconception) {
    GArray *choices = gathering->choices;
    bool is_wanted =
        choices->len < gathering->most && g_strv_length(lines) <= gathering->most_lines;
    for (guint i = 0; is_wanted && i < choices->len; i++) {
        is_wanted = !g_strv_equal((const char *const *)lines,
                                  (const char *const *)g_array_index(choices, Choice, i).lines);
    }
    if (is_wanted && !(gathering->spares_disputable && is_disputable(gathering->rubric, lines)) &&
        is_surely_impossible(gathering->rubric, lines)) {
        Choice choice = {g_strdupv(lines), false, misconception, NULL};
        g_array_append_val(choices, choice);
    }
}

/* A shuffle that is the same on every machine, and for both twins: by a checksum of the text and
 * of a line that the program prints. */
static int compare_shuffled(const Rubric *rubric, const char *left, const char *right) {
    const char *line = ((const Legal *)rubric->legal->pdata[0])->lines[0];
    const guchar *salt = (const guchar *)(line ? line : "");
    size_t size = strlen((const char *)salt);
    g_autofree char *a = g_compute_hmac_for_string(G_CHECKSUM_SHA256, salt, size, left, -1);
    g_autofree char *b = g_compute_hmac_for_string(G_CHECKSUM_SHA256, salt, size, right, -1);
    return strcmp(a, b);
}

static int shuffle_lines(const void *left, const void *right, void *rubric) {
    return compare_shuffled(rubric, *(char *const *)left, *(char *const *)right);
}

static int shuffle_orders(const void *left, const void *right, void *rubric) {
    g_autofree char *a = g_strjoinv("\n", (char **)left);
    g_autofree char *b = g_strjoinv("\n", (char **)right);
    return compare_shuffled(rubric, a, b);
}

static int shuffle_choices(const void *left, const void *right, void *rubric) {
    return shuffle_orders(((const Choice *)left)->lines, ((const Choice *)right)->lines, rubric);
}

/* The misconceptions take turns, so that one with many orders does not crowd out the others. */
static void offer_misconceptions(Gathering *gathering) {
    const Rubric *rubric = gathering->rubric;
    for (guint turn = 0; turn < gathering->most; turn++) {
        for (guint i = 0; i < rubric->outcomes->len; i++) {
            const Outcomes *outcomes = &g_array_index(rubric->outcomes, Outcomes, i);
            if (outcomes->misconception && turn < g_hash_table_size(outcomes->orders) &&
                gathering->choices->len < gathering->most) {
                g_autoptr(GList) orders = g_list_sort_with_data(
                    g_hash_table_get_keys(outcomes->orders), shuffle_orders, (void *)rubric);
                offer_mistake(gathering, g_list_nth_data(orders, turn), outcomes->what_if->id);
            }
        }
    }
}

/* Ways to spoil an order, from the least obvious. */
typedef enum { SLIP_SWAP, SLIP_DROP, SLIP_ENDING, SLIPS } Slip;

static void offer_slip(Gathering *gathering, const Legal *legal, Slip slip, guint at) {
    static const char *const ENDINGS_TO_TRY[] = {LINE_CRASHES, LINE_NEVER_ENDS};
    guint printed = legal->length;
    printed -= printed > 0 && line_is_ending(legal->lines[printed - 1]);
    g_autofree char **lines = g_new0(char *, legal->length + 2);
    memcpy(lines, legal->lines, legal->length * sizeof *lines);
    if (slip == SLIP_SWAP && at + 1 < printed) {
        lines[at] = legal->lines[at + 1];
        lines[at + 1] = legal->lines[at];
    } else if (slip == SLIP_DROP && at < legal->length) {
        memmove(lines + at, lines + at + 1, (legal->length - at) * sizeof *lines);
    } else if (slip == SLIP_ENDING && at < G_N_ELEMENTS(ENDINGS_TO_TRY)) {
        lines[printed] = (char *)ENDINGS_TO_TRY[at];
    } else {
        return;
    }
    offer_mistake(gathering, lines, NULL);
}

static void offer_slips(Gathering *gathering, const GPtrArray *legal, Slip slip) {
    for (guint at = 0; at < gathering->most_lines && gathering->choices->len < gathering->most;
         at++) {
        for (guint i = 0; i < legal->len; i++) {
            offer_slip(gathering, legal->pdata[i], slip, at);
        }
    }
}

GArray *choices_known(const Rubric *rubric, guint most_mistakes, guint most_lines) {
    Gathering gathering = {rubric, choices_of_legal(rubric->legal),
                           rubric->legal->len + most_mistakes, most_lines, false};
    offer_misconceptions(&gathering);
    return gathering.choices;
}

GArray *choices_to_tick(const Rubric *rubric, guint most_lines) {
    const GPtrArray *required = rubric->required;
    Gathering gathering = {rubric, choices_of_legal(required),
                           MAX(FEWEST_TO_TICK, 2 * required->len), most_lines, true};
    offer_misconceptions(&gathering);
    for (Slip slip = 0; slip < SLIPS; slip++) {
        offer_slips(&gathering, required, slip);
    }
    g_array_sort_with_data(gathering.choices, shuffle_choices, (void *)rubric);
    return gathering.choices;
}

/* How often the order's run leaves the first way at a race. That way is the usual one on Node, so
 * this stands for how rare the order is. See explore/replay.h for the string. */
static guint64 count_detours(const Rubric *rubric, const Legal *legal) {
    const Order *order = rubric->key->orders->pdata[legal->key_order];
    g_auto(GStrv) picks = g_strsplit(order->replay ? order->replay : "", ".", -1);
    guint64 detours = 0;
    for (char **pick = picks; *pick; pick++) {
        const char *times = strchr(*pick, 'x');
        detours += **pick == '0' ? 0 : times ? g_ascii_strtoull(times + 1, NULL, 10) : 1;
    }
    return detours;
}

static int rarest_first(const void *left, const void *right, void *rubric) {
    guint64 a = count_detours(rubric, *(Legal *const *)left);
    guint64 b = count_detours(rubric, *(Legal *const *)right);
    return (a < b) - (a > b);
}

/* Their number varies from one exercise to the next, or it would be a clue. It is at most half of
 * the choices, so that ticking them all earns nothing in an LMS either. */
static GPtrArray *pick_legal(const Rubric *rubric) {
    GPtrArray *picked = g_ptr_array_new();
    for (guint i = 0; i < rubric->legal->len; i++) {
        if (((const Legal *)rubric->legal->pdata[i])->key_order >= 0) {
            g_ptr_array_add(picked, rubric->legal->pdata[i]);
        }
    }
    g_ptr_array_sort_with_data(picked, rarest_first, (void *)rubric); // stable
    g_autofree char *text = g_strjoinv("\n", ((const Legal *)picked->pdata[0])->lines);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    guint count = FEWEST_PICKED_LEGAL +
                  (guint)g_ascii_xdigit_value(digest[0]) % (PICKED / 2 - FEWEST_PICKED_LEGAL + 1);
    g_ptr_array_set_size(picked, (int)MIN(picked->len, count));
    return picked;
}

GArray *choices_picked(const Rubric *rubric) {
    g_autoptr(GPtrArray) legal = pick_legal(rubric);
    // A misconception may add a line or two, but an order that runs on and on gives itself away.
    Gathering gathering = {rubric, choices_of_legal(legal), PICKED, rubric->printout.most_lines + 2,
                           true};
    offer_misconceptions(&gathering);
    offer_slips(&gathering, legal, SLIP_SWAP);
    offer_slips(&gathering, rubric->legal, SLIP_SWAP);
    gathering.most = MAX(2 * legal->len, PICKED / 2); // the other slips are too plain to fill with
    offer_slips(&gathering, legal, SLIP_DROP);
    offer_slips(&gathering, legal, SLIP_ENDING);
    g_array_sort_with_data(gathering.choices, shuffle_choices, (void *)rubric);
    return gathering.choices;
}

static const char *misconception_behind(const Rubric *rubric, char **lines) {
    for (guint i = 0; i < rubric->outcomes->len; i++) {
        const Outcomes *outcomes = &g_array_index(rubric->outcomes, Outcomes, i);
        if (outcomes->misconception && g_hash_table_contains(outcomes->orders, lines)) {
            return outcomes->what_if->id;
        }
    }
    return NULL;
}

/* Whether a student who wrote it would have it right, as with another letter case. */
static bool passes_for_legal(const Rubric *rubric, char **lines) {
    g_autoptr(GString) text = g_string_new(NULL);
    lines_write_order(text, lines);
    g_autoptr(Grade) grade = grade_answer(rubric, text->str, text->len, FEEDBACK_FULL);
    return grade->comparisons && grade->comparisons[0].first_wrong < 0;
}

GArray *choices_given(const Rubric *rubric, const GPtrArray *orders, GError **error) {
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(GArray) choices = choices_of_legal(none);
    g_autoptr(GHashTable) seen = lines_table_new(NULL);
    for (guint i = 0; i < orders->len; i++) {
        char **lines = lines_of_setting(orders->pdata[i]);
        bool is_legal = rubric_find(rubric, lines);
        Choice choice = {lines, is_legal, is_legal ? NULL : misconception_behind(rubric, lines),
                         NULL};
        g_array_append_val(choices, choice);
        if (!g_hash_table_add(seen, lines)) {
            problem(error, "choice %u is the same as an earlier one. Remove it.", i + 1);
            return NULL;
        }
        if (!is_legal && passes_for_legal(rubric, lines)) {
            problem(error,
                    "choice %u is a legal order spelt another way. Write its lines as `loopgrade "
                    "run` shows them.",
                    i + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&choices);
}

cJSON *choices_to_json(const GArray *choices) {
    cJSON *json = cJSON_CreateArray();
    for (guint i = 0; i < choices->len; i++) {
        char **lines = g_array_index(choices, Choice, i).lines;
        cJSON_AddItemToArray(json, json_from_strings((const char *const *)lines));
    }
    return json;
}

/* Whether the token is all that a call prints: log("x"), or (say, "x" in C. */
static bool is_printed_whole(const Token *token) {
    if (token->kind != TOKEN_STRING) {
        return false;
    }
    Token callee = token[-2];
    callee.is_member = false; // or console.log would match no name
    return token_is(token - 1, "(")
               ? token_is_any(&callee, "log console_log say") && token_is(token + 1, ")")
               : token_is(token - 1, ",") && token_is(token - 2, "say");
}

static void add_printable_strings(const Key *key, GPtrArray *lines) {
    Language language = language_of(key->source_name);
    g_autoptr(GArray) tokens = lex(key->source, language);
    for (guint i = 2; i + 1 < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        if (is_printed_whole(token)) {
            g_autofree char *text = token_value(token, language);
            lines_append(lines, text, strlen(text), G_MAXUINT);
        }
    }
}

char **choices_lines(const Rubric *rubric, const GArray *choices) {
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    add_printable_strings(rubric->key, all);
    for (guint i = 0; i < choices->len; i++) {
        for (char **line = g_array_index(choices, Choice, i).lines; *line; line++) {
            g_ptr_array_add(all, g_strdup(*line));
        }
    }
    GPtrArray *lines = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < all->len; i++) {
        char *line = all->pdata[i];
        if (g_hash_table_add(seen, line) && !line_is_ending(line) &&
            !doubles_a_blank(rubric, line)) {
            g_ptr_array_add(lines, g_strdup(line));
        }
    }
    g_ptr_array_sort_with_data(lines, shuffle_lines, (void *)rubric);
    return lines_finish(lines);
}
