#include "grading/forecast.h"

#include "base/problem.h"
#include "base/translate.h"
#include "grading/choices.h"
#include "grading/feedback/ahead.h"
#include "grading/feedback/beliefs.h"
#include "grading/feedback/tutor.h"
#include "grading/grade.h"
#include "key/lines.h"

enum { MOST_ORDERS = 120, MOST_LINES = 100, MOST_LINES_IN_ALL = 1500 };

static cJSON *json_lines(char *const *lines) {
    return json_from_strings((const char *const *)lines);
}

/* Words what has been stated, and starts afresh. */
static cJSON *take_words(Explanation *why) {
    g_autofree char *text = explanation_text(why);
    g_array_set_size(why, 0);
    return cJSON_CreateString(text);
}

static GList *orders_of(const Outcomes *outcomes) {
    return g_hash_table_get_keys(outcomes->orders);
}

/* For each line of an answer, the index in order->lines of the text that holds it. */
static cJSON *find_prints(const Order *order) {
    cJSON *prints = cJSON_CreateArray();
    for (guint i = 0; order->lines[i]; i++) {
        g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
        lines_append(lines, order->lines[i], strlen(order->lines[i]), G_MAXUINT);
        for (guint j = 0; j < lines->len; j++) {
            cJSON_AddItemToArray(prints, cJSON_CreateNumber(i));
        }
    }
    return prints;
}

static void add_orders(cJSON *forecast, const Rubric *rubric) {
    cJSON *orders = cJSON_AddArrayToObject(forecast, "orders");
    for (guint i = 0; i < rubric->legal->len; i++) {
        const Legal *legal = rubric->legal->pdata[i];
        cJSON *order = json_append_object(orders);
        cJSON_AddItemToObject(order, "lines", json_lines(legal->lines));
        if (legal->trace) {
            cJSON_AddNumberToObject(order, "run", legal->key_order);
            cJSON_AddItemToObject(order, "prints",
                                  find_prints(rubric->key->orders->pdata[legal->key_order]));
        }
    }
    cJSON *required = cJSON_AddArrayToObject(forecast, "required");
    for (guint i = 0; i < rubric->required->len; i++) {
        cJSON_AddItemToArray(required,
                             cJSON_CreateNumber(legal_number(rubric, rubric->required->pdata[i])));
    }
}

static void add_all(GHashTable *set, char *const *lines) {
    for (; *lines; lines++) {
        g_hash_table_add(set, *lines);
    }
}

/* Every text that the exercise gives a student cause to write, sorted. Borrows them. */
static GList *likely_texts(const Rubric *rubric) {
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    add_all(texts, (char *[]){LINE_CRASHES, LINE_NEVER_ENDS, NULL});
    add_all(texts, rubric->key->error_lines);
    g_autofree char **printed =
        (char **)g_hash_table_get_keys_as_array(rubric->printout.copies, NULL);
    g_autofree char **literals = (char **)g_hash_table_get_keys_as_array(rubric->literals, NULL);
    add_all(texts, printed);
    add_all(texts, literals);
    for (guint i = 0; i < rubric->outcomes->len; i++) {
        g_autoptr(GList) orders = orders_of(&g_array_index(rubric->outcomes, Outcomes, i));
        for (const GList *order = orders; order; order = order->next) {
            add_all(texts, order->data);
        }
    }
    return g_list_sort(g_hash_table_get_keys(texts), (GCompareFunc)strcmp);
}

/* Asks the reader about each likely text. Returns those that are lines as they stand. */
static GPtrArray *add_readings(cJSON *forecast, const Rubric *rubric) {
    GPtrArray *lines = g_ptr_array_new();
    cJSON *known = cJSON_AddArrayToObject(forecast, "lines");
    cJSON *spelled = cJSON_AddArrayToObject(forecast, "spelled");
    cJSON *readings = cJSON_AddArrayToObject(forecast, "readings");
    g_autoptr(GList) texts = likely_texts(rubric);
    for (const GList *each = texts; each; each = each->next) {
        const char *text = each->data;
        g_auto(Reading) reading = answer_read(&rubric->printout, NULL, text, strlen(text));
        char **read = reading.orders->len > 0 ? reading.orders->pdata[0] : (char *[]){NULL};
        if (rubric_copies(rubric, text) > 0 ||
            (!reading.reason && g_strv_equal((const char **)read, (const char *[]){text, NULL}))) {
            g_ptr_array_add(lines, (char *)text);
            cJSON_AddItemToArray(known, cJSON_CreateString(text));
            if (vocabulary_match(rubric->printout.vocabulary, text, REACH_SPELLING).line) {
                cJSON_AddItemToArray(spelled, cJSON_CreateString(text));
            }
            continue;
        }
        cJSON *item = json_append_object(readings);
        cJSON_AddStringToObject(item, "text", text);
        cJSON_AddItemToObject(item, "lines", json_lines(read));
        if (reading.reason && !g_strv_contains((const char **)rubric->key->error_lines, text)) {
            cJSON_AddStringToObject(item, "reason", reading.reason);
        }
    }
    return lines;
}

static void add_circumstances(cJSON *forecast, const Tutor *tutor) {
    cJSON *list = cJSON_AddArrayToObject(forecast, "circumstances");
    for (guint i = 0; i < tutor->rubric->outcomes->len; i++) {
        const Outcomes *outcomes = &g_array_index(tutor->rubric->outcomes, Outcomes, i);
        g_autoptr(GList) orders =
            outcomes->what_if->kind == WHAT_IF_WRONG_RULE ? NULL : orders_of(outcomes);
        for (const GList *order = orders; order; order = order->next) {
            if (!rubric_find(tutor->rubric, order->data)) {
                cJSON *item = json_append_object(list);
                cJSON_AddItemToObject(item, "lines", json_lines(order->data));
                explain_circumstances(tutor, order->data);
                cJSON_AddItemToObject(item, "text", take_words(tutor->why));
            }
        }
    }
}

static void add_missed(cJSON *forecast, const Tutor *tutor) {
    const Rubric *rubric = tutor->rubric;
    cJSON *counts = cJSON_AddArrayToObject(forecast, "missedCounts");
    cJSON *races = cJSON_AddArrayToObject(forecast, "missedRaces");
    for (guint i = 0; i < rubric->required->len; i++) {
        explain_missed_count(tutor, i);
        cJSON_AddItemToArray(counts, take_words(tutor->why));
        cJSON *by_given = cJSON_CreateArray();
        cJSON_AddItemToArray(races, by_given);
        for (guint j = 0; j < rubric->legal->len; j++) {
            if (rubric->legal->pdata[j] != rubric->required->pdata[i]) {
                explain_missed_race(tutor, rubric->legal->pdata[j], rubric->required->pdata[i]);
            }
            cJSON_AddItemToArray(by_given, take_words(tutor->why));
        }
    }
}

static void add_belief(cJSON *belief, const Tutor *tutor, const Outcomes *outcomes) {
    const char *id = outcomes->misconception->id;
    Argument words[] = {{.noun = NOUN_BELIEF, .text = id}, {.noun = NOUN_CORRECTION, .text = id}};
    cJSON_AddStringToObject(belief, "id", id);
    cJSON_AddBoolToObject(belief, "picksASide", outcomes->misconception->picks_a_side);
    cJSON_AddBoolToObject(belief, "isTested", belief_costs_points(tutor->rubric, outcomes));
    state(tutor->why, ANSWER_FITS_BELIEF, words[0], words[1]);
    cJSON_AddItemToObject(belief, "fits", take_words(tutor->why));
    state(tutor->why, ANSWER_ALSO_FITS_BELIEF, words[0], words[1]);
    cJSON_AddItemToObject(belief, "alsoFits", take_words(tutor->why));
    cJSON *list = cJSON_AddArrayToObject(belief, "orders");
    g_autoptr(GList) orders = orders_of(outcomes);
    for (const GList *order = orders; order; order = order->next) {
        cJSON_AddItemToArray(list, json_lines(order->data));
    }
}

static int most_specific_first(const void *left, const void *right) {
    return (int)(((const Outcomes *)left)->misconception -
                 ((const Outcomes *)right)->misconception);
}

static void add_beliefs(cJSON *forecast, const Tutor *tutor) {
    g_autoptr(GList) named = NULL;
    for (guint i = 0; i < tutor->rubric->outcomes->len; i++) {
        Outcomes *outcomes = &g_array_index(tutor->rubric->outcomes, Outcomes, i);
        if (outcomes->misconception) {
            named = g_list_insert_sorted(named, outcomes, most_specific_first);
        }
    }
    cJSON *beliefs = cJSON_AddArrayToObject(forecast, "beliefs");
    for (const GList *each = named; each; each = each->next) {
        add_belief(json_append_object(beliefs), tutor, each->data);
    }
}

/* The share, the hint and the beliefs, for the choices that have a bit in `ticked`. */
static cJSON *grade_ticks(const Rubric *rubric, guint ticked, Phrasebook *book) {
    const GArray *choices = rubric_choices(rubric);
    g_autoptr(GString) answer = g_string_new(NULL);
    for (guint i = 0; i < choices->len; i++) {
        if (ticked & 1U << i) {
            g_string_append_printf(answer, "%s\n", g_array_index(choices, Choice, i).label);
        }
    }
    g_autoptr(Grade) grade = grade_answer(rubric, answer->str, answer->len, FEEDBACK_HINT);
    cJSON *beliefs = cJSON_CreateArray();
    for (guint i = 0; i < grade->misconceptions->len; i++) {
        const WhatIf *belief = grade->misconceptions->pdata[i];
        cJSON_AddItemToArray(beliefs, cJSON_CreateString(belief->id));
    }
    cJSON *result = cJSON_CreateArray();
    cJSON_AddItemToArray(result, cJSON_CreateNumber(grade->share));
    cJSON_AddItemToArray(result, phrasebook_spell(book, grade->feedback));
    cJSON_AddItemToArray(result, beliefs);
    return result;
}

/* There are few enough choices to grade every answer. */
static void add_choices(cJSON *forecast, const Rubric *rubric, Phrasebook *book) {
    const GArray *choices = rubric_choices(rubric);
    cJSON *list = cJSON_AddArrayToObject(forecast, "choices");
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = &g_array_index(choices, Choice, i);
        cJSON *item = json_append_object(list);
        cJSON_AddStringToObject(item, "label", choice->label);
        cJSON_AddItemToObject(item, "lines", json_lines(choice->lines));
    }
    cJSON *ticks = cJSON_AddArrayToObject(forecast, "ticks");
    for (guint ticked = 1; ticked < 1U << choices->len; ticked++) {
        cJSON_AddItemToArray(ticks, grade_ticks(rubric, ticked, book));
    }
}

static bool check_size(const Rubric *rubric, GError **error) {
    guint orders = rubric->legal->len;
    guint lines = rubric->printout.most_lines;
    if (orders > MOST_ORDERS || lines > MOST_LINES || orders * lines > MOST_LINES_IN_ALL) {
        return problem(error,
                       "it has %u order(s) of up to %u lines. A page takes %d orders, %d lines in "
                       "one, and %d lines in all.",
                       orders, lines, MOST_ORDERS, MOST_LINES, MOST_LINES_IN_ALL);
    }
    return rubric->required->len <= MAX_FORECAST_ALTERNATIVES ||
           problem(error, "it asks for %u orders, and a page takes %d. List some in \"required\".",
                   rubric->required->len, MAX_FORECAST_ALTERNATIVES);
}

cJSON *forecast_new(const Rubric *rubric, GError **error) {
    if (!check_size(rubric, error)) {
        return NULL;
    }
    cJSON *forecast = cJSON_CreateObject();
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    Phrasebook book = {cJSON_AddArrayToObject(forecast, "phrases"), numbers};
    g_autoptr(Explanation) why = explanation_new();
    Tutor tutor = {rubric, false, why};
    cJSON_AddNumberToObject(forecast, "partialCredit", rubric->settings->partial_credit);
    cJSON_AddBoolToObject(forecast, "printsValues",
                          vocabulary_prints_values(rubric->printout.vocabulary));
    add_orders(forecast, rubric);
    add_beliefs(forecast, &tutor);
    g_autoptr(GPtrArray) lines = add_readings(forecast, rubric);
    cJSON_AddItemToObject(forecast, "mistakes", mistakes_ahead(rubric, lines, &book));
    add_circumstances(forecast, &tutor);
    if (rubric_choices(rubric)) {
        add_choices(forecast, rubric, &book);
    } else {
        add_missed(forecast, &tutor);
    }
    return forecast;
}

static void add_reserved_lines(cJSON *words) {
    static const char *const RESERVED[] = {LINE_OR, LINE_NOTHING, LINE_CRASHES, LINE_NEVER_ENDS};
    cJSON *list = cJSON_AddArrayToObject(words, "reserved");
    for (size_t i = 0; i < G_N_ELEMENTS(RESERVED); i++) {
        g_autofree char *shown = answer_word(RESERVED[i]);
        g_auto(GStrv) spellings = answer_spellings(RESERVED[i]);
        cJSON *item = json_append_object(list);
        cJSON_AddStringToObject(item, "line", RESERVED[i]);
        cJSON_AddStringToObject(item, "shown", shown);
        cJSON_AddItemToObject(item, "spellings", json_lines(spellings));
    }
}

cJSON *forecast_words(void) {
    static const struct {
        const char *name;
        Sentence sentence;
    } SENTENCES_NEEDED[] = {
        {"worstCounts", ANSWER_WORST_COUNTS},   {"partsAsMissed", PARTS_AS_MISSED},
        {"partsByStopping", PARTS_BY_STOPPING}, {"partsByGoingOn", PARTS_BY_GOING_ON},
        {"partsByLine", PARTS_BY_LINE},         {"partsForGoodAt", PARTS_FOR_GOOD_AT},
    };
    cJSON *words = cJSON_CreateObject();
    g_autoptr(Explanation) why = explanation_new();
    for (size_t i = 0; i < G_N_ELEMENTS(SENTENCES_NEEDED); i++) {
        state(why, SENTENCES_NEEDED[i].sentence, a_text("{0}"), a_text("{1}"), a_text("{2}"));
        cJSON_AddItemToObject(words, SENTENCES_NEEDED[i].name, take_words(why));
    }
    // A language may have several plurals, so each count has its own sentence.
    cJSON *illegal = cJSON_AddArrayToObject(words, "illegal");
    state(why, ANSWER_ORDER_ILLEGAL, a_text("{0}"), a_text("{1}"));
    cJSON_AddItemToArray(illegal, take_words(why));
    for (int others = 1; others < MAX_FORECAST_ALTERNATIVES; others++) {
        state(why, ANSWER_ORDERS_ILLEGAL, a_number(others), a_text("{0}"), a_text("{1}"));
        cJSON_AddItemToArray(illegal, take_words(why));
    }
    g_autoptr(Phrases) pool = phrases_new();
    cJSON_AddStringToObject(words, "otherText", doubt_sentence(pool, DOUBT_OTHER_TEXT, WRONG_LINE));
    cJSON_AddStringToObject(words, "noValue", doubt_sentence(pool, DOUBT_NO_VALUE, WRONG_LINE));
    cJSON_AddStringToObject(words, "notNothing", doubt_sentence(pool, DOUBT_NOTHING, WRONG_LINE));
    cJSON_AddStringToObject(words, "notMeant", doubt_sentence(pool, DOUBT_NOT_MEANT, WRONG_LINE));
    cJSON_AddStringToObject(words, "several", doubt_sentence(pool, DOUBT_SEVERAL, WRONG_LINE));
    cJSON_AddStringToObject(words, "noLine",
                            _("No line of the answer is one that the program prints."));
    add_reserved_lines(words);
    return words;
}
