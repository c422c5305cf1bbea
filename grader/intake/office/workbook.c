#include "intake/office/workbook.h"

#include "base/pattern.h"
#include "base/problem.h"
#include "intake/office/package.h"

/* Empty cells and rows are only counted until something follows, since a file may claim millions.
 */
typedef struct {
    GPtrArray *tabs;
    GString *csv, *row, *cell; // those at hand
    size_t room;               // how many more bytes may be written; 0 once that is too few
    size_t rows_written, columns_written;
    size_t row_number, column_number; // from 0
    size_t rows, columns;             // how many times those at hand are repeated
    int inside;                       // how many elements that hold text are open
    char type;                        // of Excel's cell: 's' for a shared string, 'n' for a number
    GPtrArray *strings;               // Excel's shared ones
    GPtrArray *links;                 // the ids of Excel's tabs
} Workbook;

static void repeat(Workbook *book, GString *to, const char *text, size_t length, size_t times) {
    book->room = length * times < book->room ? book->room - length * times : 0;
    for (size_t i = 0; book->room > 0 && i < times; i++) {
        g_string_append_len(to, text, (gssize)length);
    }
}

static void end_cell(Workbook *book) {
    GString *cell = book->cell;
    if (cell->len > 0 && book->column_number >= book->columns_written) {
        g_string_replace(cell, "\"", "\"\"", 0);
        g_string_append(g_string_prepend_c(cell, '"'), "\",");
        repeat(book, book->row, ",", 1, book->column_number - book->columns_written);
        repeat(book, book->row, cell->str, cell->len, book->columns);
        book->columns_written = book->column_number + book->columns;
    }
    book->column_number += book->columns;
    g_string_truncate(cell, 0);
}

static void end_row(Workbook *book) {
    GString *row = book->row;
    if (row->len > 0) {
        row->str[row->len - 1] = '\n';
        book->room += book->room > 0 ? row->len : 0;
        book->row_number = MAX(book->row_number, book->rows_written);
        repeat(book, book->csv, "\n", 1, book->row_number - book->rows_written);
        repeat(book, book->csv, row->str, row->len, book->rows);
        book->rows_written = book->row_number + book->rows;
    }
    book->row_number += book->rows;
    book->column_number = book->columns_written = 0;
    g_string_truncate(row, 0);
}

static void end_tab(Workbook *book) {
    if (book->csv->len > 0) {
        g_ptr_array_add(book->tabs, g_strdup(book->csv->str));
    }
    book->row_number = book->rows_written = 0;
    g_string_truncate(book->csv, 0);
}

static void add_text(void *state, const char *text) {
    Workbook *book = state;
    if (book->inside > 0) {
        g_string_append(book->cell, text);
    }
}

static bool is_calc_cell(const Element *element) {
    return element_is(element, "table-cell") || element_is(element, "covered-table-cell");
}

/* A date is taken in its stored form, which has no day and month to confuse. */
static bool begin_calc(void *state, Element *element) {
    Workbook *book = state;
    if (element_is(element, "table-row")) {
        book->rows = element_count(element, "number-rows-repeated");
    } else if (is_calc_cell(element)) {
        book->columns = element_count(element, "number-columns-repeated");
        g_string_assign(book->cell, element_attribute(element, "date-value"));
        if (book->cell->len == 0 &&
            g_str_equal(element_attribute(element, "value-type"), "float")) {
            g_string_assign(book->cell, element_attribute(element, "value"));
        }
        if (book->cell->len > 0) {
            end_cell(book);
            return false;
        }
    } else if (element_is(element, "p")) {
        g_string_append(book->cell, book->cell->len > 0 ? "\n" : "");
        book->inside++;
    }
    return !element_is(element, "shapes") && !element_is(element, "frame") &&
           open_document_inline(book->cell, element);
}

static void end_calc(void *state, const Element *element) {
    Workbook *book = state;
    book->inside -= element_is(element, "p");
    if (is_calc_cell(element)) {
        end_cell(book);
    } else if (element_is(element, "table-row")) {
        end_row(book);
    } else if (element_is(element, "table")) {
        end_tab(book);
    }
}

/* Excel writes a carriage return as "_x000D_", and the "_" of such a text as "_x005F_". */
static void unescape(GString *text) {
    static Pattern escape = BYTE_PATTERN("^_x(?!0000|[Dd][89A-Fa-f])[[:xdigit:]]{4}_");
    if (!strstr(text->str, "_x")) {
        return;
    }
    g_autofree char *escaped = g_strdup(text->str);
    g_string_truncate(text, 0);
    for (const char *each = escaped; *each; each++) {
        char head[sizeof "_x000D_"] = {0};
        if (*each == '_' && pattern_matches(&escape, strncpy(head, each, sizeof head - 1))) {
            g_string_append_unichar(text, (gunichar)g_ascii_strtoull(head + 2, NULL, 16));
            each += strlen(head) - 1;
        } else {
            g_string_append_c(text, *each);
        }
    }
}

static bool holds_excel_text(const Element *element) {
    return element_is(element, "t") || element_is(element, "v");
}

static bool begin_excel(void *state, Element *element) {
    Workbook *book = state;
    book->inside += holds_excel_text(element);
    if (element_is(element, "sheet") && !strstr(element_attribute(element, "state"), "idden")) {
        g_ptr_array_add(book->links, g_strdup(element_attribute(element, "id")));
    } else if (element_is(element, "row")) {
        book->row_number = MAX(book->row_number, element_count(element, "r") - 1);
    } else if (element_is(element, "c")) {
        const char *type = element_attribute(element, "t");
        book->type = (char)(!*type ? 'n' : type[1] ? '\0' : *type);
        size_t column = 0;
        for (const char *letter = element_attribute(element, "r");
             g_ascii_isupper(*letter) && column < G_MAXINT; letter++) {
            column = 26 * column + (size_t)(*letter - 'A' + 1);
        }
        book->column_number = MAX(book->column_number + 1, column) - 1;
    }
    // "rPh" says how Japanese is pronounced.
    return !element_is(element, "rPh") && !element_is(element, "extLst");
}

static void resolve_excel_cell(Workbook *book) {
    GString *cell = book->cell;
    if (cell->len > 0 && book->type == 's') {
        guint64 index = g_ascii_strtoull(cell->str, NULL, 10);
        book->room *= index < book->strings->len;
        g_string_assign(cell, book->room > 0 ? book->strings->pdata[index] : "");
    } else if (cell->len > 0 && book->type == 'n') {
        // As Excel shows it: 0.1, not 0.10000000000000001, and 20261234, not 2.0261234E7.
        g_string_printf(cell, "%.15g", g_ascii_strtod(cell->str, NULL));
    }
    unescape(cell);
}

static void end_excel(void *state, const Element *element) {
    Workbook *book = state;
    book->inside -= holds_excel_text(element);
    if (element_is(element, "si")) {
        g_ptr_array_add(book->strings, g_strdup(book->cell->str));
        g_string_truncate(book->cell, 0);
    } else if (element_is(element, "c")) {
        resolve_excel_cell(book);
        end_cell(book);
    } else if (element_is(element, "row")) {
        end_row(book);
    } else if (element_is(element, "sheetData")) {
        end_tab(book);
    }
}

static bool read_excel(Workbook *book, const GString *file, const char *path) {
    static const Visitor EXCEL = {begin_excel, end_excel, add_text};
    g_autoptr(GHashTable) links = package_links(file, path);
    const char *strings = g_hash_table_lookup(links, "sharedStrings");
    bool is_read = package_visit(file, path, book->room, &EXCEL, book) &&
                   (!strings || package_visit(file, strings, book->room, &EXCEL, book));
    for (guint i = 0, count = book->links->len; is_read && i < count; i++) {
        const char *tab = g_hash_table_lookup(links, book->links->pdata[i]);
        is_read = tab && package_visit(file, tab, book->room, &EXCEL, book);
    }
    return is_read;
}

GPtrArray *workbook_to_csv(const GString *file, size_t limit, GError **error) {
    static const Visitor CALC = {begin_calc, end_calc, add_text};
    g_autoptr(GPtrArray) tabs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) tab_links = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) csv = g_string_new(NULL);
    g_autoptr(GString) row = g_string_new(NULL);
    g_autoptr(GString) cell = g_string_new(NULL);
    Workbook book = {.tabs = tabs,
                     .csv = csv,
                     .row = row,
                     .cell = cell,
                     .room = limit,
                     .rows = 1,
                     .columns = 1,
                     .strings = strings,
                     .links = tab_links};
    g_autoptr(GHashTable) links = package_links(file, "");
    const char *path = g_hash_table_lookup(links, "officeDocument");
    bool is_read = path ? read_excel(&book, file, path)
                        : package_visit(file, "content.xml", limit, &CALC, &book);
    if (!is_read || book.room == 0) {
        problem(error,
                "it is no .xlsx or .ods workbook, is damaged, or unpacks to the limit of %zu MiB: "
                "save it as \"CSV UTF-8\", and give that file",
                limit >> 20);
        return NULL;
    }
    return g_steal_pointer(&tabs);
}
