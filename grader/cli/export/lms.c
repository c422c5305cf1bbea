#include "cli/export/lms.h"

#include "base/problem.h"
#include "base/terminal.h"
#include "course/exercise.h"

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
    g_autoptr(GPtrArray) asked = quiz_all_asked(quiz);
    for (guint i = 0; i < asked->len; i++) {
        const Question *question = asked->pdata[i];
        g_autofree char *label = exercise_label(question->name, question->variant);
        if (question->settings->is_void) {
            terminal_message("note", "%s is left out: it is void.", label);
            continue;
        }
        if (question->settings->ask == ASK_CODE) {
            terminal_message("note", "%s is left out: an LMS cannot run code.", question->name);
            continue;
        }
        g_autoptr(GError) reason = NULL;
        Item *item = make_item(question, format, level, &reason);
        if (item) {
            lms_quiz_add(questions, question->name, item);
        } else {
            terminal_message("warning", "%s is left out: %s", label, reason->message);
            ++*refused;
        }
    }
    if (questions->groups->len == 0) {
        problem(error, "every exercise is left out, so nothing was written.");
        return NULL;
    }
    return g_steal_pointer(&questions);
}
