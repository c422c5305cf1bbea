/* What `check` has to say about one exercise. */
#pragma once

#include <glib.h>

typedef enum {
    SEVERITY_ERROR,
    SEVERITY_WARNING, // fails under --strict
    SEVERITY_NOTE,    // never fails
    SEVERITIES
} Severity;

/* Owns its fields. */
typedef struct {
    GPtrArray *texts[SEVERITIES];
    GString *facts; // what was found to be right, in a few words
} Findings;

Findings *findings_new(void);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

void findings_add(Findings *findings, Severity severity, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Takes over `text`. If that is NULL, there is nothing to say. */
void findings_take(Findings *findings, Severity severity, char *text);
void findings_add_fact(Findings *findings, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Writes to standard output, the gravest first. */
void findings_print(const Findings *findings, const char *name, gboolean with_notes);
