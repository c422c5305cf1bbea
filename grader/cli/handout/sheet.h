/* What students read and fill in: sheet.html, README.md and answers.txt. */
#pragma once

#include "cli/handout/programs.h"

/* Whom a copy is for. Each field may be NULL. */
typedef struct {
    const char *student, *name;
    const char *paper;
} Addressee;

typedef struct Sheets Sheets;

/* Of twins, a sheet shows the one in JavaScript unless `prefer_c`. */
Sheets *sheets_new(bool prefer_c);
void sheets_free(Sheets *sheets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheets, sheets_free)

/* The files of one copy: those three, and the programs in `handed_out`, which is of HandedOut. The
 * caller unrefs them. */
GTree *sheets_make_copy(Sheets *sheets, const GArray *handed_out, Addressee to);
/* One page with the sheets of all the copies so far. The caller frees it. */
GString *sheets_to_print(const Sheets *sheets);
