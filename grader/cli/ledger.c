#include "cli/ledger.h"

#include "base/problem.h"
#include "report/csv_writer.h"
#include "report/output/swap.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_open_as(const char *path, int descriptor) {
    struct stat named;
    struct stat opened;
    return stat(path, &named) == 0 && fstat(descriptor, &opened) == 0 &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

/* The records are replaced whole, so they cannot bear the lock. Nor can the course's own folder: a
 * command locks the folder that it writes into, and would wait for itself. */
static bool lock_course(Ledger *ledger, const char *out, GError **error) {
    g_autofree char *folder = course_path(ledger->course, "exercises");
    ledger->lock = open(folder, O_RDONLY | O_CLOEXEC);
    if (is_open_as(out, ledger->lock)) {
        return problem(error, "%s holds the course's exercises. Give --out another folder.", out);
    }
    return (ledger->lock >= 0 && folder_take_lock(ledger->lock, "this course")) ||
           problem(error, "cannot lock %s: %s.", folder, g_strerror(errno));
}

GHashTable *published_read(const char *course, GError **error) {
    g_autofree char *path = course_path(course, PUBLISHED_FILE);
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        return g_steal_pointer(&labels);
    }
    if (!g_file_get_contents(path, &text, &size, error)) {
        return NULL;
    }
    if (strlen(text) != size) {
        problem(error, "%s is not UTF-8 text. Save it as that.", path);
        return NULL;
    }
    size_t mark = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    g_auto(GStrv) lines = g_strsplit_set(text + mark, "\r\n", -1);
    for (char **line = lines; *line; line++) {
        if (*g_strstrip(*line)) {
            g_hash_table_add(labels, g_strdup(*line));
        }
    }
    return g_steal_pointer(&labels);
}

Ledger *ledger_open(const char *course, const GPtrArray *exercises, const char *out,
                    const char *encoding, GError **error) {
    g_autoptr(Ledger) ledger = g_new(Ledger, 1);
    *ledger = (Ledger){
        .course = course, .exercises = exercises, .catalogue = catalogue_new(), .lock = -1};
    for (guint i = 0; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        catalogue_add(ledger->catalogue, exercise->name, exercise->settings->titles, true);
    }
    ledger->published = lock_course(ledger, out, error) ? published_read(course, error) : NULL;
    bool is_read = ledger->published;
    for (DealKind kind = 0; is_read && kind < DEAL_KINDS; kind++) {
        ledger->deals[kind] = deal_new(kind, ledger->catalogue);
        is_read = deal_read_in_course(ledger->deals[kind], course, encoding, error);
    }
    return is_read ? g_steal_pointer(&ledger) : NULL;
}

void ledger_free(Ledger *ledger) {
    if (!ledger) {
        return;
    }
    if (ledger->lock >= 0) {
        close(ledger->lock);
    }
    for (DealKind kind = 0; kind < DEAL_KINDS; kind++) {
        deal_free(ledger->deals[kind]);
    }
    g_clear_pointer(&ledger->published, g_hash_table_unref);
    catalogue_free(ledger->catalogue);
    g_free(ledger);
}

guint *ledger_count_holders(Ledger *ledger, guint exercise) {
    char *const *names = ((const Exercise *)ledger->exercises->pdata[exercise])->variants;
    guint *holders = deal_count_variants(ledger->deals[TO_STUDENTS], (int)exercise, names);
    g_autofree guint *papers = deal_count_variants(ledger->deals[TO_PAPERS], (int)exercise, names);
    for (guint i = 0; names[i]; i++) {
        holders[i] += papers[i];
    }
    return holders;
}

bool ledger_is_published(const Ledger *ledger, const char *exercise, const char *variant) {
    g_autofree char *label = exercise_label(exercise, variant);
    return g_hash_table_contains(ledger->published, label);
}

void ledger_publish(Ledger *ledger, const Exercise *variant) {
    ledger->has_news |=
        g_hash_table_add(ledger->published, exercise_label(variant->name, variant->variant)) != 0;
}

bool ledger_record_published(const Ledger *ledger, GError **error) {
    if (!ledger->has_news) {
        return true;
    }
    g_autoptr(GList) labels =
        g_list_sort(g_hash_table_get_keys(ledger->published), (GCompareFunc)strcmp);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const GList *label = labels; label; label = label->next) {
        g_string_append_printf(text, "%s\n", (const char *)label->data);
    }
    g_autofree char *path = course_path(ledger->course, PUBLISHED_FILE);
    if (!g_file_set_contents(path, text->str, -1, error)) {
        g_prefix_error(error, "the published variants must be recorded in the course, but: ");
        return false;
    }
    return true;
}
