#include "grading/grade_memo.h"
#include "base/translate.h"
#include "grading/code_grade.h"

#include "course/localized.h"

#include <string.h>

enum { MEMO_BYTES = 48 << 20 };

typedef struct {
    const Question *question;
    const Identity *who; // if it was read with names; else NULL
    bool is_problem;     // `text` is why the answer could not be loaded, rather than the answer
    const char *text;    // in the table, a copy that follows the Entry
    size_t length;
    bool came_again; // since the last trim
    size_t bytes;    // roughly, with all that it owns
    Graded graded;
} Entry;

struct GradeMemo {
    FeedbackLevel level;
    Acceptance acceptance;
    GHashTable *entries; // a set of Entry
    size_t bytes;
};

static guint entry_hash(const void *data) {
    const Entry *entry = data;
    guint hash = g_direct_hash(entry->question) + g_direct_hash(entry->who);
    for (size_t i = 0; i < entry->length; i++) {
        hash = (hash ^ (guchar)entry->text[i]) * 16777619U; // FNV-1a
    }
    return hash;
}

static gboolean entry_equal(const void *left_data, const void *right_data) {
    const Entry *left = left_data;
    const Entry *right = right_data;
    return left->question == right->question && left->who == right->who &&
           left->is_problem == right->is_problem && left->length == right->length &&
           memcmp(left->text, right->text, left->length) == 0;
}

static void entry_free(void *data) {
    Entry *entry = data;
    grade_free(entry->graded.grade);
    g_free(entry->graded.json);
    g_free(entry);
}

GradeMemo *grade_memo_new(FeedbackLevel level, Acceptance acceptance) {
    GradeMemo *memo = g_new0(GradeMemo, 1);
    memo->level = level;
    memo->acceptance = acceptance;
    memo->entries = g_hash_table_new_full(entry_hash, entry_equal, entry_free, NULL);
    return memo;
}

void grade_memo_free(GradeMemo *memo) {
    g_hash_table_unref(memo->entries);
    g_free(memo);
}

/* What a student may put above an answer, as a list. */
typedef struct {
    const char *list[4 + MAX_LANGUAGES + 1];
} Names;

static Names names_of(const Question *question, const Identity *who) {
    const char *all[] = {who->id, who->name, who->email, question->name};
    Names names = {0};
    size_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        if (all[i]) {
            names.list[count++] = all[i];
        }
    }
    for (char **title = question->settings->titles; title && *title; title++) {
        names.list[count++] = *title;
    }
    return names;
}

static Grade *grade_tried(const Question *question, const char *code, FeedbackLevel level) {
    const Trial *trial = g_hash_table_lookup(question->trials, code);
    if (trial) {
        return grade_code(question->code, question->settings, code, trial, level);
    }
    return *code ? grade_unreadable(question->settings,
                                    _("The file changed while it was being graded."))
                 : grade_missing(question->settings);
}

static Grade *grade_entry(const Entry *entry, FeedbackLevel level) {
    const Question *question = entry->question;
    if (question->problem) {
        return grade_ungraded(question->settings, question->problem);
    }
    if (entry->is_problem) {
        return grade_unreadable(question->settings, entry->text);
    }
    if (question->code) {
        return grade_tried(question, entry->text, level);
    }
    if (!question->rubric) {
        return grade_missing(question->settings); // or it is void
    }
    Names names = entry->who ? names_of(question, entry->who) : (Names){0};
    return grade_signed_answer(question->rubric, entry->who ? names.list : NULL, entry->text,
                               entry->length, level);
}

/* Takes over `grade`. */
static Grade *settle(Grade *grade, Acceptance acceptance) {
    Grade *suggestion = grade->suggestion;
    if (!suggestion ||
        acceptance < (suggestion->verdict == VERDICT_CORRECT ? ACCEPT_FULL : ACCEPT_ALL)) {
        return grade;
    }
    grade->suggestion = NULL;
    grade_free(grade);
    suggestion->is_accepted = true;
    return suggestion;
}

static size_t lines_bytes(char *const *lines) {
    enum { LINE_OVERHEAD = 40 };
    size_t bytes = 0;
    for (; *lines; lines++) {
        bytes += 2 * strlen(*lines) + LINE_OVERHEAD; // once more in the JSON
    }
    return bytes;
}

static size_t grade_bytes(const Grade *grade) {
    enum { GRADE_OVERHEAD = 600 };
    size_t bytes = GRADE_OVERHEAD + 2 * strlen(grade->feedback) + lines_bytes(grade->notes);
    for (guint i = 0; i < grade->read_as->len; i++) {
        bytes += lines_bytes(grade->read_as->pdata[i]);
        bytes += grade->comparisons ? lines_bytes(grade->comparisons[i].nearest) : 0;
    }
    for (guint i = 0; grade->missed && i < grade->missed->len; i++) {
        bytes += lines_bytes(grade->missed->pdata[i]);
    }
    return bytes + (grade->suggestion ? grade_bytes(grade->suggestion) : 0) +
           (grade->gist ? strlen(grade->gist) : 0);
}

static Entry *add_entry(GradeMemo *memo, const Entry *wanted) {
    Entry *entry = g_malloc0(sizeof(Entry) + wanted->length + 1);
    *entry = *wanted;
    entry->text = memcpy(entry + 1, wanted->text, wanted->length);
    entry->graded.grade =
        settle(grade_entry(entry, memo->level), entry->who ? memo->acceptance : ACCEPT_NONE);
    entry->bytes = entry->length + grade_bytes(entry->graded.grade);
    memo->bytes += entry->bytes;
    g_hash_table_add(memo->entries, entry);
    return entry;
}

static Entry *look_up(GradeMemo *memo, const Entry *wanted) {
    Entry *entry = g_hash_table_lookup(memo->entries, wanted);
    if (!entry) {
        return add_entry(memo, wanted);
    }
    entry->came_again = true;
    return entry;
}

/* Reading with a student's names shares nothing with the others, so it is done only where a name
 * may be the trouble: as other text, or as an id that passes for a wrong line. */
static bool needs_names(const Entry *entry, const Identity *who) {
    const Grade *grade = entry->graded.grade;
    if (grade->verdict != VERDICT_PARTIAL && grade->verdict != VERDICT_WRONG) {
        return grade->gist != NULL;
    }
    Names names = names_of(entry->question, who);
    for (const char **name = names.list; *name; name++) {
        if (strcasestr(entry->text, *name)) {
            return true;
        }
    }
    return false;
}

Graded *grade_memo_get(GradeMemo *memo, const Question *question, const Identity *who,
                       const Response *response) {
    Entry wanted = {.question = question, .text = ""};
    if (response->problem) {
        wanted.is_problem = true;
        wanted.text = response->problem;
        wanted.length = strlen(response->problem);
    } else if (response->text) {
        wanted.text = response->text;
        wanted.length = response->length;
    }
    Entry *entry = look_up(memo, &wanted);
    wanted.who = who;
    return &(!question->code && needs_names(entry, who) ? look_up(memo, &wanted) : entry)->graded;
}

static gboolean forget_if_rare(void *key, void *value G_GNUC_UNUSED, void *data) {
    Entry *entry = key;
    GradeMemo *memo = data;
    bool is_rare = !entry->came_again;
    entry->came_again = false;
    memo->bytes -= is_rare ? entry->bytes : 0;
    return is_rare;
}

void grade_memo_trim(GradeMemo *memo) {
    if (memo->bytes > MEMO_BYTES) {
        g_hash_table_foreach_remove(memo->entries, forget_if_rare, memo);
    }
}
