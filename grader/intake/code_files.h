/* Which of a student's programs is the answer to a code exercise. */
#pragma once

#include "intake/entry.h"
#include "intake/work.h"

/* .js, .mjs or .cjs, also with the .txt that some platforms insist on. */
bool is_javascript_file(const char *name);

/* What is known of a program's file. Borrows its fields. */
typedef struct {
    const Entry *entry;
    const char *name;  // the student's own name for it
    bool stands_alone; // it was uploaded by itself
} CodeFile;

typedef struct {
    int exercise; // a code exercise, or NO_EXERCISE
    Claim claim;
    bool is_named_after_it;
} CodeClaim;

CodeClaim code_claim(const Catalogue *catalogue, CodeFile file);
