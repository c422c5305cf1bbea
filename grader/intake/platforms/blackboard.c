/* Blackboard Learn: an assignment's files, and the Grade Center's sheet. */
#include "intake/platforms/platform.h"

#include "base/pattern.h"

/* Each attempt has a receipt, which begins "Name: Jane Doe (jdoe)". */
static char **read_receipt(const Entry *folder, const char *attempt) {
    static Pattern person = BYTE_PATTERN("^[^\\n]*?(?::|：) *([^\\n]*?) *\\(([^()\\n]+)\\)\\s");
    g_autofree char *name = g_strconcat(attempt, ".txt", NULL);
    Entry *receipt = entry_child(folder, name);
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_read = receipt && entry_read_text(receipt, TEXT_MAX_BYTES, text, NULL);
    return is_read ? pattern_groups(&person, text->str) : NULL;
}

/* "Title_jdoe_attempt_2026-03-01-10-00-00_answers.txt". A title and a user name may both have "_"
 * in them, and then only the receipt tells where one ends. */
static Label *read_label(Entry *entry, const char *name) {
    static Pattern form =
        BYTE_PATTERN("^((.+?_.+?)_[^_]+_(\\d{4}(?:-\\d\\d){5}))(?:_(.+)|\\.txt)$");
    g_auto(GStrv) parts = pattern_groups(&form, name);
    if (!parts) {
        return NULL;
    }
    const char *head = parts[2];
    const char *id = strchr(head, '_') == strrchr(head, '_') ? strchr(head, '_') + 1 : head;
    g_auto(GStrv) person = read_receipt(entry->parent, parts[1]);
    bool is_named = person && g_str_has_suffix(head, person[2]);
    Label *label = label_new(is_named ? person[2] : id, is_named ? person[1] : NULL,
                             *parts[4] ? parts[4] : "text.html");
    label->is_text_box = !*parts[4];
    for (const char *digit = parts[3]; *digit; digit++) {
        label->attempt = *digit == '-' ? label->attempt : 10 * label->attempt + (*digit - '0');
    }
    return label;
}

/* What was typed is the only HTML in a receipt. */
static void unwrap_text_box(GString *page) {
    const char *start = strstr(page->str, "\n<");
    const char *end = start ? strrchr(start, '>') : NULL;
    g_string_truncate(page, end ? (gsize)(end + 1 - page->str) : 0);
    g_string_erase(page, 0, end ? start - page->str : 0);
}

/* "Quiz 1 [Total Pts: 10 Score] |4711". A calculated column has "up to 10". */
static Pattern assignment = BYTE_PATTERN("\\[[^][]*: *(\\d[^][]*)\\] *\\|\\d+$");

/* Last name, first name, user name, student id, and then the rest. */
static bool knows_roster(Columns *columns) {
    enum { LAST_NAME, FIRST_NAME, USER_NAME, STUDENT_ID };
    int first = column_matching(columns->sheet, &assignment, 0);
    if (first == NO_COLUMN) {
        return false;
    }
    if (columns->of[ROLE_USER_NAME] == NO_COLUMN && first > STUDENT_ID) {
        columns->of[ROLE_NAME] = NO_COLUMN;
        columns->of[ROLE_LAST_NAME] = LAST_NAME;
        columns->of[ROLE_FIRST_NAME] = FIRST_NAME;
        columns->of[ROLE_USER_NAME] = USER_NAME;
        columns->first_id = columns->last_id = STUDENT_ID;
    }
    columns->of[ROLE_ID] = columns->of[ROLE_USER_NAME];
    columns->first_stored = first;
    return true;
}

static bool takes_marks(const char *heading) {
    return pattern_matches(&assignment, heading);
}

/* The word after the points says how the column shows them. */
static char *read_scale(const Columns *columns, int column) {
    static Pattern no_points = BYTE_PATTERN(" (?:Letter|Text|Percentage|Complete)");
    const char *heading = sheet_cell(columns->sheet, columns->sheet->header, column);
    g_auto(GStrv) parts = pattern_groups(&assignment, heading);
    if (!parts || pattern_matches(&no_points, parts[1])) {
        return g_strdup(parts ? parts[1] : "");
    }
    return g_strndup(parts[1], strspn(parts[1], "0123456789.,"));
}

const Platform BLACKBOARD = {
    .name = "Blackboard",
    .read_label = read_label,
    .unwrap_text_box = unwrap_text_box,
    .knows_roster = knows_roster,
    .takes_marks = takes_marks,
    .read_scale = read_scale,
    .has_fixed_columns = true,
};
