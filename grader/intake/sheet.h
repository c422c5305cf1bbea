/* A CSV file as a spreadsheet saves it, or a tab of a workbook, with all that is needed to write it
 * back. Rows and columns count from 0. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { NO_ROW = -1, NO_COLUMN = -1 };

typedef struct {
    char *path;
    char delimiter;
    bool has_bom;
    const char *newline; // "\n" or "\r\n"
    int rows;            // all of them: titles above the header and empty rows too
    int header;          // a row, or NO_ROW
    int fullest;         // the first of the top rows that has most cells filled
    guint other_tabs;    // of a workbook: they have something in them, and were not read
    // Private:
    GStringChunk *text;
    GPtrArray *cells;
    GHashTable *spaced; // from a cell's index to its text, where that has space around it
    GArray *row_ends;
} Sheet;

/* Whether a cell is a heading that the caller expects. */
typedef bool HeadingTest(const char *cell, const void *data);

enum { SHEET_MAX_BYTES = 256 << 20 };

/* The delimiter, the tab and the header are those that give the most expected headings. `encoding`,
 * which may be NULL, is that of a sheet that is not UTF-8; cells are always UTF-8. */
Sheet *sheet_read(const char *path, const char *encoding, HeadingTest *is_heading, const void *data,
                  GError **error);
/* Likewise, for a file that has been read already. */
Sheet *sheet_parse(const char *path, const GString *bytes, const char *encoding,
                   HeadingTest *is_heading, const void *data, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* How many cells `row` has. */
int sheet_width(const Sheet *sheet, int row);
/* "" if there is no such cell. */
const char *sheet_cell(const Sheet *sheet, int row, int column);
/* Likewise, with the space that it had around it. */
const char *sheet_cell_as_saved(const Sheet *sheet, int row, int column);
/* Whether the cells of `row` are blank from `column` on. */
bool sheet_is_blank(const Sheet *sheet, int row, int column);
/* A cell without the apostrophe that keeps a spreadsheet from taking it for a formula. */
const char *sheet_value(const Sheet *sheet, int row, int column);
