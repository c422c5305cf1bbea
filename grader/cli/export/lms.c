#include "cli/export/lms.h"

#include "base/problem.h"
#include "base/terminal.h"

static Item *make_item(const Question *question, const LmsFormat *format, FeedbackLevel level,
                       GError **error) {
    if (!question->rubric) {
        problem(error, "it has no key.");
        return NULL;
    }
    g_autoptr(Item) item = item_new(question, level, error);
    return item && (!format->accepts || format->accepts(item, error)) ? g_steal_pointer(&item)
                                                                      : NULL;
}

LmsQuiz *export_questions(const Quiz *quiz, const char *title, const LmsFormat *format,
                          FeedbackLevel level, guint *refused, GError **error) {
    g_autoptr(LmsQuiz) questions = lms_quiz_new(title);
    for (guint i = 0; i < quiz_count(quiz); i++) {
        const Question *question = quiz_question(quiz, i);
        if (question->settings->is_void) {
            terminal_message("note", "%s is left out: it is void.", question->name);
            continue;
        }
        g_autoptr(GError) reason = NULL;
        Item *item = make_item(question, format, level, &reason);
        if (item) {
            lms_quiz_add(questions, question->name, item);
        } else {
            terminal_message("warning", "%s is left out: %s", question->name, reason->message);
            ++*refused;
        }
    }
    if (questions->groups->len == 0) {
        problem(error, "every exercise is left out, so nothing was written.");
        return NULL;
    }
    return g_steal_pointer(&questions);
}
