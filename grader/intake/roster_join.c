#include "intake/roster_join.h"

#include "intake/words.h"

/* The ways to match, the surest first. */
typedef enum { BY_PLATFORM_ID, BY_ID, BY_EMAIL, BY_MAILBOX, BY_NAME, WAYS } Way;

typedef enum { ROW_FREE, ROW_TAKEN, ROW_IN_DOUBT } RowState;

typedef struct {
    const Roster *roster;
    Class *class;
    GHashTable *indexes[WAYS]; // from a key to a GArray of numbers of the roster's members
    RowState *states;          // one for each of those
    const Member **disputers;  // likewise: whose work points both to that row and away from it
} Join;

static const Identity *listed(const Join *join, guint index) {
    return &g_array_index(join->roster->members, Identity, index);
}

static void add_key(Join *join, Way way, char *owned_key, guint index) {
    GArray *found = g_hash_table_lookup(join->indexes[way], owned_key);
    if (!found && *owned_key) {
        found = g_array_new(FALSE, FALSE, sizeof(guint));
        g_hash_table_insert(join->indexes[way], g_steal_pointer(&owned_key), found);
    }
    if (found && (found->len == 0 || g_array_index(found, guint, found->len - 1) != index)) {
        g_array_append_val(found, index);
    }
    g_free(owned_key);
}

/* The last name may come first, as in "Doe, Jane" and Canvas's "doejane". */
static void add_name(Join *join, const char *name, guint index) {
    enum { MOST_WORDS = 8 };
    g_auto(GStrv) words = words_of(name);
    guint count = g_strv_length(words);
    for (guint first = 0; first < MIN(count, MOST_WORDS); first++) {
        g_autoptr(GString) turned = g_string_new(NULL);
        for (guint i = 0; i < count; i++) {
            g_string_append_c(g_string_append(turned, words[(first + i) % count]), ' ');
        }
        add_key(join, BY_NAME, words_key(turned->str), index);
    }
}

static void index_row(Join *join, guint index) {
    const Roster *roster = join->roster;
    const Identity *who = listed(join, index);
    add_key(join, BY_PLATFORM_ID, id_key(who->id), index);
    // A participant's number means nothing outside its assignment.
    if (who->id_kind != ID_MOODLE) {
        add_key(join, BY_ID, id_key(who->id), index);
    }
    for (guint i = 0; i < roster->id_columns->len; i++) {
        int column = g_array_index(roster->id_columns, int, i);
        const char *id = sheet_value(roster->sheet, who->roster_row, column);
        add_key(join, BY_ID, id_key(id), index);
        if (is_email(id)) {
            add_key(join, BY_EMAIL, id_key(id), index);
        }
    }
    if (who->email) {
        g_autofree char *mailbox = g_strndup(who->email, strcspn(who->email, "@"));
        add_key(join, BY_EMAIL, id_key(who->email), index);
        add_key(join, BY_MAILBOX, id_key(mailbox), index);
    }
    if (who->name || roster->id_columns->len == 0) {
        add_name(join, who->name ? who->name : who->id, index);
    }
}

/* What to look a student up by, or NULL. */
static char *key_of(const Member *member, Way way) {
    const Identity *who = &member->who;
    bool is_plain = who->id_kind == ID_PLAIN;
    switch (way) {
    case BY_PLATFORM_ID:
        return is_plain ? NULL : id_key(who->id);
    case BY_ID:
    case BY_MAILBOX:
        return is_plain ? id_key(who->id) : NULL;
    case BY_EMAIL:
        return id_key(who->email ? who->email : who->id);
    default:
        return words_key(who->name ? who->name : who->id);
    }
}

static bool names_agree(const char *name, const char *listed_name) {
    if (!name || !listed_name) {
        return true;
    }
    g_autofree char *key = words_key(name);
    g_auto(GStrv) words = words_of(listed_name);
    for (char **word = words; *word; word++) {
        if (strlen(*word) > 1 && strstr(key, *word)) {
            return true;
        }
    }
    return false;
}

/* Whether something else speaks against a match. */
static bool is_contradicted(const Join *join, const Member *member, const Identity *row, Way way) {
    const Identity *who = &member->who;
    bool same_platform = who->id_kind == row->id_kind;
    if (way == BY_PLATFORM_ID) {
        // Elsewhere the number may be a coincidence, and in Moodle it may be a team's.
        return !(same_platform && who->id_kind == ID_CANVAS) &&
               (!names_agree(who->name, row->name) ||
                (who->id_kind == ID_MOODLE && !same_platform && !row->name));
    }
    if (way == BY_NAME) {
        bool has_other_id = who->id_kind == ID_PLAIN
                                ? !member->known_by_name && !is_email(who->id) &&
                                      join->roster->id_columns->len > (row->id_kind == ID_MOODLE)
                                : same_platform;
        return has_other_id || (who->email && row->email);
    }
    return false;
}

static void take_row(Join *join, Member *member, guint index, Way way) {
    const Identity *row = listed(join, index);
    Identity *who = &member->who;
    if (way == BY_NAME) {
        class_note(join->class, member, "Matched to row %d of the roster by name alone.",
                   row->roster_row + 1);
    }
    join->states[index] = ROW_TAKEN;
    who->roster_row = row->roster_row;
    who->late |= row->late;
    if (row->name && (!who->name || who->id_kind == ID_CANVAS)) {
        who->name = class_keep(join->class, row->name);
    }
    if (!who->email) {
        who->email = class_keep(join->class, row->email);
    }
}

static const GArray *rows_with(const Join *join, Way way, const char *text) {
    g_autofree char *key = !text ? NULL : way == BY_NAME ? words_key(text) : id_key(text);
    return key ? g_hash_table_lookup(join->indexes[way], key) : NULL;
}

static bool has_row(const GArray *rows, guint index) {
    for (guint i = 0; rows && i < rows->len; i++) {
        if (g_array_index(rows, guint, i) == index) {
            return true;
        }
    }
    return false;
}

static void doubt_row(Join *join, guint index, const Member *disputer) {
    if (join->states[index] != ROW_TAKEN) {
        join->states[index] = ROW_IN_DOUBT;
        join->disputers[index] = disputer ? disputer : join->disputers[index];
    }
}

/* An address that the roster lacks may be a private one, if the name or the mailbox bears it out.
 */
static bool is_strange_address(const Join *join, const Identity *who, guint index) {
    const Identity *row = listed(join, index);
    if (!who->email || !row->email) {
        return false;
    }
    g_autofree char *mailbox = g_strndup(who->email, strcspn(who->email, "@"));
    return !has_row(rows_with(join, BY_MAILBOX, mailbox), index) &&
           !has_row(rows_with(join, BY_ID, mailbox), index) &&
           !(who->name && row->name && names_agree(who->name, row->name));
}

/* A typed id may be a slip for a classmate's. If the address or the name says so, this puts all the
 * rows concerned in doubt. */
static bool dispute_id(Join *join, Member *member, guint index) {
    const Identity *who = &member->who;
    const GArray *by_email = rows_with(join, BY_EMAIL, who->email);
    const GArray *others = by_email ? by_email : rows_with(join, BY_NAME, who->name);
    if (has_row(others, index) || (!others && !is_strange_address(join, who, index))) {
        return false;
    }
    member->is_disputed = true;
    class_note(join->class, member,
               "The id is that of row %d of the roster, but the %s is not. The mark is in no row.",
               listed(join, index)->roster_row + 1,
               others && !by_email ? "name" : "e-mail address");
    doubt_row(join, index, member);
    for (guint i = 0; others && i < others->len; i++) {
        doubt_row(join, g_array_index(others, guint, i), member);
    }
    return true;
}

/* The rows that `member` could be, of which there are `count`; the last is returned. */
static guint find_rows(Join *join, const Member *member, Way way, guint *count) {
    g_autofree char *key = key_of(member, way);
    const GArray *found = key ? g_hash_table_lookup(join->indexes[way], key) : NULL;
    g_autoptr(GArray) fitting = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; found && i < found->len; i++) {
        guint index = g_array_index(found, guint, i);
        if (!is_contradicted(join, member, listed(join, index), way)) {
            g_array_append_val(fitting, index);
        }
    }
    *count = fitting->len;
    for (guint i = 0; fitting->len > 1 && i < fitting->len; i++) {
        doubt_row(join, g_array_index(fitting, guint, i), NULL);
    }
    return fitting->len ? g_array_index(fitting, guint, fitting->len - 1) : 0;
}

static void match_by(Join *join, Way way) {
    guint rows = join->roster->members->len;
    g_autofree Member **claimants = g_new0(Member *, rows);
    g_autofree guint *claims = g_new0(guint, rows);
    for (guint i = 0; i < join->class->members->len; i++) {
        Member *member = join->class->members->pdata[i];
        guint count = 0;
        bool is_open = member->who.roster_row < 0 && !member->is_disputed;
        guint index = is_open ? find_rows(join, member, way, &count) : 0;
        bool is_by_id = way == BY_ID || way == BY_MAILBOX;
        if (count == 1 && !(is_by_id && dispute_id(join, member, index))) {
            claimants[index] = member;
            claims[index]++;
        }
    }
    for (guint index = 0; index < rows; index++) {
        if (claims[index] == 0 || join->states[index] == ROW_TAKEN) {
            continue;
        }
        if (claims[index] == 1) {
            take_row(join, claimants[index], index, way);
        } else {
            join->states[index] = ROW_IN_DOUBT;
        }
    }
}

/* Why a row that nobody took is not to get a 0; NULL if it is. The caller frees it. */
static char *why_unmarked(const Join *join, guint index) {
    if (join->disputers[index]) {
        const Identity *who = &join->disputers[index]->who;
        return g_strdup_printf("the work of %s has the id %s, which the roster gives to someone "
                               "else. Correct the id, and grade again",
                               who->email ? who->email : who->name, who->id);
    }
    if (join->states[index] == ROW_IN_DOUBT) {
        return g_strdup("it is not clear whose work is this student's");
    }
    if (roster_says_submitted(join->roster, listed(join, index)->roster_row)) {
        return g_strdup("the roster says that work was submitted, but none was found. Download the "
                        "submissions again");
    }
    return NULL;
}

static void add_absent(Join *join) {
    Class *class = join->class;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < class->members->len; i++) {
        g_hash_table_add(ids, (char *)((Member *)class->members->pdata[i])->who.id);
    }
    for (guint index = 0; index < join->roster->members->len; index++) {
        const Identity *row = listed(join, index);
        if (join->states[index] == ROW_TAKEN) {
            continue;
        }
        g_autofree char *why = why_unmarked(join, index);
        if (why) {
            class_note(class, NULL, "Row %d of the roster (%s) gets no mark: %s.",
                       row->roster_row + 1, row->id, why);
            g_ptr_array_add(class->unmarked, class->notes->pdata[class->notes->len - 1]);
            continue;
        }
        g_autofree char *id =
            g_hash_table_contains(ids, row->id)
                ? g_strdup_printf("%s (roster row %d)", row->id, row->roster_row + 1)
                : g_strdup(row->id);
        Member *member = class_add_member(class, id);
        g_hash_table_add(ids, (char *)member->who.id);
        member->who.id_kind = row->id_kind;
        take_row(join, member, index, BY_ID);
        member->who.absent = true;
        member->who.late = false;
    }
}

static void free_rows(gpointer rows) {
    g_array_unref(rows);
}

void roster_join(const Roster *roster, Class *class) {
    g_autofree RowState *states = g_new0(RowState, roster->members->len);
    g_autofree const Member **disputers = g_new0(const Member *, roster->members->len);
    Join join = {.roster = roster, .class = class, .states = states, .disputers = disputers};
    for (Way way = 0; way < WAYS; way++) {
        join.indexes[way] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_rows);
    }
    for (guint index = 0; index < roster->members->len; index++) {
        index_row(&join, index);
    }
    for (Way way = 0; way < WAYS; way++) {
        match_by(&join, way);
    }
    for (Way way = 0; way < WAYS; way++) {
        g_hash_table_unref(join.indexes[way]);
    }
    for (guint i = 0; i < roster->notes->len; i++) {
        class_note(class, NULL, "%s", (const char *)roster->notes->pdata[i]);
    }
    add_absent(&join);
}
