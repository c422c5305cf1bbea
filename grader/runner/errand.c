#include "runner/errand.h"

#include "runner/children.h"
#include "runner/loading.h"

typedef struct {
    const Exercise *exercise;
    const char *source;
    ErrandWork *work;
    const void *data;
} Errand;

static cJSON *work_in_child(const void *data, const char *scratch, GError **error) {
    const Errand *errand = data;
    Runtime *runtime = load_exercise(errand->exercise, errand->source, scratch, error);
    return runtime ? errand->work(runtime, conditions_of(errand->exercise), errand->data, error)
                   : NULL;
}

cJSON *errand_run(const Exercise *exercise, ErrandWork *work, const void *data, GError **error) {
    Errand errand = {exercise, main_source(exercise, error), work, data};
    if (!errand.source) {
        return NULL;
    }
    Child child = {.work = work_in_child, .data = &errand};
    children_run(&child, 1, NULL);
    g_autofree char *result = child.result;
    g_autoptr(GError) cause = child.error;
    if (cause) {
        name_problem(cause, errand.source, error);
    }
    return cause ? NULL : cJSON_Parse(result);
}
