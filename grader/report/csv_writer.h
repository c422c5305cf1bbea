/* Writing a sheet in which text stays text: no cell is ever a formula. */
#pragma once

#include "report/output.h"

typedef struct {
    FILE *stream;
    char delimiter;
    const char *newline;
    bool in_row;
} CsvWriter;

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* A new file with commas, CRLF, and the byte order mark by which Excel knows UTF-8. */
CsvWriter csv_open(Output *output, const char *name);

/* NULL is an empty cell. */
void csv_cell(CsvWriter *csv, const char *text);
/* Without a guard: for a cell that goes back to the program that it came from. */
void csv_cell_as_is(CsvWriter *csv, const char *text);
void csv_cells(CsvWriter *csv, const char *const *texts, size_t count);
void csv_end_row(CsvWriter *csv);

#define csv_add(csv, ...)                         \
    csv_cells(csv, (const char *[]){__VA_ARGS__}, \
              sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))
