#include "intake/attempts.h"

#include "base/pattern.h"
#include "intake/words.h"

#include <stdlib.h>

/* Owns its strings. */
typedef struct {
    int row;
    Role role; // of the column that `id` is from
    char *id, *key;
    char *email; // its id_key, or ""
} Attempt;

static void clear_attempt(gpointer data) {
    Attempt *attempt = data;
    g_free(attempt->id);
    g_free(attempt->key);
    g_free(attempt->email);
}

static bool is_name(Role role) {
    return role >= ROLE_NAME;
}

static char *text_of(const Columns *columns, int row, Role role) {
    // A spreadsheet rounds a long number, after which it may stand for many students.
    static Pattern rounded = BYTE_PATTERN("(?i)^\\d[.,]\\d+e\\+\\d+$");
    char *text =
        is_name(role) ? columns_person_name(columns, row) : columns_text(columns, row, role);
    if (pattern_matches(&rounded, text)) {
        *text = '\0';
    }
    return text;
}

/* Where the student's column is empty, the next best is taken. The id is NULL if all are. */
static Attempt read_attempt(const RowKeys *keys, int row) {
    Attempt attempt = {.row = row, .role = keys->student};
    g_autofree char *id = text_of(&keys->columns, row, attempt.role);
    for (Role role = 0; !*id && role <= ROLE_NAME; role++) {
        g_free(id);
        id = text_of(&keys->columns, row, role);
        attempt.role = role;
    }
    if (*id) {
        g_autofree char *email = columns_email(&keys->columns, row);
        attempt.key = id_key(id);
        attempt.id = is_email(id) ? g_utf8_strdown(id, -1) : g_steal_pointer(&id);
        attempt.email = id_key(email);
    }
    return attempt;
}

static int compare_attempts(gconstpointer left, gconstpointer right) {
    const Attempt *a = left;
    const Attempt *b = right;
    int order = strcmp(a->key, b->key);
    return order ? order : strcmp(a->email, b->email);
}

static int compare_rows(const void *left, const void *right) {
    return ((const Attempt *)left)->row - ((const Attempt *)right)->row;
}

static bool is_unfinished(const RowKeys *keys, int row) {
    static Pattern unfinished = BYTE_PATTERN("(?i)^(?:in progress|never submitted|overdue)$");
    g_autofree char *status = columns_text(&keys->columns, row, ROLE_STATUS);
    return pattern_matches(&unfinished, status);
}

static Finding is_later(const RowKeys *keys, int row, int other) {
    if (is_unfinished(keys, row) != is_unfinished(keys, other)) {
        return is_unfinished(keys, other) ? YES : NO;
    }
    g_autofree char *number = columns_text(&keys->columns, row, ROLE_ATTEMPT);
    g_autofree char *other_number = columns_text(&keys->columns, other, ROLE_ATTEMPT);
    if (is_number(number) && is_number(other_number) && !g_str_equal(number, other_number)) {
        return strtol(number, NULL, 10) > strtol(other_number, NULL, 10) ? YES : NO;
    }
    return times_is_after(&keys->times, row, other);
}

/* `attempts` are in the order of their rows. */
static const Attempt *find_latest(const RowKeys *keys, const Attempt *attempts, guint count,
                                  bool *by_row_order) {
    const Attempt *latest = attempts;
    for (const Attempt *each = attempts + 1; each < attempts + count; each++) {
        if (is_later(keys, each->row, latest->row) != NO) {
            latest = each;
        }
    }
    for (const Attempt *each = attempts; each < attempts + count; each++) {
        *by_row_order |= each != latest && is_later(keys, latest->row, each->row) != YES;
    }
    return latest;
}

/* Why a row that does not count may be another person's; NULL if there is no sign of that. */
static const char *doubt_about(const RowKeys *keys, const Member *member, const Attempt *attempt) {
    g_autofree char *name = columns_person_name(&keys->columns, attempt->row);
    g_autofree char *key = words_key(name);
    g_autofree char *own_key = words_key(member->who.name ? member->who.name : name);
    if (*key && !g_str_equal(key, own_key)) {
        return "It has this student's id but another name, and is taken as an earlier attempt. If "
               "it is someone else's, correct the id.";
    }
    if (attempt->role >= ROLE_STUDENT && !*attempt->email &&
        (is_name(attempt->role) || strchr(attempt->id, ' '))) {
        return "It has this student's name, and is taken as an earlier attempt. If two students "
               "share a name, tell them apart in the sheet.";
    }
    return NULL;
}

static void note_attempts(Class *class, const RowKeys *keys, Member *member,
                          const Attempt *attempts, guint count, bool by_row_order) {
    enum { SHOWN_ROWS = 20 };
    g_autoptr(GString) others = g_string_new(NULL);
    bool has_unfinished = false;
    for (guint i = 0; i < count; i++) {
        int row = attempts[i].row;
        if (row == (int)member->first) {
            continue;
        }
        if (i <= SHOWN_ROWS) {
            g_string_append_printf(others, "%s%d", others->len ? ", " : "", row + 1);
        }
        has_unfinished |= is_unfinished(keys, row);
        const char *doubt = doubt_about(keys, member, &attempts[i]);
        if (doubt) {
            g_autofree char *source = g_strdup_printf("row %d", row + 1);
            class_stray(class, member, source, doubt);
        }
    }
    class_note(class, member, "The latest of %u attempts counts: row %u, not %s%s%s.%s", count,
               member->first + 1, others->str, count > SHOWN_ROWS + 1 ? " or the rest" : "",
               has_unfinished ? " (a finished attempt goes first)" : "",
               by_row_order ? " The times do not tell which is the latest, so it goes by row order."
                            : "");
    class_note(class, NULL, "Where a student has several rows, the latest attempt counts.");
}

static void add_member(Class *class, const RowKeys *keys, Attempt *attempts, guint count,
                       bool shares_id) {
    qsort(attempts, count, sizeof *attempts, compare_rows);
    bool by_row_order = false;
    const Attempt *latest = find_latest(keys, attempts, count, &by_row_order);
    int row = latest->row;
    g_autofree char *id = shares_id && *latest->email
                              ? g_strdup_printf("%s (%s)", latest->id, latest->email)
                              : g_strdup(latest->id);
    g_autofree char *email = columns_email(&keys->columns, row);
    g_autofree char *name = columns_person_name(&keys->columns, row);
    if (!*name && latest->role < ROLE_STUDENT) {
        g_free(name);
        name = columns_text(&keys->columns, row, ROLE_STUDENT);
    }

    Member *member = class_add_member(class, id);
    member->first = (guint)row;
    member->count = 1;
    member->known_by_name = latest->role >= ROLE_STUDENT;
    member->who.id_kind = latest->role == ROLE_ID ? keys->id_kind : ID_PLAIN;
    member->who.name = class_keep(class, name);
    member->who.email = class_keep(class, email);
    Finding late = times_is_late(&keys->times, row);
    member->who.late = late == YES || columns_say_late(&keys->columns, row);

    if (shares_id) {
        class_note(class, member,
                   "Rows with other e-mail addresses also say \"%s\". They are graded "
                   "as other students'.",
                   latest->id);
    }
    if (latest->role != keys->student) {
        class_note(class, member, "Row %d has no usable id, so another column names the student.",
                   row + 1);
    }
    if (count > 1) {
        note_attempts(class, keys, member, attempts, count, by_row_order);
    }
    if (late == UNCLEAR && !member->who.late) {
        class_note(class, member,
                   "The time in row %d does not tell whether the work was late. It is "
                   "not marked so.",
                   row + 1);
        class_note(class, NULL,
                   "Some times do not tell whether the work was late, and it is not "
                   "marked so: see the notes on each student.");
    }
}

/* Rows that share an id but not an address are different people's: one of them may have mistyped
 * the id, and must not replace the other's work. */
static void add_members_with_one_id(Class *class, const RowKeys *keys, Attempt *attempts,
                                    guint count) {
    guint first_address = 0;
    while (first_address + 1 < count && !*attempts[first_address].email) {
        first_address++;
    }
    if (g_str_equal(attempts[first_address].email, attempts[count - 1].email)) {
        add_member(class, keys, attempts, count, false);
        return;
    }
    for (guint start = 0, end = 0; start < count; start = end) {
        while (end < count && g_str_equal(attempts[end].email, attempts[start].email)) {
            end++;
        }
        add_member(class, keys, attempts + start, end - start, true);
    }
}

/* One student may have mistyped an id, or the "ID" may only number the rows. */
static void note_shared_addresses(Class *class) {
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < class->members->len; i++) {
        Member *member = class->members->pdata[i];
        if (member->who.email && !g_hash_table_add(owners, id_key(member->who.email))) {
            class_note(class, member, "Another id has the same e-mail address.");
            class_note(class, NULL,
                       "Rows with one e-mail address but different ids are graded as different "
                       "students'. To go by the address, name its column with --student-column.");
        }
    }
}

void attempts_list(Class *class, const RowKeys *keys) {
    const Sheet *sheet = keys->columns.sheet;
    g_autoptr(GArray) attempts = g_array_new(FALSE, FALSE, sizeof(Attempt));
    g_array_set_clear_func(attempts, clear_attempt);
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        if (sheet_is_blank(sheet, row, 0)) {
            continue;
        }
        bool is_filler = row_is_filler(sheet, row);
        Attempt attempt = is_filler ? (Attempt){0} : read_attempt(keys, row);
        if (attempt.id) {
            g_array_append_val(attempts, attempt);
            continue;
        }
        g_autofree char *source = g_strdup_printf("row %d", row + 1);
        class_stray(class, NULL, source,
                    is_filler ? "It is a heading or a total, and no student's row."
                              : "It does not say whose it is, or a spreadsheet has rounded the id. "
                                "Fill in the student's column.");
    }
    g_array_sort(attempts, compare_attempts);
    Attempt *all = (Attempt *)attempts->data;
    for (guint start = 0, end = 0; start < attempts->len; start = end) {
        while (end < attempts->len && g_str_equal(all[end].key, all[start].key)) {
            end++;
        }
        add_members_with_one_id(class, keys, all + start, end - start);
    }
    note_shared_addresses(class);
}
