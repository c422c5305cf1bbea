/* Code that looks scheduled but is called at once. A trace has no word of it, so this goes by the
 * look of the source, and adds only a rule that is true in any case. */
#include "explain/story.h"

#include <string.h>

static size_t indent_of(const char *line) {
    return strspn(line, " \t");
}

/* The index of the source line that opens the block in which line `index` stands; -1 if none. */
static int block_opener(char **source, int index) {
    int opener = index;
    while (opener >= 0 && (!source[opener][indent_of(source[opener])] ||
                           indent_of(source[opener]) >= indent_of(source[index]))) {
        opener--;
    }
    return opener;
}

static Sentence note_on_line(const char *line) {
    static const struct {
        const char *sign;
        Sentence note;
    } SIGNS[] = {
        {"new Promise(", RULE_EXECUTOR_AT_ONCE}, {"async function", RULE_ASYNC_AT_ONCE},
        {"async (", RULE_ASYNC_AT_ONCE},         {".on(", RULE_LISTENERS_AT_ONCE},
        {".once(", RULE_LISTENERS_AT_ONCE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNS); i++) {
        if (strstr(line, SIGNS[i].sign)) {
            return SIGNS[i].note;
        }
    }
    return NO_SENTENCE;
}

/* The note for the function that a source line stands in, whether that opens on it or above it.
 * There is none for the running callback itself, which was scheduled. */
static Sentence note_at(char **source, int line, const TraceTask *running) {
    int opener = note_on_line(source[line - 1]) ? line - 1 : block_opener(source, line - 1);
    return opener < 0 || opener + 1 == running->line ? NO_SENTENCE : note_on_line(source[opener]);
}

void note_eager_code(const Story *story, const TraceTask *running, int early_line, int late_line,
                     Explanation *why) {
    g_auto(GStrv) source = g_strsplit(story->key->source, "\n", -1);
    // Other callbacks are themselves listeners or async functions, which would be mistaken for one.
    bool is_plain = running->kind == TASK_MAIN || (running->kind != TASK_JOB && running->line > 0);
    if (!is_plain || MAX(early_line, late_line) > (int)g_strv_length(source)) {
        return;
    }
    Sentence note = note_at(source, early_line, running);
    if (note != NO_SENTENCE && note_at(source, late_line, running) == NO_SENTENCE) {
        state(why, note);
    }
}
