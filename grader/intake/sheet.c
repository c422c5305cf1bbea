#include "intake/sheet.h"

#include "base/problem.h"
#include "intake/entry.h"
#include "intake/office/workbook.h"
#include "intake/words.h"

#include <csv.h>

enum { MAX_MILLION_CELLS = 16, SAMPLE_BYTES = 1 << 18, SAMPLE_ROWS = 100, SAMPLE_COLUMNS = 2000 };

void sheet_free(Sheet *sheet) {
    if (!sheet) {
        return;
    }
    g_free(sheet->path);
    g_string_chunk_free(sheet->text);
    g_ptr_array_unref(sheet->cells);
    g_hash_table_unref(sheet->spaced);
    g_array_unref(sheet->row_ends);
    g_free(sheet);
}

static guint row_start(const Sheet *sheet, int row) {
    return row == 0 ? 0 : g_array_index(sheet->row_ends, guint, row - 1);
}

int sheet_width(const Sheet *sheet, int row) {
    bool exists = row >= 0 && row < sheet->rows;
    return exists ? (int)(row_start(sheet, row + 1) - row_start(sheet, row)) : 0;
}

const char *sheet_cell(const Sheet *sheet, int row, int column) {
    bool exists = column >= 0 && column < sheet_width(sheet, row);
    return exists ? sheet->cells->pdata[row_start(sheet, row) + (guint)column] : "";
}

const char *sheet_cell_as_saved(const Sheet *sheet, int row, int column) {
    gpointer index = GUINT_TO_POINTER(row_start(sheet, row) + (guint)column);
    const char *spaced = g_hash_table_lookup(sheet->spaced, index);
    return spaced && column < sheet_width(sheet, row) ? spaced : sheet_cell(sheet, row, column);
}

const char *sheet_value(const Sheet *sheet, int row, int column) {
    const char *cell = sheet_cell(sheet, row, column);
    // In '-1', the apostrophe opens a quotation.
    bool is_guarded = cell[0] == '\'' && cell[1] && strchr("=+-@", cell[1]) &&
                      cell[1 + strcspn(cell + 1, "'\r\n")] != '\'';
    return cell + is_guarded;
}

bool sheet_is_blank(const Sheet *sheet, int row, int column) {
    for (; column < sheet_width(sheet, row); column++) {
        const char *cell = sheet_cell(sheet, row, column);
        if (*skip_spaces(cell, cell + strlen(cell))) {
            return false;
        }
    }
    return true;
}

typedef struct {
    Sheet *sheet;
    bool after_return; // the last thing read was a CR that ended a row
} Builder;

static bool is_full(const Sheet *sheet) {
    return sheet->cells->len + (guint)sheet->rows >= MAX_MILLION_CELLS * 1000000;
}

static void add_cell(void *text, size_t length, void *data) {
    Builder *builder = data;
    Sheet *sheet = builder->sheet;
    builder->after_return = false;
    if (is_full(sheet)) {
        return;
    }
    char *cell = length ? g_string_chunk_insert_len(sheet->text, text, (gssize)length) : "";
    if (length && (g_ascii_isspace(cell[0]) || g_ascii_isspace(cell[length - 1]))) {
        g_hash_table_insert(sheet->spaced, GUINT_TO_POINTER(sheet->cells->len), cell);
        cell = g_strstrip(g_string_chunk_insert(sheet->text, cell));
    }
    g_ptr_array_add(sheet->cells, cell);
}

static void end_row(int terminator, void *data) {
    Builder *builder = data;
    Sheet *sheet = builder->sheet;
    if (terminator == '\n' && builder->after_return) {
        sheet->newline = "\r\n";
    } else if (!is_full(sheet)) {
        g_array_append_val(sheet->row_ends, sheet->cells->len);
        sheet->rows++;
    }
    builder->after_return = terminator == '\r';
}

static int is_never_space(unsigned char byte G_GNUC_UNUSED) {
    return false;
}

/* Whether a quote has a space between it and a delimiter or the end of a line, as in `a, "b"`. */
static bool has_spaced_quotes(const char *text, size_t length, char delimiter) {
    const char ends[] = {delimiter, '\r', '\n', '\0'};
    for (const char *quote = text; (quote = memchr(quote, '"', length - (size_t)(quote - text)));
         quote++) {
        const char *before = quote;
        while (before > text && before[-1] == ' ') {
            before--;
        }
        size_t after = strspn(quote + 1, " ");
        if ((before < quote && (before == text || strchr(ends, before[-1]))) ||
            (after > 0 && strchr(ends, quote[1 + after]))) {
            return true;
        }
    }
    return false;
}

/* A quote inside a plain cell is harmless. A stray one in a quoted cell is not: it hides where
 * cells and rows end, so the parser is strict there. */
static bool parse_cells(Sheet *sheet, const char *text, size_t length) {
    const unsigned char lenient = CSV_REPALL_NL;
    const unsigned char strict = lenient | CSV_STRICT | CSV_STRICT_FINI;
    Builder builder = {.sheet = sheet};
    struct csv_parser parser;
    csv_init(&parser, strict);
    csv_set_delim(&parser, (unsigned char)sheet->delimiter);
    if (!has_spaced_quotes(text, length, sheet->delimiter)) {
        csv_set_space_func(&parser, is_never_space);
    }
    csv_set_blk_size(&parser, 1 << 20);

    size_t done = csv_parse(&parser, text, length, add_cell, end_row, &builder);
    while (done < length && text[done] == '"' && !parser.quoted) {
        csv_set_opts(&parser, lenient);
        done += csv_parse(&parser, text + done, 1, add_cell, end_row, &builder);
        csv_set_opts(&parser, strict);
        done += csv_parse(&parser, text + done, length - done, add_cell, end_row, &builder);
    }
    bool parsed = done == length && csv_fini(&parser, add_cell, end_row, &builder) == 0;
    csv_free(&parser);
    return parsed;
}

static Sheet *sheet_new(char delimiter) {
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){
        .delimiter = delimiter,
        .newline = "\n",
        .header = NO_ROW,
        .text = g_string_chunk_new(1 << 16),
        .cells = g_ptr_array_new(),
        .spaced = g_hash_table_new(NULL, NULL),
        .row_ends = g_array_new(FALSE, FALSE, sizeof(guint)),
    };
    return sheet;
}

/* A way to read the top of a file, and how well it fits. */
typedef struct {
    char delimiter;
    int row, headings, filled;
    int fullest;
} Layout;

static Layout layout_of_row(const Sheet *sheet, int row, HeadingTest *is_heading,
                            const void *data) {
    Layout layout = {.delimiter = sheet->delimiter, .row = row};
    for (int column = 0; column < MIN(sheet_width(sheet, row), SAMPLE_COLUMNS); column++) {
        const char *cell = sheet_cell(sheet, row, column);
        layout.filled += *cell != '\0';
        layout.headings += *cell && is_heading(cell, data);
    }
    return layout;
}

static bool fits_better(Layout layout, Layout other) {
    return layout.headings != other.headings ? layout.headings > other.headings
                                             : layout.filled > other.filled;
}

static Layout find_layout(const char *text, const char *delimiters, HeadingTest *is_heading,
                          const void *data) {
    size_t length = strnlen(text, SAMPLE_BYTES + 1);
    size_t sample =
        length <= SAMPLE_BYTES ? length : (size_t)(g_utf8_prev_char(text + SAMPLE_BYTES) - text);
    Layout best = {.delimiter = ','};
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        g_autoptr(Sheet) top = sheet_new(*delimiter);
        parse_cells(top, text, sample);
        Layout fullest = {0};
        for (int row = 0; row < MIN(top->rows, SAMPLE_ROWS); row++) {
            Layout layout = layout_of_row(top, row, is_heading, data);
            best = fits_better(layout, best) ? layout : best;
            fullest = layout.filled > fullest.filled ? layout : fullest;
        }
        best.fullest = best.delimiter == *delimiter ? fullest.row : best.fullest;
    }
    return best;
}

/* The text in UTF-8, which is `bytes` itself unless it sets `converted`. */
static const char *decode(const char *path, const GString *bytes, const char *encoding,
                          char **converted, GError **error) {
    const char *bad = NULL;
    if (g_utf8_validate_len(bytes->str, bytes->len, &bad)) {
        return bytes->str;
    }
    if (!encoding) {
        int line = 1;
        for (const char *each = bytes->str; each < bad; each++) {
            line += *each == '\n';
        }
        problem(error,
                "%s is not UTF-8 text (line %d has the byte 0x%02X): save it as \"CSV UTF-8\", or "
                "name its encoding, as in --encoding windows-1252 or --encoding utf-16",
                path, line, (guchar)*bad);
        return NULL;
    }
    gsize length = 0;
    g_autoptr(GError) cause = NULL;
    *converted =
        g_convert(bytes->str, (gssize)bytes->len, "UTF-8", encoding, NULL, &length, &cause);
    if (!*converted || strlen(*converted) != length) {
        problem(error,
                "cannot read %s with --encoding %s (%s): name another, or save it as \"CSV "
                "UTF-8\"",
                path, encoding, cause ? cause->message : "it would hold NUL");
        return NULL;
    }
    return *converted;
}

static Sheet *parse_text(const char *path, const char *text, Layout layout, GError **error) {
    g_autoptr(Sheet) sheet = sheet_new(layout.delimiter);
    sheet->path = g_strdup(path);
    sheet->header = layout.headings > 0 ? layout.row : NO_ROW;
    sheet->fullest = layout.fullest;
    bool parsed = parse_cells(sheet, text, strlen(text));
    if (is_full(sheet)) {
        problem(error,
                "%s has reached the limit of %d million cells: delete its empty rows and "
                "columns, or split it",
                path, MAX_MILLION_CELLS);
        return NULL;
    }
    if (!parsed) {
        problem(error,
                "%s, row %d: a quoted cell is never closed, or has a stray quote in it: "
                "export the sheet again, or double each quote inside the cell",
                path, sheet->rows + 1);
        return NULL;
    }
    return g_steal_pointer(&sheet);
}

static Sheet *parse_workbook(const char *path, const GString *bytes, HeadingTest *is_heading,
                             const void *data, GError **error) {
    g_autoptr(GPtrArray) tabs = workbook_to_csv(bytes, SHEET_MAX_BYTES, error);
    if (!tabs) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    const char *text = "";
    Layout best = {.delimiter = ',', .headings = -1};
    for (guint i = 0; i < tabs->len; i++) {
        Layout layout = find_layout(tabs->pdata[i], ",", is_heading, data);
        if (layout.headings > best.headings) {
            best = layout;
            text = tabs->pdata[i];
        }
    }
    Sheet *sheet = parse_text(path, text, best, error);
    if (sheet) {
        sheet->has_bom = true;
        sheet->other_tabs = MAX(tabs->len, 1) - 1;
    }
    return sheet;
}

Sheet *sheet_parse(const char *path, const GString *bytes, const char *encoding,
                   HeadingTest *is_heading, const void *data, GError **error) {
    if (g_str_has_prefix(bytes->str, "PK\3\4")) {
        return parse_workbook(path, bytes, is_heading, data, error);
    }
    g_autofree char *converted = NULL;
    const char *text = decode(path, bytes, encoding, &converted, error);
    if (!text) {
        return NULL;
    }
    bool has_bom = g_str_has_prefix(text, "\xEF\xBB\xBF");
    text += has_bom ? 3 : 0;
    Sheet *sheet = parse_text(path, text, find_layout(text, ",;\t|", is_heading, data), error);
    if (sheet) {
        sheet->has_bom = has_bom;
    }
    return sheet;
}

Sheet *sheet_read(const char *path, const char *encoding, HeadingTest *is_heading, const void *data,
                  GError **error) {
    g_autoptr(Entry) file = entry_at(path, error);
    if (!file) {
        return NULL;
    }
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (!entry_read(file, SHEET_MAX_BYTES, bytes, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    return sheet_parse(path, bytes, encoding, is_heading, data, error);
}
