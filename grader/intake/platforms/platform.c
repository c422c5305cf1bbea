#include "intake/platforms/platform.h"

#include "intake/words.h"

/* Of two that know a sheet, the first has it. */
static const Platform *const PLATFORMS[] = {
    &CANVAS,     &BLACKBOARD,      &BRIGHTSPACE,  &GITHUB_CLASSROOM,
    &GRADESCOPE, &MICROSOFT_FORMS, &GOOGLE_FORMS, &MOODLE,
};

enum { PLATFORM_COUNT = G_N_ELEMENTS(PLATFORMS) };

Label *label_new(const char *id, const char *name, const char *file) {
    Label *label = g_new(Label, 1);
    *label = (Label){.id = g_strdup(id), .name = g_strdup(name), .file = g_strdup(file)};
    return label;
}

void label_free(Label *label) {
    if (label) {
        g_free(label->id);
        g_free(label->name);
        g_free(label->email);
        g_free(label->file);
        g_free(label);
    }
}

Label *platform_label(const Platform *platform, Entry *entry) {
    if (!platform || !platform->read_label || !entry->parent || strchr(entry->name, '/')) {
        return NULL;
    }
    g_autofree char *name = printable_name(entry->name);
    return platform->read_label(entry, name);
}

/* A student chooses the end of a name, and may make that look like any platform's. So a name
 * belongs to the platform whose own part of it ends first. */
const Platform *platform_of_entry(Entry *entry) {
    const Platform *found = NULL;
    size_t longest = 0;
    for (size_t i = 0; i < PLATFORM_COUNT; i++) {
        g_autoptr(Label) label = platform_label(PLATFORMS[i], entry);
        if (label && (!found || strlen(label->file) > longest)) {
            found = PLATFORMS[i];
            longest = strlen(label->file);
        }
    }
    return found;
}

const Platform *platform_of_download(const GPtrArray *entries) {
    guint votes[PLATFORM_COUNT] = {0};
    size_t best = 0;
    for (guint i = 0; i < entries->len; i++) {
        const Platform *platform = platform_of_entry(entries->pdata[i]);
        for (size_t j = 0; j < PLATFORM_COUNT; j++) {
            votes[j] += PLATFORMS[j] == platform;
            best = votes[j] > votes[best] ? j : best;
        }
    }
    return votes[best] > 0 ? PLATFORMS[best] : NULL;
}

static bool recognise(Columns *columns, bool is_roster) {
    for (size_t i = 0; i < PLATFORM_COUNT; i++) {
        bool (*knows)(Columns *) =
            is_roster ? PLATFORMS[i]->knows_roster : PLATFORMS[i]->knows_responses;
        if (knows && knows(columns)) {
            columns->platform = PLATFORMS[i];
            return true;
        }
    }
    return false;
}

/* In another language a title or a student's row may have the only known word, and the header is
 * the fullest row. */
static Columns find_columns(Sheet *sheet, bool is_roster) {
    int by_words = sheet->header;
    const int headers[] = {MIN(by_words, sheet->fullest), MAX(by_words, sheet->fullest)};
    for (size_t i = headers[0] == NO_ROW || headers[0] == headers[1]; i < 2; i++) {
        sheet->header = headers[i];
        Columns columns = columns_find(sheet, 0);
        if (recognise(&columns, is_roster)) {
            return columns;
        }
    }
    sheet->header = by_words;
    return columns_find(sheet, 0);
}

Columns platform_response_columns(Sheet *sheet) {
    return find_columns(sheet, false);
}

Columns platform_roster_columns(Sheet *sheet) {
    return find_columns(sheet, true);
}
