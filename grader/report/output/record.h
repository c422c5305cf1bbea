/* A folder's record of the files that loopgrade wrote there, and of what it wrote. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define RECORD_FILE ".loopgrade-files"

/* It tells of edits, not of forgeries, and must keep up with gigabytes of pages. {0} is that of no
 * bytes, and of a folder. */
typedef struct {
    uint64_t size;
    uint32_t crc;
} Fingerprint;

/* That of no file. */
#define UNKNOWN_FINGERPRINT ((Fingerprint){.size = UINT64_MAX})

void fingerprint_add(Fingerprint *print, const char *bytes, size_t length);
/* Unknown, unless `path` is a plain file that can be read. */
Fingerprint fingerprint_of_file(const char *path);
/* An unknown one equals none. */
bool fingerprints_equal(Fingerprint left, Fingerprint right);

typedef struct {
    const char *kind; // interned
    Fingerprint print;
} RecordEntry;

/* A record is a table from a file's name to its RecordEntry, and owns both. */
GHashTable *record_new(void);
/* Passes over a name that leads out of the folder. */
void record_set(GHashTable *record, const char *name, const char *kind, Fingerprint print);
/* Whether `folder`/`name` is as the record has it. */
bool record_vouches_for(GHashTable *record, const char *folder, const char *name);

/* Never NULL: what cannot be read is not on record. The caller unrefs it. */
GHashTable *record_read(const char *folder);
/* The contents of RECORD_FILE. The caller frees them. */
char *record_text(GHashTable *record);
