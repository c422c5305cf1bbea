/* Exchanges some of a folder's files for new ones, so that it never shows two runs at once, and
 * loses nothing wherever the program is killed. It works in a hidden folder:
 *
 *   1. The new files are written to new/.
 *   2. The files that they replace are moved to old/.
 *   3. new/ is renamed to ready/. Up to here the next run undoes the swap; from here it ends it.
 *   4. The new files are moved into place.
 *   5. What is in old/ is deleted if the record vouches for it, and is otherwise kept. As this is
 *      decided only now, an edit made during the run is seen too. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Owns its fields, which others may read. */
typedef struct {
    char *folder;
    char *staging; // new/
    char *work, *ready, *old;
    int lock;   // the folder's descriptor
    char *kept; // where files were put aside; NULL if none were
    GString *kept_names;
    guint kept_count;
} Swap;

/* Locks an open folder until it is closed. If it has to wait, a note says so and names `folder`. */
bool folder_take_lock(int descriptor, const char *folder);

/* Makes `folder` if need be, and waits until no other run is using it. */
Swap *swap_lock(const char *folder, GError **error);
/* Settles what a killed run left, and makes the empty `staging`. */
bool swap_begin(Swap *swap, GError **error);
/* Steps 2 to 5. `leaving` is the set of the names to move out, and `record` says what they should
 * hold. The file `last`, if not NULL, is there only while all the others are. */
bool swap_commit(Swap *swap, GHashTable *leaving, GHashTable *record, const char *last,
                 GError **error);
/* Undoes a swap that was not committed, and unlocks the folder. */
void swap_free(Swap *swap);
