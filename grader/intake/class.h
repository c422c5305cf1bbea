/* What the readers of folders and sheets fill in. Private to intake. */
#pragma once

#include "intake/catalogue.h"
#include "intake/options.h"
#include "intake/submission.h"

typedef struct Platform Platform;

typedef struct {
    Identity who;
    const char *given_id;   // what to look for in a roster; who.id may have a qualifier after it
    const char *qualifier;  // what tells this student from another with the same id, or NULL
    const Platform *issuer; // the platform whose own number the id is, or NULL
    bool known_by_name; // the id is a folder's name or a person's: no list need have it as an id
    bool is_disputed;   // the id is one row's of the roster, but the address or the name is not
    bool shares_work;   // with the rest of a group
    guint group_row;    // from 1: the roster's member who has a group's work; else 0
    guint first, count; // where the reader finds this student's work
    bool is_in_order;   // a sheet's rows there are known to go from the earliest to the latest
    GPtrArray *notes;   // of char *
} Member;

/* Owns its members, and in `text` all the strings of those and of its strays and notes. */
typedef struct {
    const Catalogue *catalogue;
    const IntakeOptions *options;
    GPtrArray *members;         // of Member
    GHashTable *by_id;          // from id_key to Member, as of the last class_sort
    GArray *strays;             // of Stray
    GPtrArray *notes;           // of char *
    GPtrArray *unmarked;        // those of the notes that say why a row of the roster gets no mark
    const char *unclaimed;      // the first thing that may be work, and is nobody's; or NULL
    const char *unlisted_group; // one whose members the roster does not name; or NULL
    GStringChunk *text;
} Class;

void class_init(Class *class, const Catalogue *catalogue, const IntakeOptions *options);
void class_clear(Class *class);

/* A copy that lasts as long as the class; NULL for NULL or "". */
const char *class_keep(Class *class, const char *text);

Member *class_add_member(Class *class, const char *id);
/* Makes the ids unique, sorts the members by them, and marks those that are easily confused. */
void class_sort(Class *class);
/* Whether an id that `member` wrote down is that of a student who does not share the work. */
bool class_id_is_anothers(const Class *class, const Member *member, const char *id);

/* `member` may be NULL in both: it then concerns the whole class. */
void class_stray(Class *class, const Member *member, const char *source, const char *reason);
/* A stray that may be the work of a student who seems to be absent. */
void class_unclaimed(Class *class, const char *source, const char *reason);
void class_note(Class *class, Member *member, const char *format, ...) G_GNUC_PRINTF(3, 4);
