/* What `vary` and `new` share: writing generated programs into a course. */
#pragma once

#include "cli/command.h"
#include "generate/vary.h"
#include "report/output.h"

/* Sets the count and the seed from the options as typed, which may be NULL. */
bool vary_request_read(VaryRequest *request, const char *count, const char *seed, GError **error);

/* Borrows its fields. The first two are the caller's to set. */
typedef struct {
    Output *output;
    char *const *taken; // the names of the variants that are there already; or NULL
    const char *folder;
    guint wanted, first_number, last_number;
    Varied varied;
} VariantWriter;

/* Writes each variant into `folder`, a path inside the output. Fails if it finds none. */
bool variants_write(VariantWriter *writer, const char *folder, const Candidate *original,
                    VaryRequest request, GError **error);
/* Says what was written, once it is committed. */
Status variants_report(const VariantWriter *writer);

/* The text of an exercise.json, laid out as people write it. The caller frees it. */
char *settings_file_text(const cJSON *fields);
