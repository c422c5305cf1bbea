#include "grading/legal.h"

#include "answers/blanks.h"
#include "answers/literals.h"
#include "base/problem.h"
#include "grading/choices.h"
#include "grading/which.h"
#include "key/lines.h"

#include <string.h>

static void legal_free(void *data) {
    Legal *legal = data;
    g_strfreev(legal->lines);
    g_free(legal->tokens);
    g_free(legal->origins);
    g_free(legal);
}

static void append_printed(GPtrArray *lines, const char *printed) {
    lines_append(lines, printed, strlen(printed), G_MAXUINT);
}

static char **lines_of_order(const Order *order) {
    GPtrArray *lines = g_ptr_array_new();
    for (char **printed = order->lines; *printed; printed++) {
        append_printed(lines, *printed);
    }
    if (order->ending != ENDING_EXIT) {
        append_printed(lines, order->ending == ENDING_CRASH ? LINE_CRASHES : LINE_NEVER_ENDS);
    }
    return lines_finish(lines);
}

char **lines_of_setting(char *const *written) {
    GPtrArray *lines = g_ptr_array_new();
    for (; *written; written++) {
        if (!g_str_equal(*written, LINE_NOTHING)) {
            append_printed(lines, *written);
        }
    }
    return lines_finish(lines);
}

static Origin *find_origins(const Order *order, guint length) {
    const Trace *trace = order->trace;
    Origin *origins = g_new0(Origin, length);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    guint filled = 0;
    int step = 0;
    for (int i = 0; order->lines[i]; i++) {
        while (step < (int)trace->steps->len &&
               trace_step(trace, step)->first_line + trace_step(trace, step)->line_count <= i) {
            step++;
        }
        Origin origin = {
            step < (int)trace->steps->len ? step : NO_STEP,
            i < (int)trace->print_lines->len ? g_array_index(trace->print_lines, int, i) : 0};
        for (append_printed(kept, order->lines[i]); filled < kept->len; filled++) {
            origins[filled] = origin;
        }
    }
    if (filled < length) {
        origins[filled].step = NO_STEP; // the ending
    }
    return origins;
}

/* Takes over `lines`. */
static Legal *add_legal(Rubric *rubric, char **lines, int key_order) {
    Legal *legal = g_hash_table_lookup(rubric->by_lines, lines);
    if (legal) {
        g_strfreev(lines);
        return legal;
    }
    legal = g_new(Legal, 1);
    *legal = (Legal){.lines = lines, .length = g_strv_length(lines), .key_order = key_order};
    g_ptr_array_add(rubric->legal, legal);
    g_hash_table_insert(rubric->by_lines, lines, legal);
    return legal;
}

static bool add_key_order(Rubric *rubric, guint index, GError **error) {
    const Order *order = rubric->key->orders->pdata[index];
    Legal *legal = add_legal(rubric, lines_of_order(order), (int)index);
    if (order->trace && !legal->trace) {
        legal->key_order = (int)index;
        legal->trace = order->trace;
        legal->origins = find_origins(order, legal->length);
    }
    guint printed = legal->length - (order->ending != ENDING_EXIT);
    for (guint i = 0; i < printed; i++) {
        if (line_is_reserved(legal->lines[i])) {
            return problem(error,
                           "the program prints the line \"%s\", which means something else in an "
                           "answer, so it cannot be graded. Have it print another text.",
                           legal->lines[i]);
        }
    }
    return true;
}

static void require(Rubric *rubric, Legal *legal) {
    if (!legal->is_required) {
        legal->is_required = true;
        g_ptr_array_add(rubric->required, legal);
    }
}

/* Comes before `also_accept` is added, since those orders are never required. */
static bool find_required(Rubric *rubric, GError **error) {
    const GPtrArray *listed = rubric->settings->required;
    for (guint i = 0; !listed && i < rubric->key->orders->len; i++) {
        const Order *order = rubric->key->orders->pdata[i];
        if (!order->only_on) {
            g_auto(GStrv) lines = lines_of_order(order);
            require(rubric, g_hash_table_lookup(rubric->by_lines, lines));
        }
    }
    if (!listed && rubric->required->len == 0) {
        return problem(error, "it asks for all the orders that its versions of Node share, and "
                              "they share none. In exercise.json, name one \"node_version\", or "
                              "set \"ask\" to \"one\".");
    }
    for (guint i = 0; listed && i < listed->len; i++) {
        g_auto(GStrv) lines = lines_of_setting(listed->pdata[i]);
        Legal *legal = g_hash_table_lookup(rubric->by_lines, lines);
        if (!legal) {
            return problem(error,
                           "order %u of \"required\" in exercise.json is not one that the program "
                           "can print. `loopgrade run` shows those that it can.",
                           i + 1);
        }
        require(rubric, legal);
    }
    return true;
}

guint *rubric_tokens(const Rubric *rubric, char *const *lines) {
    guint *tokens = g_new(guint, g_strv_length((char **)lines) + 1);
    g_autoptr(GHashTable) counts = lines_counter_new();
    for (guint i = 0; lines[i]; i++) {
        guint copy = lines_count(counts, lines[i]);
        guint first = GPOINTER_TO_UINT(g_hash_table_lookup(rubric->first_token, lines[i]));
        tokens[i] = copy <= rubric_copies(rubric, lines[i]) ? first + copy - 1 : NO_TOKEN;
    }
    return tokens;
}

static void count_copies(Rubric *rubric, const Legal *legal) {
    g_autoptr(GHashTable) counts = lines_counter_new();
    for (char **line = legal->lines; *line; line++) {
        if (lines_count(counts, *line) > rubric_copies(rubric, *line)) {
            lines_count(rubric->printout.copies, *line);
        }
    }
    rubric->printout.fewest_lines = MIN(rubric->printout.fewest_lines, legal->length);
    rubric->printout.most_lines = MAX(rubric->printout.most_lines, legal->length);
}

static void number_lines(Rubric *rubric) {
    for (guint i = 0; i < rubric->legal->len; i++) {
        count_copies(rubric, rubric->legal->pdata[i]);
    }
    g_autoptr(GList) lines = g_hash_table_get_keys(rubric->printout.copies);
    for (const GList *line = lines; line; line = line->next) {
        g_hash_table_insert(rubric->first_token, line->data, GUINT_TO_POINTER(rubric->token_count));
        rubric->token_count += rubric_copies(rubric, line->data);
    }
    for (guint i = 0; i < rubric->legal->len; i++) {
        Legal *legal = rubric->legal->pdata[i];
        legal->tokens = rubric_tokens(rubric, legal->lines);
    }
}

static void add_outcomes(Rubric *rubric, const WhatIf *what_if, const Grounds *grounds) {
    Outcomes outcomes = {what_if, lines_table_new((GDestroyNotify)g_strfreev),
                         grounded_misconception(grounds, what_if->id)};
    for (guint i = 0; i < what_if->orders->len; i++) {
        g_hash_table_add(outcomes.orders, lines_of_order(what_if->orders->pdata[i]));
    }
    g_array_append_val(rubric->outcomes, outcomes);
}

static void outcomes_clear(void *outcomes) {
    g_hash_table_unref(((Outcomes *)outcomes)->orders);
}

/* Sorted, so that every run reads an answer alike. An ending is no line. */
static GPtrArray *sorted_lines(GHashTable *set) {
    GPtrArray *lines = g_ptr_array_new();
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(set), (GCompareFunc)strcmp);
    for (const GList *line = sorted; line; line = line->next) {
        if (!line_is_reserved(line->data)) {
            g_ptr_array_add(lines, line->data);
        }
    }
    return lines;
}

static GPtrArray *supposed_lines(const Rubric *rubric) {
    g_autoptr(GHashTable) lines = lines_counter_new();
    for (guint i = 0; i < rubric->outcomes->len; i++) {
        g_autoptr(GList) orders =
            g_hash_table_get_keys(g_array_index(rubric->outcomes, Outcomes, i).orders);
        for (const GList *order = orders; order; order = order->next) {
            for (char **line = order->data; *line; line++) {
                g_hash_table_add(lines, *line);
            }
        }
    }
    return sorted_lines(lines);
}

static Vocabulary *gather_vocabulary(const Rubric *rubric) {
    static Pattern place =
        BYTE_PATTERN("^[^\\n]*?:\\d+: (?:[Uu]n(?:caught|handled rejection):? )?");
    const Key *key = rubric->key;
    g_autoptr(GPtrArray) printed = sorted_lines(rubric->printout.copies);
    g_autoptr(GPtrArray) supposed = supposed_lines(rubric);
    g_autoptr(GPtrArray) errors = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) thrown = g_ptr_array_new_with_free_func(g_free);
    for (char **line = key->error_lines; *line; line++) {
        append_printed(errors, *line);
    }
    for (guint i = 0; i < key->orders->len; i++) {
        const char *crash = ((const Order *)key->orders->pdata[i])->crash;
        const char *error = crash ? pattern_skip(&place, crash) : NULL;
        append_printed(thrown, error ? error : crash ? crash : "");
    }
    return vocabulary_new(&(Sources){printed, supposed, errors, thrown, rubric->literals});
}

static Rubric *rubric_empty(const Key *key, const Settings *settings) {
    Rubric *rubric = g_new(Rubric, 1);
    *rubric = (Rubric){
        .key = key,
        .settings = settings,
        .legal = g_ptr_array_new_with_free_func(legal_free),
        .by_lines = lines_table_new(NULL),
        .required = g_ptr_array_new(),
        .first_token = g_hash_table_new(g_str_hash, g_str_equal),
        .outcomes = g_array_new(false, false, sizeof(Outcomes)),
        .literals = literals_find(key->source, language_of(key->source_name)),
        .printout = {.copies = lines_counter_new(), .fewest_lines = G_MAXUINT},
    };
    g_array_set_clear_func(rubric->outcomes, outcomes_clear);
    return rubric;
}

Rubric *rubric_new(const Key *key, const Settings *settings, GError **error) {
    if (!key->complete) {
        problem(error,
                "the search stopped after %d schedules, so the key is incomplete and grades "
                "nobody. Let fewer timers and I/O calls race with each other.",
                key->schedules);
        return NULL;
    }
    g_autoptr(Rubric) rubric = rubric_empty(key, settings);
    for (guint i = 0; i < key->orders->len; i++) {
        if (!add_key_order(rubric, i, error)) {
            return NULL;
        }
    }
    if (settings->ask == ASK_ALL && !find_required(rubric, error)) {
        return NULL;
    }
    for (guint i = 0; i < settings->also_accept->len; i++) {
        add_legal(rubric, lines_of_setting(settings->also_accept->pdata[i]), -1);
    }
    number_lines(rubric);
    Grounds grounds = grounds_of(key);
    for (guint i = 0; i < key->what_ifs->len; i++) {
        add_outcomes(rubric, key->what_ifs->pdata[i], &grounds);
    }
    rubric->printout.vocabulary = gather_vocabulary(rubric);
    if (settings->ask == ASK_WHICH && !which_prepare(rubric, error)) {
        return NULL;
    }
    return g_steal_pointer(&rubric);
}

void rubric_free(Rubric *rubric) {
    if (rubric) {
        vocabulary_free(rubric->printout.vocabulary);
        g_hash_table_unref(rubric->printout.copies);
        g_hash_table_unref(rubric->literals);
        g_clear_pointer(&rubric->choices, g_array_unref);
        g_array_unref(rubric->outcomes);
        g_hash_table_unref(rubric->first_token);
        g_ptr_array_unref(rubric->required);
        g_hash_table_unref(rubric->by_lines);
        g_ptr_array_unref(rubric->legal);
        g_free(rubric);
    }
}

guint rubric_legal_count(const Rubric *rubric) {
    return rubric->legal->len;
}

guint rubric_required_count(const Rubric *rubric) {
    return MAX(rubric->required->len, 1);
}

bool rubric_requires(const Rubric *rubric, char *const *lines) {
    const Legal *legal = rubric_find(rubric, lines);
    return legal && legal->is_required;
}

char *rubric_model_answer(const Rubric *rubric) {
    const GPtrArray *orders = rubric->required->len > 0 ? rubric->required : rubric->legal;
    GString *answer = g_string_new(NULL);
    for (guint i = 0; i < rubric_required_count(rubric); i++) {
        const Legal *legal = orders->pdata[i];
        if (rubric->choices) {
            g_string_append_printf(answer, "%s%s", rubric_choice(rubric, legal->lines)->label,
                                   i + 1 < orders->len ? ", " : "\n");
        } else {
            lines_write_order(answer, legal->lines);
        }
    }
    return g_string_free(answer, false);
}

static bool lacks_only_blank_lines(char *const *given, char *const *legal) {
    for (; *legal; legal++) {
        if (*given && g_str_equal(*given, *legal)) {
            given++;
        } else if (!g_str_equal(*legal, BLANK)) {
            return false;
        }
    }
    return !*given;
}

void rubric_restore_blank_lines(const Rubric *rubric, GPtrArray *orders) {
    if (!g_hash_table_contains(rubric->printout.copies, BLANK)) {
        return;
    }
    for (guint i = 0; i < orders->len; i++) {
        for (guint j = 0; j < rubric->legal->len; j++) {
            const Legal *legal = rubric->legal->pdata[j];
            if (lacks_only_blank_lines(orders->pdata[i], legal->lines)) {
                g_strfreev(orders->pdata[i]);
                orders->pdata[i] = g_strdupv(legal->lines);
                break;
            }
        }
    }
}
