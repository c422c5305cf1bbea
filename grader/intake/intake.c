#include "intake/intake.h"

#include "base/json_file.h"
#include "base/problem.h"
#include "intake/answer_columns.h"
#include "intake/class_files.h"
#include "intake/class_sheet.h"
#include "intake/file_name.h"
#include "intake/roster_join.h"
#include "intake/student_files.h"
#include "intake/times.h"
#include "intake/words.h"

struct Intake {
    Class class;
    Work work;
    guint next;
    bool has_times; // something says when work was handed in

    Entry *root;
    GArray *parts;     // of Part, if the work is in files
    ClassSheet *sheet; // or else this

    GHashTable *roster_ids; // or NULL
    const char *own_ids[3]; // a list, for a student who is on no roster
    Submission submission;
};

void intake_free(Intake *intake) {
    if (!intake) {
        return;
    }
    g_clear_pointer(&intake->roster_ids, g_hash_table_unref);
    class_sheet_free(intake->sheet);
    g_clear_pointer(&intake->parts, g_array_unref);
    entry_free(intake->root);
    work_clear(&intake->work);
    class_clear(&intake->class);
    g_free(intake);
}

static Intake *intake_new(const char *path, const Catalogue *catalogue,
                          const IntakeOptions *options, GError **error) {
    g_autoptr(Intake) intake = g_new0(Intake, 1);
    class_init(&intake->class, catalogue, options);
    work_init(&intake->work, &intake->class);
    if (!times_check_options(intake->class.options, error)) {
        return NULL;
    }
    intake->root = entry_at(path, error);
    return intake->root ? g_steal_pointer(&intake) : NULL;
}

static bool list_sheet(Intake *intake, Sheet *owned_sheet, GError **error) {
    intake->sheet = owned_sheet ? class_sheet_list(&intake->class, owned_sheet, error) : NULL;
    intake->has_times = true;
    return intake->sheet;
}

/* Google Forms downloads its sheet in a zip of its own. */
static Entry *zipped_sheet(const Entry *root) {
    Entry *only = root->opened && root->children->len == 1 ? root->children->pdata[0] : NULL;
    return only && only->kind == ENTRY_FILE && file_type(only->name) == FILE_SHEET ? only : NULL;
}

static bool list_files(Intake *intake, const char *path, GError **error) {
    Class *class = &intake->class;
    g_autoptr(GString) bytes = g_string_new(NULL);
    Entry *sheet = NULL;
    if (!entry_open(intake->root, &(Unpacked){.is_class = true}, error) ||
        ((sheet = zipped_sheet(intake->root)) &&
         !entry_read(sheet, SHEET_MAX_BYTES, bytes, error))) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    if (sheet) {
        return list_sheet(
            intake,
            sheet_parse(path, bytes, class->options->encoding, is_response_heading, class, error),
            error);
    }
    intake->parts = class_files_list(class, intake->root, error);
    if (!intake->parts) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    if (class->members->len == 0 && class->strays->len > 0) {
        const Stray *first = &g_array_index(class->strays, Stray, 0);
        return problem(error,
                       "%s has no folder for any student. For one student's work, use "
                       "--submission.\n%s: %s",
                       path, first->source, first->reason);
    }
    return true;
}

Intake *intake_open_class(const char *path, const Catalogue *catalogue,
                          const IntakeOptions *options, GError **error) {
    g_autoptr(Intake) intake = intake_new(path, catalogue, options, error);
    if (!intake) {
        return NULL;
    }
    Class *class = &intake->class;
    bool listed = intake->root->kind == ENTRY_FOLDER || file_type(path) == FILE_ARCHIVE
                      ? list_files(intake, path, error)
                      : list_sheet(intake,
                                   sheet_read(path, class->options->encoding, is_response_heading,
                                              class, error),
                                   error);
    if (!listed) {
        return NULL;
    }
    class_sort(class);
    return g_steal_pointer(&intake);
}

/* Gradescope tells an autograder each student's address, and no id but its own. */
static bool read_submitter(Class *class, Member *member, const char *path, GError **error) {
    enum { MAX_MIB = 256 }; // it has the results of all earlier submissions
    g_autoptr(cJSON) json = json_read_file(path, MAX_MIB, error);
    const cJSON *users = json_field(json, "users");
    const char *email = json_string(cJSON_GetArrayItem(users, 0), "email");
    g_autofree char *valid = email ? printable_name(email) : NULL;
    member->who.email = class_keep(class, valid);
    member->shares_work = cJSON_GetArraySize(users) > 1;
    return json;
}

Intake *intake_open_student(const char *path, const Catalogue *catalogue,
                            const IntakeOptions *options, GError **error) {
    g_autoptr(Intake) intake = intake_new(path, catalogue, options, error);
    if (!intake) {
        return NULL;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *base = g_path_get_basename(absolute);
    g_autofree char *name = printable_name(base);
    g_autofree char *id = intake->root->kind == ENTRY_FOLDER ? g_strdup(name) : file_stem(name);
    options = intake->class.options;
    g_autofree char *given = options->student ? printable_name(options->student) : NULL;
    Member *member = class_add_member(&intake->class, given && *given ? given : id);
    if (options->submitter && !read_submitter(&intake->class, member, options->submitter, error)) {
        return NULL;
    }
    member->known_by_name = true;
    member->count = 1;
    intake->parts = g_array_new(FALSE, FALSE, sizeof(Part));
    g_array_append_vals(intake->parts, &(Part){.entry = intake->root, .id = member->who.id}, 1);
    return g_steal_pointer(&intake);
}

void intake_join_roster(Intake *intake, const Roster *roster) {
    g_assert(intake->next == 0);
    roster_join(roster, &intake->class);
    class_sort(&intake->class);
    intake->has_times |= roster_has_times(roster);
    intake->roster_ids = roster_ids(roster);
}

bool intake_fits_roster(const Intake *intake, const Roster *roster, GError **error) {
    const Class *class = &intake->class;
    const char *stranger = NULL;
    bool has_match = false;
    for (guint i = intake_count(intake); i-- > 0;) {
        const Identity *who = intake_student(intake, i);
        has_match |= who->roster_row >= 0 && !who->absent;
        stranger = who->roster_row < 0 ? who->id : stranger;
    }
    if (!has_match && stranger) {
        return problem(
            error,
            "no work in %s matches a row of %s, so nothing was written: the work has ids "
            "such as \"%s\", and the roster such as \"%s\". Give the roster a column "
            "with the work's ids, or give --solutions this class's work.%s%s",
            intake->root->name, roster->sheet->path, stranger,
            g_array_index(roster->members, Identity, 0).id, class->unmarked->len > 0 ? "\n" : "",
            class->unmarked->len > 0 ? (const char *)class->unmarked->pdata[0] : "");
    }
    if (!has_match) {
        return problem(error,
                       "%s has nobody's work, so nothing was written. Name the class's folder or "
                       "file with --solutions.",
                       intake->root->name);
    }
    if (roster->absent_mark >= 0 && class->unlisted_group) {
        return problem(error,
                       "--absent-mark is refused, since the work named \"%s\" may be that of a "
                       "group, whose other members would seem absent. Grade without the option.",
                       class->unlisted_group);
    }
    const char *unmatched = stranger ? stranger : class->unclaimed;
    return roster->absent_mark < 0 || !unmatched ||
           problem(error,
                   "--absent-mark is refused while some work matches no row of the roster, such as "
                   "\"%s\": it may be that of a student who seems absent. Grade without the option "
                   "to list it all, and correct or remove it.",
                   unmatched);
}

guint intake_count(const Intake *intake) {
    return intake->class.members->len;
}

const Identity *intake_student(const Intake *intake, guint index) {
    return &((const Member *)intake->class.members->pdata[index])->who;
}

/* A platform's own number may by chance be someone else's id: only a roster says whose it is. */
static const char *const *ids_of(Intake *intake, const Member *member) {
    const Identity *who = &member->who;
    if (who->roster_row >= 0) {
        return roster_ids_of(intake->roster_ids, who);
    }
    const char **next = intake->own_ids;
    if (!member->is_disputed && !member->issuer) {
        *next++ = who->id;
    }
    *next++ = member->is_disputed ? NULL : who->email;
    *next = NULL;
    return intake->own_ids;
}

const Submission *intake_next(Intake *intake) {
    Class *class = &intake->class;
    if (intake->next == 0 && class->options->due && !intake->has_times) {
        class_note(
            class, NULL,
            "--due marks nobody as late here: a file's date does not say when "
            "it was handed in. It needs a response sheet, or Moodle's worksheet as --roster.");
    }
    if (intake->next == class->members->len) {
        return NULL;
    }
    Member *member = class->members->pdata[intake->next++];
    work_begin(&intake->work, member);
    if (member->count > 0 && intake->sheet) {
        class_sheet_offer(intake->sheet, &intake->work);
    } else if (member->count > 0) {
        student_files_offer(&intake->work, &g_array_index(intake->parts, Part, member->first),
                            member->count);
    }
    intake->submission = *work_end(&intake->work);
    intake->submission.ids = ids_of(intake, member);
    return &intake->submission;
}

const GArray *intake_strays(const Intake *intake) {
    return intake->class.strays;
}

const GPtrArray *intake_notes(const Intake *intake) {
    return intake->class.notes;
}

const GPtrArray *intake_unmarked(const Intake *intake) {
    return intake->class.unmarked;
}
