#include "intake/reading.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

Catalogue *sample_catalogue(const char *only) {
    static const char *const EXERCISES[][2] = {
        {"01-stack", "The call stack"}, {"race", "Who wins?"}, {"timers"}, {"timers-2"}};
    Catalogue *catalogue = catalogue_new();
    for (size_t i = 0; i < G_N_ELEMENTS(EXERCISES); i++) {
        const char *name = EXERCISES[i][0];
        char *titles[] = {(char *)EXERCISES[i][1], NULL};
        catalogue_add(catalogue, name, titles, !only || g_str_equal(only, name));
    }
    return catalogue;
}

void reading_free(Reading *reading) {
    g_free(reading->students);
    g_free(reading->details);
    g_free(reading->strays);
    g_free(reading->notes);
    g_free(reading->error);
    g_free(reading);
}

static void describe_student(GString *out, const Identity *who) {
    g_string_append(out, who->id);
    if (who->name) {
        g_string_append_printf(out, " <%s>", who->name);
    }
    if (who->email && !g_str_equal(who->email, who->id)) {
        g_string_append_printf(out, " {%s}", who->email);
    }
    g_string_append_printf(out, "%s%s", who->late ? " late" : "", who->absent ? " absent" : "");
    if (who->roster_row >= 0) {
        g_string_append_printf(out, " @%d", who->roster_row + 1);
    }
    g_string_append_c(out, ':');
}

static void describe_answer(GString *out, const char *exercise, const Response *response) {
    enum { SHOWN_BYTES = 100 };
    g_string_append_printf(out, " %s=", exercise);
    if (response->problem) {
        ck_assert_ptr_null(response->text);
        g_string_append_c(out, '!');
        return;
    }
    ck_assert(g_utf8_validate_len(response->text, response->length, NULL));
    g_autofree char *text = g_strndup(response->text, MIN(response->length, SHOWN_BYTES));
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    const char *separator = "";
    for (char **line = lines; *line; line++) {
        if (*g_strstrip(*line)) {
            g_string_append_printf(out, "%s%s", separator, *line);
            separator = "/";
        }
    }
}

static void describe_notes(GString *out, const char *id, const GPtrArray *notes) {
    for (guint i = 0; i < notes->len; i++) {
        g_string_append_printf(out, "%s: %s\n", id, (const char *)notes->pdata[i]);
    }
}

static void describe(Reading *reading, Intake *intake, const Catalogue *catalogue) {
    GString *students = g_string_new(NULL);
    GString *details = g_string_new(NULL);
    GString *strays = g_string_new(NULL);
    GString *notes = g_string_new(NULL);
    for (const Submission *each = intake_next(intake); each; each = intake_next(intake)) {
        describe_student(students, each->who);
        for (int i = 0; i < catalogue_count(catalogue); i++) {
            const Response *response = &each->responses[i];
            const char *name = catalogue_name(catalogue, i);
            if (response->source) {
                describe_answer(students, name, response);
                g_string_append_printf(details, "%s from %s: %s\n", name, response->source,
                                       response->problem ? response->problem : "");
            }
        }
        g_string_append_c(students, '\n');
        describe_notes(notes, each->who->id, each->notes);
    }
    for (guint i = 0; i < intake_strays(intake)->len; i++) {
        const Stray *stray = &g_array_index(intake_strays(intake), Stray, i);
        g_string_append_printf(strays, "%s [%s]: %s\n", stray->source,
                               stray->student ? stray->student : "", stray->reason);
    }
    describe_notes(notes, "class", intake_notes(intake));
    *reading = (Reading){g_string_free(students, FALSE), g_string_free(details, FALSE),
                         g_string_free(strays, FALSE), g_string_free(notes, FALSE), NULL};
    ck_assert(g_utf8_validate(reading->strays, -1, NULL) &&
              g_utf8_validate(reading->notes, -1, NULL) &&
              g_utf8_validate(reading->details, -1, NULL));
}

Reading *read_as(const char *path, How how) {
    setlocale(LC_CTYPE, "C.UTF-8");
    Reading *reading = g_new0(Reading, 1);
    g_autoptr(Catalogue) catalogue = sample_catalogue(how.only);
    g_autoptr(GError) error = NULL;
    g_autoptr(Intake) intake = (how.one_student ? intake_open_student : intake_open_class)(
        path, catalogue, &how.options, &error);
    g_autoptr(Roster) roster =
        intake && how.roster ? roster_read(how.roster, &how.options, &error) : NULL;
    if (error) {
        reading->error = g_strdup(error->message);
        return reading;
    }
    if (roster) {
        intake_join_roster(intake, roster);
    }
    describe(reading, intake, catalogue);
    return reading;
}

void write_files(const char *folder, const char *const *files) {
    for (; *files; files += 2) {
        g_autofree char *path = g_build_filename(folder, files[0], NULL);
        if (g_str_has_suffix(path, "/")) {
            ck_assert_int_eq(g_mkdir_with_parents(path, 0777), 0);
        } else {
            write_file(path, files[1]);
        }
    }
}

void write_bytes(const char *path, const char *bytes, size_t length) {
    write_file(path, "");
    ck_assert(g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0666,
                                       NULL));
}

struct archive *archive_begin(const char *path) {
    setlocale(LC_CTYPE, "C.UTF-8");
    write_file(path, "");
    struct archive *archive = archive_write_new();
    ck_assert_int_eq(archive_write_set_format_filter_by_ext(archive, path), ARCHIVE_OK);
    ck_assert_int_eq(archive_write_open_filename(archive, path), ARCHIVE_OK);
    return archive;
}

void archive_add(struct archive *archive, const char *path, const char *bytes, size_t length) {
    g_autofree char *zeros = bytes ? NULL : g_malloc0(length + 1);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, g_str_has_suffix(path, "/") ? AE_IFDIR | 0755 : AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)length);
    g_assert(archive_write_header(archive, entry) >= ARCHIVE_WARN);
    g_assert(length == 0 || archive_write_data(archive, bytes ? bytes : zeros, length) > 0);
    archive_entry_free(entry);
}

void archive_add_file(struct archive *archive, const char *path, const char *file_on_disk) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    ck_assert(g_file_get_contents(file_on_disk, &bytes, &length, NULL));
    archive_add(archive, path, bytes, length);
}

void archive_end(struct archive *archive) {
    ck_assert_int_eq(archive_write_free(archive), ARCHIVE_OK);
}

void write_archive(const char *path, const char *const *files) {
    struct archive *archive = archive_begin(path);
    for (; *files; files += 2) {
        archive_add(archive, files[0], files[1], strlen(files[1]));
    }
    archive_end(archive);
}
