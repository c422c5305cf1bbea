/* The answers.txt that the handout's sheet.html saves:
 *
 *     loopgrade answer sheet 1
 *     student: ID
 *     paper: A                 (only on one of several papers)
 *     ## NAME
 *     | a line that was typed
 *     end
 *
 * Each line says what it is, so nothing is guessed: a sheet with any other line is refused whole.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* One box of the sheet. Owns its fields. */
typedef struct {
    char *exercise;
    GString *text; // as it was typed; may be blank
    int line;      // of its heading
} SheetBox;

/* Owns its fields. */
typedef struct {
    char *student; // may be empty
    char *paper;   // or NULL
    GArray *boxes; // of SheetBox; no two have the same exercise
} AnswerSheet;

/* Whether `text` says that it is one, of any version, whole or damaged. */
bool is_answer_sheet(const char *text);

/* `text` is valid UTF-8. The caller owns the result. A problem is in words for the student. */
AnswerSheet *answer_sheet_read(const char *text, GError **error);
void answer_sheet_free(AnswerSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AnswerSheet, answer_sheet_free)
