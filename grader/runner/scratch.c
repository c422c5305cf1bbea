#include "runner/scratch.h"

#include "base/problem.h"

#include <errno.h>
#include <sys/stat.h>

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
