#include "report/csv_writer.h"

CsvWriter csv_open(Output *output, const char *name) {
    CsvWriter csv = {.stream = output_open(output, name), .delimiter = ',', .newline = "\r\n"};
    fputs(BYTE_ORDER_MARK, csv.stream);
    return csv;
}

/* A negative number, or the lone dash that stands for no grade, must stay as it is for an LMS. */
static bool is_negative_number(const char *text) {
    return text[0] == '-' && text[1 + strspn(text + 1, G_CSET_DIGITS ".,")] == '\0';
}

static bool looks_like_formula(const char *text) {
    const char *start = text + strspn(text, " ");
    return *start && g_utf8_strchr("=+-@\t\r\n＝＋－＠", -1, g_utf8_get_char(start)) &&
           !is_negative_number(start);
}

static void write_cell(CsvWriter *csv, const char *text, bool is_formula) {
    if (csv->in_row) {
        fputc(csv->delimiter, csv->stream);
    }
    csv->in_row = true;
    // Any of these may be the delimiter where the file is opened.
    if (!is_formula && !strpbrk(text, ",;\t\"\r\n") && !strchr(text, csv->delimiter)) {
        fputs(text, csv->stream);
        return;
    }
    fputs(is_formula ? "\"'" : "\"", csv->stream);
    for (; *text; text++) {
        if (*text == '"') {
            fputc('"', csv->stream);
        }
        fputc(*text, csv->stream);
    }
    fputc('"', csv->stream);
}

void csv_cell(CsvWriter *csv, const char *text) {
    write_cell(csv, text ? text : "", text && looks_like_formula(text));
}

void csv_cell_as_is(CsvWriter *csv, const char *text) {
    write_cell(csv, text, false);
}

void csv_cells(CsvWriter *csv, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        csv_cell(csv, texts[i]);
    }
}

void csv_end_row(CsvWriter *csv) {
    fputs(csv->newline, csv->stream);
    csv->in_row = false;
}
