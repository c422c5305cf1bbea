#include "grading/lesson.h"

#include "key/lines.h"

/* The answer's order that stays with the first missed one longest. */
static char **nearest_to_missed(const Grade *grade) {
    char **missed = grade->missed->pdata[0];
    char **nearest = grade->read_as->pdata[0];
    for (guint i = 1; i < grade->read_as->len; i++) {
        char **given = grade->read_as->pdata[i];
        if (lines_shared_start(given, missed) > lines_shared_start(nearest, missed)) {
            nearest = given;
        }
    }
    return nearest;
}

Lesson choose_lesson(const Grade *grade) {
    const Comparison *nearest = grade ? discussed_comparison(grade) : NULL;
    if (nearest && nearest->first_wrong < 0 && grade->missed->len > 0) {
        guint fork = lines_shared_start(nearest_to_missed(grade), grade->missed->pdata[0]);
        return (Lesson){grade->first_missed, (int)fork, true};
    }
    if (!nearest || nearest->key_order < 0) {
        return (Lesson){0, NO_FOCUS, false};
    }
    bool is_wrong = nearest->first_wrong >= 0;
    return (Lesson){nearest->key_order, is_wrong ? nearest->first_differs : NO_FOCUS, false};
}

char *describe_departure(const Grade *grade) {
    Lesson lesson = choose_lesson(grade);
    int at = lesson.focus;
    if (at == NO_FOCUS) {
        return NULL;
    }
    const Comparison *comparison = discussed_comparison(grade);
    char **predicted =
        lesson.is_missed ? nearest_to_missed(grade) : grade->read_as->pdata[grade->discussed];
    char **run = lesson.is_missed ? grade->missed->pdata[0] : comparison->nearest;
    g_autoptr(Explanation) why = explanation_new();
    if (lesson.is_missed) {
        state(why, PARTS_AS_MISSED);
    }
    if (!predicted[at]) {
        state(why, PARTS_BY_STOPPING, a_quote(run[at]));
    } else if (!run[at]) {
        state(why, PARTS_BY_GOING_ON, a_quote(predicted[at]), a_number(at + 1));
    } else {
        state(why, PARTS_BY_LINE, a_quote(predicted[at]), a_number(at + 1), a_quote(run[at]));
    }
    if (at < comparison->first_wrong) {
        state(why, PARTS_FOR_GOOD_AT, a_number(comparison->first_wrong + 1));
    }
    return explanation_text(why);
}

Window comparison_window(char **predicted, const Comparison *comparison, int limit) {
    guint count = MAX(g_strv_length(predicted), g_strv_length(comparison->nearest));
    return window_around((int)count, limit, comparison->first_wrong);
}
