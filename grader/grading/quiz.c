#include "grading/quiz.h"

#include "grading/grade.h"

static void question_free(void *data) {
    Question *question = data;
    g_clear_pointer(&question->rubric, rubric_free);
    key_free(question->key);
    g_clear_pointer(&question->trials, g_hash_table_unref);
    code_key_free(question->code);
    settings_free(question->settings);
    g_clear_pointer(&question->variants, g_ptr_array_unref);
    g_free(question->variant);
    g_free(question->name);
    g_free(question->problem);
    g_free(question);
}

Quiz *quiz_new(void) {
    Quiz *quiz = g_new0(Quiz, 1);
    quiz->questions = g_ptr_array_new_with_free_func(question_free);
    quiz->left_out = g_ptr_array_new_with_free_func(question_free);
    quiz->catalogue = catalogue_new();
    for (DealKind kind = 0; kind < DEAL_KINDS; kind++) {
        quiz->deals[kind] = deal_new(kind, quiz->catalogue);
    }
    return quiz;
}

void quiz_free(Quiz *quiz) {
    if (quiz) {
        g_ptr_array_unref(quiz->questions);
        g_ptr_array_unref(quiz->left_out);
        for (DealKind kind = 0; kind < DEAL_KINDS; kind++) {
            deal_free(quiz->deals[kind]);
        }
        catalogue_free(quiz->catalogue);
        g_free(quiz);
    }
}

static Question *add(Quiz *quiz, const char *name, Settings *settings, bool wanted) {
    Question *question = g_new0(Question, 1);
    question->name = g_strdup(name);
    question->number = catalogue_count(quiz->catalogue);
    question->settings = settings;
    catalogue_add(quiz->catalogue, name, settings->titles, wanted);
    if (settings->ask == ASK_CODE) {
        catalogue_ask_for_code(quiz->catalogue, question->number);
    }
    g_ptr_array_add(wanted ? quiz->questions : quiz->left_out, question);
    return question;
}

Question *quiz_add(Quiz *quiz, const char *name, Settings *settings) {
    return add(quiz, name, settings, true);
}

void quiz_leave_out(Quiz *quiz, const char *name, Settings *settings) {
    add(quiz, name, settings, false);
}

void question_expect_variants(Question *exercise) {
    if (!exercise->variants) {
        exercise->variants = g_ptr_array_new_with_free_func(question_free);
    }
}

Question *question_add_variant(Question *exercise, const char *variant, Settings *settings) {
    Question *question = g_new(Question, 1);
    *question = (Question){.name = g_strdup(exercise->name),
                           .variant = g_strdup(variant),
                           .number = exercise->number,
                           .settings = settings};
    question_expect_variants(exercise);
    g_ptr_array_add(exercise->variants, question);
    return question;
}

static int compare_to_variant(const void *name, const void *question) {
    return strcmp(name, (*(Question *const *)question)->variant);
}

const Question *question_variant(const Question *exercise, const char *variant) {
    const GPtrArray *all = exercise->variants;
    Question **found = all && all->len > 0 ? bsearch(variant, all->pdata, all->len,
                                                     sizeof(gpointer), compare_to_variant)
                                           : NULL;
    return found ? *found : NULL;
}

GPtrArray *quiz_all_asked(const Quiz *quiz) {
    GPtrArray *asked = g_ptr_array_new();
    for (guint i = 0; i < quiz_count(quiz); i++) {
        Question *exercise = quiz->questions->pdata[i];
        if (exercise->variants) {
            g_ptr_array_extend(asked, exercise->variants, NULL, NULL);
        } else {
            g_ptr_array_add(asked, exercise);
        }
    }
    return asked;
}

bool quiz_has_problems(const Quiz *quiz) {
    for (guint i = 0; i < quiz_count(quiz); i++) {
        if (quiz_question(quiz, i)->problem) {
            return true;
        }
    }
    return false;
}

double quiz_max_score(const Quiz *quiz) {
    double sum = 0;
    for (guint i = 0; i < quiz_count(quiz); i++) {
        sum += question_max_score(quiz_question(quiz, i));
    }
    return round_score(sum);
}

bool question_set_key(Question *question, Key *key, GError **error) {
    question->rubric = rubric_new(key, question->settings, error);
    if (!question->rubric) {
        key_free(key);
        return false;
    }
    question->key = key;
    return true;
}

void question_set_code(Question *question, CodeKey *key) {
    question->code = key;
    question->trials =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)trial_free);
}

static void note_given_files(Quiz *quiz, const Question *question) {
    for (const cJSON *file = question->code ? question->code->files->child : NULL; file;
         file = file->next) {
        gsize size = 0;
        g_autofree guchar *bytes = g_base64_decode(file->valuestring, &size);
        catalogue_add_given(quiz->catalogue, (const char *)bytes, size);
    }
}

void quiz_note_given_files(Quiz *quiz) {
    g_autoptr(GPtrArray) asked = quiz_all_asked(quiz);
    for (guint i = 0; i < asked->len; i++) {
        note_given_files(quiz, asked->pdata[i]);
    }
}

void question_set_problem(Question *question, const char *message) {
    if (question->settings->is_void) {
        return;
    }
    size_t length = strcspn(message, "\n");
    bool leads_on = length > 0 && message[length - 1] == ':';
    g_autofree char *line = g_utf8_make_valid(message, (gssize)(length - leads_on));
    g_free(question->problem);
    question->problem = g_strconcat(line, leads_on ? "." : "", NULL);
}

double question_max_score(const Question *question) {
    return question->problem ? 0 : round_score(question->settings->points);
}
