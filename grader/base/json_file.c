#include "base/json_file.h"

#include "base/problem.h"

#include <errno.h>
#include <sys/stat.h>

static int line_number(const char *text, const char *position) {
    int line = 1;
    for (; text < position; text++) {
        line += *text == '\n';
    }
    return line;
}

static bool read_text(const char *path, int max_mib, char **text, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return problem(error, "%s: %s", path, g_strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return problem(error, "%s is not a regular file", path);
    }
    if (status.st_size > (off_t)max_mib << 20) {
        return problem(error, "%s is larger than the limit of %d MiB", path, max_mib);
    }
    gsize size = 0;
    if (!g_file_get_contents(path, text, &size, error)) {
        return false;
    }
    const char *invalid = NULL;
    return g_utf8_validate_len(*text, size, &invalid) ||
           problem(error, "%s:%d: the text is not UTF-8. Save the file as UTF-8.", path,
                   line_number(*text, invalid));
}

cJSON *json_read_file(const char *path, int max_mib, GError **error) {
    g_autofree char *text = NULL;
    if (!read_text(path, max_mib, &text, error) || !text) {
        return NULL;
    }
    const char *end = text;
    cJSON *json = cJSON_ParseWithOpts(text, &end, true);
    if (!json) {
        problem(error,
                "%s:%d: not valid JSON%s. Look there and just before it for a missing or extra "
                "comma or bracket, a comment, or quotes other than \"straight double\" ones.",
                path, line_number(text, end), *end ? "" : " at the end of the file");
    }
    return json;
}
