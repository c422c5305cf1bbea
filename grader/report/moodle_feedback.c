/* --format moodle: the students' pages, in the zip that a Moodle assignment takes as its feedback
 * files. */
#include "grading/standing.h"
#include "report/format.h"
#include "report/html/student.h"
#include "report/listing.h"
#include "report/text.h"
#include "report/zip.h"

enum { SHOWN = 40 };

typedef struct {
    StudentPages *pages;
    Zip *zip;
    GTree *groups; // from a group's number to its page, which is empty if its members' differ
    Listing left_out;
    GError *error;
} Feedback;

static int compare_numbers(gconstpointer left, gconstpointer right, gpointer data G_GNUC_UNUSED) {
    return strcmp(left, right);
}

static void *begin(const Report *report) {
    Feedback *feedback = g_new(Feedback, 1);
    *feedback = (Feedback){
        .pages = student_pages_new(report),
        .zip = zip_new(output_open(report->output, MOODLE_FORMAT.file)),
        .groups = g_tree_new_full(compare_numbers, NULL, NULL, g_free),
        .left_out = listing_new(SHOWN),
    };
    return feedback;
}

/* Moodle splits the name at its first four "_", and goes by the number alone. */
static gboolean pack(gpointer participant, gpointer page, gpointer zip) {
    g_autofree char *name =
        g_strconcat("Participant_", participant, "_assignsubmission_file_feedback.html", NULL);
    if (*(const char *)page) {
        zip_add(zip, name, ZIP_PLAIN, page, strlen(page));
    }
    return FALSE;
}

/* Moodle gives a group's file to every member, so it must be true of each and name none. */
static void add_member(Feedback *feedback, const Student *student, const char *label) {
    const Identity *who = student->who;
    Student group = *student;
    group.who = &(Identity){.id = who->group, .late = who->late};
    g_autoptr(GString) page = g_string_new(NULL);
    if (student_standing(student) == STANDING_MARKED) {
        student_page(feedback->pages, page, &group);
    }
    char *others = g_tree_lookup(feedback->groups, who->participant);
    if (!others) {
        g_tree_insert(feedback->groups, (char *)who->participant, g_strdup(page->str));
    } else if (!g_str_equal(others, page->str)) {
        *others = '\0';
        listing_add(&feedback->left_out, "the group %s: the results of %s differ from the others'",
                    who->group, label);
    }
}

static void add_student(void *state, const Student *student) {
    Feedback *feedback = state;
    const Identity *who = student->who;
    g_autofree char *label = student_label(who);
    Standing standing = student_standing(student);
    if (standing == STANDING_IN_REVIEW) {
        listing_add(&feedback->left_out, "%s: an answer waits for review", label);
    } else if (standing == STANDING_MARKED && !who->participant) {
        listing_add(&feedback->left_out,
                    "%s: neither a download from Moodle nor its worksheet gives a number that is "
                    "surely this work's",
                    label);
    }
    if (who->participant && who->group) {
        add_member(feedback, student, label);
    } else if (who->participant && standing == STANDING_MARKED) {
        g_autoptr(GString) page = g_string_new(NULL);
        student_page(feedback->pages, page, student);
        pack((char *)who->participant, page->str, feedback->zip);
    }
}

static void end(void *state) {
    Feedback *feedback = state;
    g_tree_foreach(feedback->groups, pack, feedback->zip);
    zip_finish(feedback->zip, &feedback->error);
}

static bool publish(void *state, GError **error) {
    Feedback *feedback = state;
    if (feedback->error) {
        g_propagate_error(error, g_steal_pointer(&feedback->error));
        return false;
    }
    if (feedback->left_out.count > 0) {
        print_heading("Left out of %s", MOODLE_FORMAT.file);
        listing_print(&feedback->left_out, stdout, JSON_FORMAT.file);
    }
    return true;
}

static void feedback_free(void *state) {
    Feedback *feedback = state;
    student_pages_free(feedback->pages);
    zip_free(feedback->zip);
    g_tree_unref(feedback->groups);
    listing_clear(&feedback->left_out);
    g_clear_error(&feedback->error);
    g_free(feedback);
}

const Format MOODLE_FORMAT = {
    .name = "moodle",
    .file = "moodle-feedback.zip",
    .begin = begin,
    .student = add_student,
    .end = end,
    .publish = publish,
    .free = feedback_free,
};
