#include "runner/scratch.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/problem.h"

#include <errno.h>
#include <sys/stat.h>

Scratch *scratch_new(GError **error) {
    g_autofree char *made = g_build_filename(g_get_tmp_dir(), "loopgrade-XXXXXX", NULL);
    interrupts_hold();
    if (!g_mkdtemp(made)) {
        problem(error, "no scratch folder can be made in %s: %s. Set TMPDIR to another folder",
                g_get_tmp_dir(), g_strerror(errno));
        interrupts_release();
        return NULL;
    }
    return g_canonicalize_filename(made, NULL);
}

void scratch_free(Scratch *scratch) {
    remove_tree(scratch);
    g_free(scratch);
    interrupts_release();
}

static bool copy_entry(const Exercise *exercise, const char *name, const char *folder,
                       GError **error) {
    g_autofree char *source = g_build_filename(exercise->folder, name, NULL);
    g_autofree char *copy = g_build_filename(folder, name, NULL);
    if (g_str_has_suffix(name, "/")) {
        return mkdir(copy, 0777) == 0 || problem(error, "%s: %s", copy, g_strerror(errno));
    }
    g_autofree char *bytes = NULL;
    gsize size = 0;
    return g_file_get_contents(source, &bytes, &size, error) &&
           g_file_set_contents_full(copy, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666,
                                    error);
}

bool exercise_copy(const Exercise *exercise, const char *folder, GError **error) {
    for (char **name = exercise->files; *name; name++) {
        if (!copy_entry(exercise, *name, folder, error)) {
            return false;
        }
    }
    return true;
}
