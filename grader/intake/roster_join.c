#include "intake/roster_join.h"

#include "base/translate.h"
#include "intake/platforms/platform.h"
#include "intake/words.h"

/* The ways to match, the surest first. */
typedef enum { BY_GROUP, BY_PLATFORM_ID, BY_ID, BY_EMAIL, BY_MAILBOX, BY_NAME, WAYS } Way;

typedef enum { ROW_FREE, ROW_TAKEN, ROW_IN_DOUBT } RowState;

typedef struct {
    const Roster *roster;
    Class *class;
    GHashTable *indexes[WAYS]; // from a key to a GArray of numbers of the roster's members
    RowState *states;          // one for each of those
    const Member **disputers;  // likewise: whose work points both to that row and away from it
    Member **takers;           // likewise
    size_t prefix;             // the length of what the platform put before every student's id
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
    add_key(join, BY_GROUP,
            words_key(sheet_value(roster->sheet, who->roster_row, roster->columns.of[ROLE_GROUP])),
            index);
    if (!roster->columns.is_for_one_assignment) {
        add_key(join, BY_ID, id_key(who->id), index);
    }
    for (guint i = 0; i < roster->id_columns->len; i++) {
        int column = g_array_index(roster->id_columns, int, i);
        g_autofree char *id = columns_id(&roster->columns, who->roster_row, column);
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
static char *key_of(const Join *join, const Member *member, Way way) {
    const Identity *who = &member->who;
    const char *id = member->given_id + join->prefix;
    switch (way) {
    case BY_PLATFORM_ID:
        return member->issuer && member->issuer->ids != IDS_UNLISTED ? id_key(id) : NULL;
    case BY_ID:
    case BY_MAILBOX:
        return member->issuer ? NULL : id_key(id);
    case BY_EMAIL:
        return id_key(who->email ? who->email : id);
    default:
        return words_key(who->name ? who->name : id);
    }
}

/* Whether they have more than an initial in common. */
static bool names_overlap(const char *name, const char *listed_name) {
    g_autofree char *key = words_key(name);
    g_auto(GStrv) words = words_of(listed_name);
    for (char **word = words; *word; word++) {
        if (strlen(*word) > 1 && strstr(key, *word)) {
            return true;
        }
    }
    return false;
}

/* In another platform's sheet the number may be a coincidence, and a private one may be a team's.
 */
static bool number_is_borne_out(const Join *join, const Member *member, const Identity *row) {
    const Columns *columns = &join->roster->columns;
    const char *name = member->who.name;
    bool is_at_home = member->issuer == columns->platform;
    if (member->issuer->ids == IDS_OWN) {
        return is_at_home || !name || !row->name || names_overlap(name, row->name);
    }
    // Under blind marking the sheet has no names, or the work has the word before the number.
    if (is_at_home && (!row->name || (name && name_includes(columns->id_prefix, name)))) {
        return true;
    }
    return name && row->name && name_includes(name, row->name);
}

/* Whether something else speaks against a match. */
static bool is_contradicted(const Join *join, const Member *member, const Identity *row, Way way) {
    const Identity *who = &member->who;
    if (way == BY_PLATFORM_ID) {
        return !number_is_borne_out(join, member, row);
    }
    if (way != BY_NAME) {
        return false;
    }
    bool has_other_id = member->issuer ? member->issuer == join->roster->columns.platform &&
                                             member->issuer->ids != IDS_UNLISTED
                                       : !member->known_by_name && !is_email(member->given_id) &&
                                             join->roster->id_columns->len > 0;
    return has_other_id || (who->email && row->email);
}

static void take_row(Join *join, Member *member, guint index, Way way) {
    const Identity *row = listed(join, index);
    Identity *who = &member->who;
    if (way == BY_NAME) {
        class_note(join->class, member, _("Matched to row %d of the roster by name alone."),
                   row->roster_row + 1);
    }
    join->states[index] = ROW_TAKEN;
    join->takers[index] = member;
    who->roster_row = row->roster_row;
    who->late |= row->late;
    const Columns *columns = &join->roster->columns;
    if (columns->is_for_one_assignment && columns->of[ROLE_GROUP] == NO_COLUMN) {
        who->participant = class_keep(join->class, row->id);
    }
    if (way == BY_PLATFORM_ID && who->name && row->name && member->issuer->ids == IDS_OWN &&
        !names_overlap(who->name, row->name)) {
        join->class->unlisted_group = who->name;
        class_note(join->class, NULL,
                   "The work named \"%s\" may be a group's. The roster names no groups, so only "
                   "%s, who handed it in, gets the mark.",
                   who->name, row->name);
    }
    // Canvas runs a name together.
    if (row->name && (!who->name || (member->issuer && member->issuer->ids == IDS_OWN))) {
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
           !(who->name && row->name && names_overlap(who->name, row->name));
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
               others && !by_email ? _("The id is that of row %d of the roster, but the name is "
                                       "not. The mark is in no row.")
                                   : _("The id is that of row %d of the roster, but the e-mail "
                                       "address is not. The mark is in no row."),
               listed(join, index)->roster_row + 1);
    doubt_row(join, index, member);
    for (guint i = 0; others && i < others->len; i++) {
        doubt_row(join, g_array_index(others, guint, i), member);
    }
    return true;
}

/* The rows that `member` could be, of which there are `count`; the last is returned. */
static guint find_rows(Join *join, const Member *member, Way way, guint *count) {
    g_autofree char *key = key_of(join, member, way);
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

/* The rows of the group that this work is named after, or NULL. A person's name is no group's. */
static const GArray *group_of(const Join *join, const Member *member) {
    g_autofree char *key = key_of(join, member, BY_GROUP);
    bool is_a_person = g_hash_table_contains(join->indexes[BY_NAME], key) ||
                       (!member->issuer && rows_with(join, BY_ID, member->given_id));
    return is_a_person ? NULL : g_hash_table_lookup(join->indexes[BY_GROUP], key);
}

/* A group's work becomes that of each of its members, each of whom claims one row. */
static void share_out_groups(Join *join) {
    Class *class = join->class;
    for (guint i = class->members->len; i-- > 0;) {
        const Member *group = class->members->pdata[i];
        const GArray *rows = group_of(join, group);
        for (guint j = 0; rows && j < rows->len; j++) {
            guint index = g_array_index(rows, guint, j);
            Member *member = class_add_member(class, listed(join, index)->id);
            member->qualifier = group->who.id;
            member->group_row = index + 1;
            member->shares_work = rows->len > 1;
            member->first = group->first;
            member->count = group->count;
            member->is_in_order = group->is_in_order;
            member->who.group = group->who.name ? group->who.name : group->who.id;
            // An older Moodle takes a group's number for a participant's.
            bool is_shared = rows_with(join, BY_PLATFORM_ID, group->who.participant);
            member->who.participant = is_shared ? NULL : group->who.participant;
            member->who.late = group->who.late;
            class_note(class, member, _("This is the work of the group %s."), member->who.group);
        }
        if (rows) {
            g_ptr_array_remove_index_fast(class->members, i);
        }
    }
}

/* The length of the first "ASSIGNMENT-" that all the ids share, and after which one is listed. */
static size_t find_prefix(const Join *join) {
    const GPtrArray *members = join->class->members;
    const char *first = members->len > 0 ? ((const Member *)members->pdata[0])->given_id : "";
    for (const char *hyphen = first; (hyphen = strchr(hyphen, '-')); hyphen++) {
        size_t length = (size_t)(hyphen + 1 - first);
        bool has_match = false;
        for (guint i = 0; i < members->len; i++) {
            const char *id = ((const Member *)members->pdata[i])->given_id;
            if (strncmp(id, first, length) != 0) {
                return 0;
            }
            has_match |= rows_with(join, BY_ID, id + length) != NULL;
        }
        if (has_match) {
            return length;
        }
    }
    return 0;
}

static void match_by(Join *join, Way way) {
    guint rows = join->roster->members->len;
    g_autofree Member **claimants = g_new0(Member *, rows);
    g_autofree guint *claims = g_new0(guint, rows);
    for (guint i = 0; i < join->class->members->len; i++) {
        Member *member = join->class->members->pdata[i];
        guint count = 0;
        bool is_open = member->who.roster_row < 0 && !member->is_disputed;
        guint index = 0;
        if (member->group_row > 0) {
            count = way == BY_GROUP;
            index = member->group_row - 1;
        } else if (is_open && way != BY_GROUP) {
            index = find_rows(join, member, way, &count);
        }
        bool is_by_id = way == BY_ID || way == BY_MAILBOX;
        if (count == 1 && !(is_by_id && dispute_id(join, member, index))) {
            claimants[index] = member;
            claims[index]++;
        }
    }
    for (guint index = 0; index < rows; index++) {
        Member *taker = join->takers[index];
        if (claims[index] == 0 || (taker && way > BY_EMAIL)) {
            continue;
        }
        if (claims[index] == 1 && !taker) {
            take_row(join, claimants[index], index, way);
            continue;
        }
        // Two pieces of work are this student's, and nothing tells which counts.
        join->states[index] = ROW_IN_DOUBT;
        if (taker) {
            taker->who.roster_row = -1;
            taker->is_disputed = true;
        }
    }
}

/* Why a row that nobody took may have work after all; NULL if its student is absent. The caller
 * frees it. */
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
    g_autofree char *time =
        columns_text(&join->roster->columns, listed(join, index)->roster_row, ROLE_TIME);
    if (*time) {
        return g_strdup("the roster says that work was submitted, but none was found. Download the "
                        "submissions again");
    }
    return NULL;
}

static void add_absent(Join *join) {
    Class *class = join->class;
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
        g_autofree char *qualifier = g_strdup_printf("roster row %d", row->roster_row + 1);
        Member *member = class_add_member(class, row->id);
        member->qualifier = class_keep(class, qualifier);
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
    g_autofree Member **takers = g_new0(Member *, roster->members->len);
    Join join = {.roster = roster,
                 .class = class,
                 .states = states,
                 .disputers = disputers,
                 .takers = takers};
    for (Way way = 0; way < WAYS; way++) {
        join.indexes[way] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_rows);
    }
    for (guint index = 0; index < roster->members->len; index++) {
        index_row(&join, index);
    }
    const Platform *platform = roster->columns.platform;
    join.prefix = platform && platform->prefixes_ids ? find_prefix(&join) : 0;
    share_out_groups(&join);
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
