#include "runner/loading.h"

#include "base/problem.h"
#include "io/disk.h"
#include "javascript/javascript.h"
#include "native/native.h"
#include "runner/compile.h"
#include "runner/scratch.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

const char *main_source(const Exercise *exercise, GError **error) {
    if (exercise->problem) {
        g_propagate_error(error, g_error_copy(exercise->problem));
        return NULL;
    }
    if (exercise->settings->ask == ASK_CODE) {
        problem(error,
                "%s asks for code, so it has scenarios and no orders of its own. `loopgrade check` "
                "tests it, and `loopgrade explain %s FILE.js` tries a solution",
                exercise->name, exercise->folder);
        return NULL;
    }
    if (!exercise->c_file && !exercise->js_file) {
        problem(error, "%s has only variants. Name one, such as %s/" VARIANTS_FOLDER "/%s",
                exercise->name, exercise->folder, exercise->variants[0]);
        return NULL;
    }
    const char *source =
        LOOPGRADE_JAVASCRIPT && exercise->js_file ? exercise->js_file : exercise->c_file;
    if (!source) {
        problem(error,
                "%s cannot run: this loopgrade was built without QuickJS, so it runs only C. "
                "`./grader/dev build` says how to get it",
                exercise->js_file);
    }
    return source;
}

typedef struct {
    const char *source;
    const char *object; // NULL for JavaScript
} Loadable;

static void load(Runtime *runtime, const void *data) {
    const Loadable *loadable = data;
    disk_load(runtime);
    if (loadable->object) {
        native_load(runtime, loadable->object, loadable->source);
    } else {
#if LOOPGRADE_JAVASCRIPT
        javascript_load(runtime, loadable->source);
#endif
    }
}

Runtime *load_exercise(const Exercise *exercise, const char *source, const char *scratch,
                       GError **error) {
    g_autofree char *folder =
        g_build_filename(scratch, "exercise-copy", NULL); // a blank, if printed
    bool is_c = g_strcmp0(source, exercise->c_file) == 0;
    g_autofree char *object = is_c ? g_build_filename(scratch, "exercise.so", NULL) : NULL;
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        problem(error, "no scratch folder can be made: %s. Make room in TMPDIR", g_strerror(errno));
        return NULL;
    }
    if (!exercise_copy(exercise, folder, error) ||
        (is_c && !compile_exercise(folder, source, scratch, object, error))) {
        return NULL;
    }
    if (chdir(folder) != 0) {
        problem(error, "its scratch folder cannot be entered: %s", g_strerror(errno));
        return NULL;
    }
    // A key must not depend on where it is made.
    g_setenv("TZ", EXERCISE_TIME_ZONE, TRUE);
    tzset();
    return runtime_load(load, &(Loadable){source, object}, error);
}

Conditions conditions_of(const Exercise *exercise) {
    return (Conditions){.node_version = exercise->settings->node_version,
                        .lag_ms = exercise->settings->lag_ms,
                        .never_ends = exercise->settings->never_ends};
}

void name_problem(const GError *cause, const char *source, GError **error) {
    if (g_str_has_prefix(cause->message, source)) {
        problem(error, "%s", cause->message);
    } else {
        problem(error, "%s: %s", source, cause->message);
    }
}
