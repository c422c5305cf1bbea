#include "report/annotations.h"

#include "base/translate.h"
#include "report/text.h"

// GitHub cuts a message at 4,096 UTF-16 units, and a character may take two.
enum { MOST_OF_A_LEVEL = 10, MESSAGE_CHARACTERS = 2000 };

/* Appends `text` with each of `special` as a percent escape. Its lines are made inert as well,
 * since the runner shows them in the log. */
static void append_escaped(GString *command, const char *text, const char *special) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *inert = terminal_text(*line);
        g_string_append(command, line == lines ? "" : "%0A");
        for (const char *at = inert; *at; at++) {
            if (strchr(special, *at)) {
                g_string_append_printf(command, "%%%02X", *at);
            } else {
                g_string_append_c(command, *at);
            }
        }
    }
}

/* Cuts ", line N", in the locale's words, off `source`, and returns N; 0 if there is none. */
static int cut_line_number(char *source) {
    const char *comma = strrchr(source, ',');
    const char *digits = comma ? strpbrk(comma, G_CSET_DIGITS) : NULL;
    int line = digits ? (int)MIN(g_ascii_strtoull(digits, NULL, 10), G_MAXINT) : 0;
    g_autofree char *ending = g_strdup_printf(_("%1$s, line %2$d"), "", line);
    if (!g_str_has_suffix(source, ending)) {
        return 0;
    }
    source[strlen(source) - strlen(ending)] = '\0';
    return line;
}

/* The path of a submission's file within the repository; NULL if it is no file there. */
static char *repository_path(const char *submission, const char *name) {
    g_autofree char *given = g_file_test(submission, G_FILE_TEST_IS_DIR)
                                 ? g_build_filename(submission, name, NULL)
                                 : g_strdup(submission);
    const char *workspace = g_getenv("GITHUB_WORKSPACE");
    g_autofree char *path = g_canonicalize_filename(given, NULL);
    g_autofree char *root = g_canonicalize_filename(workspace ? workspace : ".", NULL);
    g_autofree char *prefix = g_build_filename(root, "/", NULL);
    return g_str_has_prefix(path, prefix) && g_file_test(path, G_FILE_TEST_IS_REGULAR)
               ? g_strdup(path + strlen(prefix))
               : NULL;
}

static void append_place(GString *command, const char *submission, const char *source) {
    g_autofree char *name = g_strdup(source);
    int line = cut_line_number(name);
    g_autofree char *path = repository_path(submission, name);
    if (path) {
        g_string_append(command, "file=");
        append_escaped(command, path, "%:,");
        g_string_append_printf(command, ",line=%d,", MAX(line, 1));
    }
}

void annotate(Annotations *annotations, const Report *report, AnnotationLevel level,
              const char *title, const char *source, const char *message) {
    if (annotations->counts[level]++ >= MOST_OF_A_LEVEL) {
        return;
    }
    GString *command = annotations->lines;
    g_string_append(command, level == ANNOTATION_ERROR ? "::error " : "::warning ");
    if (report->submission && source) {
        append_place(command, report->submission, source);
    }
    g_string_append(command, "title=");
    append_escaped(command, title, "%:,");
    g_string_append(command, "::");
    g_autofree char *start = shortened(message, MESSAGE_CHARACTERS);
    append_escaped(command, start, "%");
    g_string_append_c(command, '\n');
}
