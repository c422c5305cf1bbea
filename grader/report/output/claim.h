/* Decides which of a folder's files a run may replace. It changes nothing on the disk. */
#pragma once

#include "report/output.h"

/* Everything is borrowed. */
typedef struct {
    const char *folder;
    const OutputKind *kind;
    GHashTable *earlier;     // the folder's record
    GHashTable *written;     // the record of this run's files
    const GArray *spared;    // of struct stat: inputs that must stay
    const GArray *preserved; // of struct stat: inputs that must be kept if they go
} Claim;

/* The set of the names that must make way, or NULL if the run is refused. The caller unrefs it.
 * Afterwards `written` also has the earlier files that stay, and `earlier` vouches only for what
 * may be deleted. */
GHashTable *claim_files(const Claim *claim, GError **error);
