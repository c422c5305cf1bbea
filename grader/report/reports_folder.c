#include "report/reports_folder.h"

#include "base/files.h"
#include "report/format.h"

static const OutputKind STUDENT_REPORT = {"report on one student", OUTPUT_SET, "report.json", NULL};
static const OutputKind CLASS_REPORT = {"report on a class", OUTPUT_SET, "report.json",
                                        &STUDENT_REPORT};

/* Reports may be there without a record: version 1.0 kept none, and a copy may lack hidden files.
 * Nothing tells whether they were edited, so they are put aside and not deleted. */

static bool has_text(const char *folder, const char *name, const char *text) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_has_text(path, text);
}

static void adopt_subfolder(Output *output, const char *folder, const char *subfolder,
                            const char *extension) {
    g_autofree char *path = g_build_filename(folder, subfolder, NULL);
    g_autofree char *marker = g_build_filename(subfolder, ".loopgrade", NULL);
    g_auto(GStrv) names = folder_names(path, NULL);
    output_adopt(output, marker, true);
    for (char **each = names; each && *each; each++) {
        g_autofree char *name = g_build_filename(subfolder, *each, NULL);
        if (g_str_has_suffix(name, extension)) {
            output_adopt(output, name, false);
        }
    }
}

static void adopt_unrecorded(Output *output, const char *folder) {
    if (output_has_on_record(output, JSON_FORMAT.file) ||
        !has_text(folder, JSON_FORMAT.file, "\"loopgrade_version\"")) {
        return;
    }
    const Format *format = NULL;
    for (size_t i = 0; (format = format_at(i)); i++) {
        if (format != &HTML_FORMAT || has_text(folder, format->file, "Made with loopgrade")) {
            output_adopt(output, format->file, false);
        }
    }
    adopt_subfolder(output, folder, "students", ".html");
    adopt_subfolder(output, folder, "gradescope", ".json");
}

Output *reports_folder_open(const char *folder, bool one_student, GError **error) {
    Output *output = output_new(folder, one_student ? &STUDENT_REPORT : &CLASS_REPORT, error);
    if (output) {
        adopt_unrecorded(output, folder);
    }
    return output;
}
