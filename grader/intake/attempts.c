#include "intake/attempts.h"

#include "base/translate.h"
#include "intake/words.h"

#include <stdlib.h>

/* A row's worth. Only those of a student's best kind count. */
typedef enum { BLANK, UNFINISHED, FINISHED } Progress;

/* Its strings are never NULL. The class keeps one copy of each, so equal ones have one address. */
typedef struct {
    int row;
    Role role; // of the column that `id` is from
    const char *id, *name, *email;
    const char *id_key, *name_key, *email_key;
    Progress progress;
    long number; // of the attempt, or 0
} Attempt;

const char *answer_in_cell(const Sheet *sheet, int row, int column) {
    const char *text = sheet_value(sheet, row, column);
    return g_str_equal(text, "-") ? "" : text; // as Moodle writes it
}

static Progress progress_of(const RowKeys *keys, int row) {
    static Pattern unfinished = BYTE_PATTERN("(?i)^(?:in progress|draft)$");
    const Columns *columns = &keys->columns;
    const Sheet *sheet = columns->sheet;
    bool has_answer = false;
    for (int column = 0; !has_answer && column < sheet_width(sheet, sheet->header); column++) {
        const char *text = answer_in_cell(sheet, row, column);
        has_answer =
            keys->exercises[column] != NO_EXERCISE && *skip_spaces(text, text + strlen(text));
    }
    g_autofree char *finish = columns_text(columns, row, ROLE_FINISH);
    bool is_finished =
        columns->of[ROLE_FINISH] != NO_COLUMN
            ? *finish
            : !pattern_matches(&unfinished, sheet_cell(sheet, row, columns->of[ROLE_STATUS]));
    return !has_answer ? BLANK : is_finished ? FINISHED : UNFINISHED;
}

static const char *keep(Class *class, char *owned_text) {
    const char *kept = g_string_chunk_insert_const(class->text, owned_text);
    g_free(owned_text);
    return kept;
}

static char *id_in(const Columns *columns, int row, Role role) {
    // A spreadsheet rounds a long number, after which it may stand for many students. So may 0.
    static Pattern useless = BYTE_PATTERN("(?i)^(?:\\d[.,]\\d+e\\+\\d+|0+)$");
    char *text =
        role == ROLE_NAME ? columns_person_name(columns, row) : columns_text(columns, row, role);
    if (pattern_matches(&useless, text)) {
        *text = '\0';
    }
    return text;
}

/* Where the student's column is empty, the next best is taken. The id is "" if all are. */
static Attempt read_attempt(Class *class, const RowKeys *keys, int row) {
    const Columns *columns = &keys->columns;
    Attempt attempt = {.row = row, .role = keys->student, .progress = progress_of(keys, row)};
    attempt.id = keep(class, id_in(columns, row, attempt.role));
    for (Role role = 0; !*attempt.id && role <= ROLE_NAME; role++) {
        attempt.id = keep(class, id_in(columns, row, role));
        attempt.role = role;
    }
    if (is_email(attempt.id)) {
        attempt.id = keep(class, g_utf8_strdown(attempt.id, -1));
    }
    attempt.name = keep(class, columns_person_name(columns, row));
    if (!*attempt.name && attempt.role < ROLE_STUDENT) {
        attempt.name = keep(class, columns_text(columns, row, ROLE_STUDENT));
    }
    attempt.email = keep(class, columns_email(columns, row));
    attempt.id_key = keep(class, id_key(attempt.id));
    attempt.name_key = keep(class, words_key(attempt.name));
    attempt.email_key = keep(class, id_key(attempt.email));
    attempt.number = strtol(sheet_cell(columns->sheet, row, columns->of[ROLE_ATTEMPT]), NULL, 10);
    return attempt;
}

/* Whether only one person would give this id. Two may give a name, or "none" for a number. */
static bool is_personal(const Attempt *attempt) {
    static Pattern user_name = BYTE_PATTERN("^[-_.a-z]+$");
    return attempt->role == ROLE_USER_NAME || strpbrk(attempt->id, "0123456789@") ||
           (attempt->role == ROLE_STUDENT && pattern_matches(&user_name, attempt->id));
}

/* Of two rows with one id. One may leave out the address, or a part of the name. */
static bool may_be_one_person(const Attempt *a, const Attempt *b) {
    if (*a->email && *b->email) {
        return a->email_key == b->email_key;
    }
    return is_personal(a) && (name_includes(a->name, b->name) || name_includes(b->name, a->name));
}

static bool is_one_person(const Attempt *a, const Attempt *b) {
    return a->email_key == b->email_key &&
           (*a->email || (is_personal(a) && a->name_key == b->name_key));
}

static int compare_people(gconstpointer left, gconstpointer right) {
    const Attempt *a = left;
    const Attempt *b = right;
    int order = strcmp(a->id_key, b->id_key);
    order = order ? order : strcmp(a->email_key, b->email_key);
    return order ? order : strcmp(a->name_key, b->name_key);
}

static Finding is_later(const RowKeys *keys, const Attempt *a, const Attempt *b) {
    if (a->number > 0 && b->number > 0 && a->number != b->number) {
        return (Finding)(a->number > b->number);
    }
    return timestamp_is_after(&keys->times.rows[a->row], &keys->times.rows[b->row]);
}

/* Those that count come last, and the latest last of all. */
static int compare_attempts(gconstpointer left, gconstpointer right, gpointer keys) {
    const Attempt *a = left;
    const Attempt *b = right;
    if (a->progress != b->progress) {
        return (int)a->progress - (int)b->progress;
    }
    return is_later(keys, a, b) == YES ? 1 : is_later(keys, b, a) == YES ? -1 : a->row - b->row;
}

static void note_attempts(Class *class, Member *member, const Attempt *latest, guint count) {
    if (member->count < count) {
        class_note(class, member, _("%1$u of %2$u rows are blank or unfinished, and do not count."),
                   count - member->count, count);
    }
    if (member->count > 1 && member->is_in_order) {
        class_note(class, member,
                   _("Of %1$u attempts, the latest that answers an exercise counts. The last is "
                     "row %2$d."),
                   member->count, latest->row + 1);
    } else if (member->count > 1) {
        class_note(class, member,
                   _("Nothing tells which of %u attempts is the latest, so answers that differ go "
                     "to review."),
                   member->count);
    }
}

static void mark_late(Class *class, const RowKeys *keys, Member *member, int row) {
    static Pattern yes = BYTE_PATTERN("(?i)^(?:late|yes|y|true|1|x)$");
    static Pattern says_late = BYTE_PATTERN("(?i)(?<!not )\\blate\\b");
    const Columns *columns = &keys->columns;
    Finding late = times_is_late(&keys->times, row);
    member->who.late =
        late == YES ||
        pattern_matches(&yes, sheet_cell(columns->sheet, row, columns->of[ROLE_LATE])) ||
        pattern_matches(&says_late, sheet_cell(columns->sheet, row, columns->of[ROLE_STATUS]));
    if (late == UNCLEAR && !member->who.late) {
        class_note(
            class, member,
            _("The time in row %d does not tell whether the work was late. It is not marked so."),
            row + 1);
        class_note(class, NULL,
                   "Some times do not tell whether the work was late, and it is not "
                   "marked so: see the notes on each student.");
    }
}

static Member *add_member(Class *class, const RowKeys *keys, GArray *rows, Attempt *attempts,
                          guint count) {
    const Attempt addressed = attempts[count - 1]; // one with an address, if any has
    g_qsort_with_data(attempts, (gint)count, sizeof(Attempt), compare_attempts, (RowKeys *)keys);
    const Attempt *latest = &attempts[count - 1];
    Member *member = class_add_member(class, latest->id);
    member->first = rows->len;
    member->is_in_order = true;
    for (const Attempt *each = attempts; each <= latest; each++) {
        if (each->progress == latest->progress && (each == latest || each->progress != BLANK)) {
            member->is_in_order &= member->count == 0 || is_later(keys, each, each - 1) == YES;
            member->count++;
            g_array_append_val(rows, each->row);
        }
    }
    member->known_by_name = latest->role >= ROLE_STUDENT;
    member->issuer = latest->role == ROLE_ID ? keys->issuer : NULL;
    member->who.name = class_keep(class, *latest->name ? latest->name : addressed.name);
    member->who.email = class_keep(class, *latest->email ? latest->email : addressed.email);
    if (latest->role != keys->student) {
        class_note(class, member,
                   _("Row %d has no usable id, so another column names the student."),
                   latest->row + 1);
    }
    note_attempts(class, member, latest, count);
    mark_late(class, keys, member, latest->row);
    return member;
}

/* One of them may have mistyped the id, and must not replace another's work. */
static void add_members_with_one_id(Class *class, const RowKeys *keys, GArray *rows,
                                    Attempt *attempts, guint count) {
    guint alike = 1;
    while (alike < count && may_be_one_person(&attempts[alike - 1], &attempts[alike])) {
        alike++;
    }
    if (alike == count) {
        add_member(class, keys, rows, attempts, count);
        return;
    }
    for (guint start = 0, end = 0; start < count; start = end) {
        const Attempt first = attempts[end++];
        while (end < count && is_one_person(&first, &attempts[end])) {
            end++;
        }
        Member *member = add_member(class, keys, rows, attempts + start, end - start);
        if (*first.email) {
            member->qualifier = member->given_id = first.email_key;
        } else {
            bool has_own_name = *first.name && first.role < ROLE_STUDENT;
            member->qualifier =
                has_own_name ? first.name : keep(class, g_strdup_printf("row %d", first.row + 1));
        }
        class_note(
            class, NULL,
            "Several rows say \"%s\", and may not be one person's, so they are graded apart. "
            "Correct or delete those that are wrong.",
            first.id);
    }
}

/* One student may have mistyped an id. */
static void note_shared_addresses(Class *class) {
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < class->members->len; i++) {
        Member *member = class->members->pdata[i];
        if (member->who.email && !g_hash_table_add(owners, id_key(member->who.email))) {
            class_note(class, member, _("Another id has the same e-mail address."));
            class_note(class, NULL,
                       "Rows with one e-mail address but different ids are graded as different "
                       "students'. To go by the address, name its column with --student-column.");
        }
    }
}

GArray *attempts_list(Class *class, const RowKeys *keys) {
    const Sheet *sheet = keys->columns.sheet;
    g_autoptr(GArray) attempts = g_array_new(FALSE, FALSE, sizeof(Attempt));
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        if (sheet_is_blank(sheet, row, 0)) {
            continue;
        }
        g_autofree char *source = g_strdup_printf("row %d", row + 1);
        Attempt attempt = read_attempt(class, keys, row);
        if (row_is_filler(sheet, row) || (!*attempt.id && attempt.progress == BLANK)) {
            class_stray(class, NULL, source, "It is a heading or a total, and no student's row.");
        } else if (!*attempt.id) {
            class_unclaimed(class, source,
                            "It does not say whose it is, or a spreadsheet has rounded the id. "
                            "Fill in the student's column.");
        } else {
            g_array_append_val(attempts, attempt);
        }
    }
    g_array_sort(attempts, compare_people);
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(int));
    Attempt *all = (Attempt *)attempts->data;
    for (guint start = 0, end = 0; start < attempts->len; start = end) {
        while (end < attempts->len && all[end].id_key == all[start].id_key) {
            end++;
        }
        add_members_with_one_id(class, keys, rows, all + start, end - start);
    }
    note_shared_addresses(class);
    return rows;
}
