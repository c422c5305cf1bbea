/* The tutor is run on a made-up answer. Whenever it asks something new about the rest of that
 * answer, it is run again for each reply. */
#include "grading/feedback/ahead.h"

#include "grading/feedback/departure.h"
#include "grading/feedback/tutor.h"

cJSON *phrasebook_spell(Phrasebook *book, const char *text) {
    cJSON *spelling = cJSON_CreateArray();
    for (const char *end = text; *text; text = end) {
        do {
            end++;
        } while (*end && !(end[0] == ' ' && strchr(".:", end[-1])));
        g_autofree char *phrase = g_strndup(text, (gsize)(end - text));
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(book->numbers, phrase));
        if (number == 0) {
            cJSON *kept = cJSON_CreateString(phrase);
            cJSON_AddItemToArray(book->phrases, kept);
            number = g_hash_table_size(book->numbers) + 1;
            g_hash_table_insert(book->numbers, kept->valuestring, GUINT_TO_POINTER(number));
        }
        cJSON_AddItemToArray(spelling, cJSON_CreateNumber(number - 1));
    }
    return spelling;
}

guint legal_number(const Rubric *rubric, const Legal *legal) {
    guint number = 0;
    g_ptr_array_find(rubric->legal, legal, &number);
    return number;
}

/* An answer that is known up to its first wrong line, and supposed from there on. */
typedef struct {
    Rest rest;
    const Rubric *rubric;
    Phrasebook *book;
    char **lines;
    guint at;
    GArray *replies; // of guint: to the tutor's first questions
    guint asked;     // in this run
    cJSON *open;     // the first question past the replies; or NULL
    guint options;   // how many replies that has
} Supposed;

/* Takes over `question`. */
static guint reply_to(Supposed *answer, cJSON *question, guint options) {
    guint number = answer->asked++;
    if (number == answer->replies->len) {
        answer->open = question;
        answer->options = options;
        return 0;
    }
    cJSON_Delete(question);
    return number < answer->replies->len ? g_array_index(answer->replies, guint, number) : 0;
}

static bool supposed_goes_on(Rest *rest) {
    cJSON *question = cJSON_CreateObject();
    cJSON_AddTrueToObject(question, "goesOn");
    return reply_to((Supposed *)rest, question, 2);
}

static bool supposed_has(Rest *rest, const Legal *legal, guint index) {
    guint copy = 0;
    for (guint i = 0; i <= index; i++) {
        copy += g_str_equal(legal->lines[i], legal->lines[index]);
    }
    cJSON *question = cJSON_CreateObject();
    cJSON_AddStringToObject(question, "has", legal->lines[index]);
    cJSON_AddNumberToObject(question, "copy", copy);
    return reply_to((Supposed *)rest, question, 2);
}

static const Legal *supposed_nearest(Rest *rest, const GPtrArray *orders) {
    Supposed *answer = (Supposed *)rest;
    cJSON *question = cJSON_CreateObject();
    cJSON *numbers = cJSON_AddArrayToObject(question, "nearest");
    for (guint i = 0; answer->asked == answer->replies->len && i < orders->len; i++) {
        cJSON_AddItemToArray(numbers,
                             cJSON_CreateNumber(legal_number(answer->rubric, orders->pdata[i])));
    }
    return orders->pdata[reply_to(answer, question, orders->len)];
}

/* With the wrong line left open, most lines share one hint. */
static cJSON *spell_hint(const Supposed *answer, Explanation *why) {
    for (guint i = 0; i < why->len; i++) {
        Argument *arguments = g_array_index(why, Statement, i).arguments;
        for (Argument *each = arguments; each < arguments + MAX_ARGUMENTS; each++) {
            if (each->noun == NOUN_QUOTE && g_strcmp0(each->text, answer->lines[answer->at]) == 0) {
                each->text = WRONG_LINE;
            }
        }
    }
    g_autofree char *text = explanation_text(why);
    return phrasebook_spell(answer->book, text);
}

static cJSON *hints_for(Supposed *answer) {
    g_autoptr(Explanation) why = explanation_new();
    answer->asked = 0;
    explain_mistake_with(&(Tutor){answer->rubric, false, why}, answer->lines, &answer->rest);
    g_autoptr(cJSON) question = g_steal_pointer(&answer->open);
    if (!question) {
        return spell_hint(answer, why);
    }
    cJSON *then = cJSON_AddArrayToObject(question, "then");
    bool matters = false;
    for (guint reply = 0, options = answer->options; reply < options; reply++) {
        g_array_append_val(answer->replies, reply);
        cJSON *hints = hints_for(answer);
        g_array_set_size(answer->replies, answer->replies->len - 1);
        cJSON_AddItemToArray(then, hints);
        matters = matters || !cJSON_Compare(hints, then->child, true);
    }
    return matters ? g_steal_pointer(&question) : cJSON_DetachItemFromArray(then, 0);
}

/* NULL if the answer is still right with `next`, which is NULL for its end. */
static cJSON *hints_if_next(Supposed *answer, const char *next) {
    answer->lines[answer->at] = (char *)next;
    bool is_right = next ? departure_index(answer->rubric, answer->lines) > answer->at
                         : rubric_find(answer->rubric, answer->lines) != NULL;
    return is_right ? NULL : hints_for(answer);
}

static void add_place(cJSON *table, Supposed *answer, guint order, const GPtrArray *lines) {
    char name[64];
    cJSON *other = hints_if_next(answer, WRONG_LINE);
    g_snprintf(name, sizeof name, "%u %u other", order, answer->at);
    cJSON_AddItemToObject(table, name, other);
    g_snprintf(name, sizeof name, "%u %u end", order, answer->at);
    cJSON_AddItemToObject(table, name, hints_if_next(answer, NULL));
    for (guint i = 0; i < lines->len; i++) {
        g_autoptr(cJSON) hints = hints_if_next(answer, lines->pdata[i]);
        if (hints && !cJSON_Compare(hints, other, true)) {
            g_snprintf(name, sizeof name, "%u %u %u", order, answer->at, i);
            cJSON_AddItemToObject(table, name, g_steal_pointer(&hints));
        }
    }
}

cJSON *mistakes_ahead(const Rubric *rubric, const GPtrArray *lines, Phrasebook *book) {
    cJSON *table = cJSON_CreateObject();
    g_autoptr(GArray) replies = g_array_new(false, false, sizeof(guint));
    for (guint order = 0; order < rubric->legal->len; order++) {
        const Legal *legal = rubric->legal->pdata[order];
        for (guint at = 0; at <= legal->length; at++) {
            g_autoptr(GPtrArray) alike = orders_starting_with(rubric, legal->lines, at);
            if (alike->pdata[0] == legal) {
                g_autofree char **start = g_new0(char *, at + 2);
                memcpy(start, legal->lines, at * sizeof *start);
                Supposed answer = {.rest = {supposed_goes_on, supposed_has, supposed_nearest},
                                   .rubric = rubric,
                                   .book = book,
                                   .lines = start,
                                   .at = at,
                                   .replies = replies};
                add_place(table, &answer, order, lines);
            }
        }
    }
    return table;
}
