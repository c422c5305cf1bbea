/* A platform is one file, and one row in platform.c. It is known by the structure and the values of
 * what it exports, which are the same in every language. Any of its functions may be NULL. */
#pragma once

#include "intake/columns.h"
#include "intake/entry.h"

/* What a platform says of one file or folder in its download. Owns its fields. */
typedef struct {
    char *id;
    char *name, *email; // each may be NULL or ""
    char *file;         // the end of the entry's name, which the student chose; "" for a folder
    gint64 attempt;     // higher for a later one; 0 if the platform does not say
    bool late;
    bool is_text_box; // it holds the HTML of what was typed into the platform's editor
} Label;

Label *label_new(const char *id, const char *name, const char *file);
void label_free(Label *label);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Label, label_free)

/* What the ids in a platform's files are worth in a sheet from somewhere else. */
typedef enum {
    IDS_PUBLIC,   // user names and student numbers, which any sheet may hold
    IDS_OWN,      // the platform's own numbers, which a sheet may have copied
    IDS_PRIVATE,  // numbers that mean nothing, unless the name agrees too
    IDS_UNLISTED, // numbers that not even its own sheets hold
} IdScope;

struct Platform {
    const char *name;
    IdScope ids;

    // A download of the class's files:
    /* NULL if the platform would not have made this name, which is the entry's as valid UTF-8. */
    Label *(*read_label)(Entry *entry, const char *name);
    /* A file of its own among the students'. */
    const char *index;
    /* Adds to `people`, from a label's id to a GPtrArray of Label: those who handed that in. */
    bool (*read_index)(const GString *text, GHashTable *people, GError **error);
    /* Leaves only what the student typed. */
    void (*unwrap_text_box)(GString *page);
    /* It calls a second upload of one name "NAME-1". */
    bool numbers_uploads;

    // A response sheet:
    /* Whether the sheet is its own. If so, this corrects what the headings made of `columns`. */
    bool (*knows_responses)(Columns *columns);

    // A roster:
    /* As knows_responses. */
    bool (*knows_roster)(Columns *columns);
    /* Whether the work in this row was handed in late. */
    bool (*says_late)(const Columns *columns, int row);
    /* Whether the column with this heading is an assignment's. */
    bool (*takes_marks)(const char *heading);
    /* What a mark in that column is out of, as text; NULL if the sheet does not say. The caller
     * frees it. */
    char *(*read_scale)(const Columns *columns, int column);
    /* Whether its importer passes over the column with this heading. */
    bool (*drops_column)(const char *heading);
    /* Its importer fills only the columns that it exported. */
    bool has_fixed_columns;
    /* It names a student's work "ASSIGNMENT-ID". */
    bool prefixes_ids;
};

extern const Platform BLACKBOARD, BRIGHTSPACE, CANVAS, GITHUB_CLASSROOM, GOOGLE_FORMS, GRADESCOPE,
    MICROSOFT_FORMS, MOODLE;

/* The platform that would have made this entry's name; NULL if none would. */
const Platform *platform_of_entry(Entry *entry);
/* The one that made most of these Entries; NULL if none made any. */
const Platform *platform_of_download(const GPtrArray *entries);
/* As its read_label. `platform` may be NULL. */
Label *platform_label(const Platform *platform, Entry *entry);

/* Find the roles of the columns, by the platform's layout or else by their headings. They may move
 * the sheet's header to a row in which no heading was known. */
Columns platform_response_columns(Sheet *sheet);
Columns platform_roster_columns(Sheet *sheet);
