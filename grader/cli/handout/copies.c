#include "cli/handout/copies.h"

#include "base/layout.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "cli/handout/marking.h"
#include "cli/handout/sheet.h"

static const Recipient *recipient_at(const Copies *copies, guint index) {
    return &g_array_index(dealing_recipients(copies->dealing), Recipient, index);
}

static guint recipient_count(const Copies *copies) {
    return dealing_recipients(copies->dealing)->len;
}

static const Exercise *share_at(const Copies *copies, const Recipient *recipient, guint place) {
    return dealing_share(copies->dealing, recipient, g_array_index(copies->chosen, guint, place));
}

static int compare_programs(const void *left_data, const void *right_data) {
    const Exercise *left = *(Exercise *const *)left_data;
    const Exercise *right = *(Exercise *const *)right_data;
    int order = strcmp(left->name, right->name);
    return order ? order : g_strcmp0(left->variant, right->variant);
}

/* Of Exercise: each one that somebody gets, sorted. */
static GPtrArray *list_programs(const Copies *copies) {
    GPtrArray *programs = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < recipient_count(copies); i++) {
        for (guint place = 0; place < copies->chosen->len; place++) {
            Exercise *program = (Exercise *)share_at(copies, recipient_at(copies, i), place);
            if (g_hash_table_add(seen, program)) {
                g_ptr_array_add(programs, program);
            }
        }
    }
    g_ptr_array_sort(programs, compare_programs);
    return programs;
}

/* Of HandedOut, borrowed from `all`: the recipient's own, and so all that their folder can show. */
static GArray *own_programs(const Copies *copies, const Recipient *recipient, const GArray *all) {
    GArray *own = g_array_new(FALSE, FALSE, sizeof(HandedOut));
    for (guint place = 0; place < copies->chosen->len; place++) {
        HandedOut wanted = {.exercise = share_at(copies, recipient, place)};
        // A HandedOut begins with its exercise.
        g_array_append_vals(
            own, bsearch(&wanted, all->data, all->len, sizeof(HandedOut), compare_programs), 1);
    }
    return own;
}

static void add_copies(const Copies *copies, const GArray *all, GTree *files, cJSON *marking) {
    g_autoptr(Sheets) sheets = sheets_new(copies->prefer_c);
    for (guint i = 0; i < recipient_count(copies); i++) {
        const Recipient *recipient = recipient_at(copies, i);
        g_autoptr(GArray) own = own_programs(copies, recipient, all);
        Addressee to = copies->kind == TO_PAPERS
                           ? (Addressee){.paper = recipient->id}
                           : (Addressee){.student = recipient->id, .name = recipient->name};
        g_autoptr(GTree) folder = sheets_make_copy(sheets, own, to);
        handout_files_add_all(files, recipient->folder, folder);
        marking_add_copy(marking, own, to);
    }
    handout_files_add(files, "print.html", sheets_to_print(sheets));
    if (copies->kind == TO_STUDENTS) {
        marking_add_programs(marking, all);
    }
}

/* It gives every answer away, so it is kept out of the folder that is handed out. */
static char *marking_path(const Copies *copies, GError **error) {
    g_autofree char *out = g_canonicalize_filename(copies->out, NULL);
    g_autofree char *stem = g_path_get_basename(out);
    g_autofree char *name = g_strdup_printf("reports/%s-marking.html", stem);
    g_autofree char *path = course_path(copies->course, name);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (g_str_has_prefix(absolute, out) && absolute[strlen(out)] == '/') {
        problem(error,
                "the marking sheet, %s, would be inside the handout. Give --out another folder.",
                path);
        return NULL;
    }
    return g_steal_pointer(&path);
}

static void print_result(const Copies *copies, const char *marking) {
    const char *holder = deal_holder_name(copies->kind);
    guint count = recipient_count(copies);
    g_autofree char *out = terminal_text(copies->out);
    g_autofree char *inert = terminal_text(marking);
    g_autofree char *first =
        g_strconcat(recipient_at(copies, 0)->folder, count > 1 ? "/ …" : "/", NULL);
    printf("Wrote %u exercise%s for %u %s%s to %s\n  ", copies->chosen->len,
           plural(copies->chosen->len), count, holder, plural(count), out);
    print_padded(stdout, first, (int)strlen("print.html   "));
    printf(" a folder for each %s. Give each student only their own\n"
           "  print.html    all the sheets, to print\n"
           "The marking sheet, which has the answers, is %s\n",
           holder, inert);
    if (dealing_has_variants(copies->dealing)) {
        printf("Keep %s and " DIGESTS_FILE " with the course: `grade` needs them.\n",
               deal_file_name(copies->kind));
    }
}

bool copies_write(const Copies *copies, GError **error) {
    g_autofree char *path = marking_path(copies, error);
    g_autoptr(GPtrArray) programs = list_programs(copies);
    g_autoptr(GArray) all = path ? handout_copy_programs(programs, copies->options, error) : NULL;
    if (!all) {
        return false;
    }
    g_autoptr(GTree) files = handout_files_new();
    g_autoptr(cJSON) marking = marking_new();
    add_copies(copies, all, files, marking);
    g_autoptr(Output) output = handout_files_stage(files, copies->out, programs, error);
    // The record comes first: without it, a copy that is out could not be marked.
    if (!output || !dealing_record(copies->dealing, error) || !output_commit(output, error)) {
        return false;
    }
    g_clear_pointer(&output, output_free);
    if (!marking_write(marking, path, error)) {
        return false;
    }
    print_result(copies, path);
    return true;
}
