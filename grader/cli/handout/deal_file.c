#include "cli/handout/deal_file.h"

#include "report/csv_writer.h"

#include <stdlib.h>

typedef struct {
    CsvWriter csv;
    int columns[DEAL_COLUMNS];
    int width;
} Table;

static int compare_holders(const void *left, const void *right) {
    return strcmp(((const Card *)left)->hand->holder, ((const Card *)right)->hand->holder);
}

static bool any_has_email(const GArray *cards) {
    for (guint i = 0; i < cards->len; i++) {
        if (g_array_index(cards, Card, i).hand->email) {
            return true;
        }
    }
    return false;
}

static void write_row(Table *table, const char *const cells[DEAL_COLUMNS]) {
    for (int column = 0; column < table->width; column++) {
        const char *cell = "";
        for (DealColumn each = 0; each < DEAL_COLUMNS; each++) {
            cell = table->columns[each] == column ? cells[each] : cell;
        }
        csv_cell(&table->csv, cell);
    }
    csv_end_row(&table->csv);
}

static void begin_new(Table *table, const Deal *deal, bool has_emails) {
    table->width = has_emails ? DEAL_COLUMNS : DEAL_EMAIL;
    const char *headings[DEAL_COLUMNS];
    for (DealColumn column = 0; column < DEAL_COLUMNS; column++) {
        table->columns[column] = (int)column;
        headings[column] = deal_heading(deal, column);
    }
    write_row(table, headings);
}

static void begin_with_sheet(Table *table, const Deal *deal) {
    const Sheet *sheet = deal->sheet;
    table->csv.delimiter = sheet->delimiter;
    table->csv.newline = sheet->newline;
    table->width = sheet_width(sheet, sheet->header);
    memcpy(table->columns, deal->columns, sizeof table->columns);
    for (int row = 0; row < sheet->rows; row++) {
        for (int column = 0; column < sheet_width(sheet, row); column++) {
            csv_cell(&table->csv, sheet_value(sheet, row, column));
        }
        csv_end_row(&table->csv);
    }
}

bool deal_file_extend(const Deal *deal, GArray *cards, const char *path, GError **error) {
    char *text = NULL;
    size_t size = 0;
    Table table = {
        .csv = {.stream = open_memstream(&text, &size), .delimiter = ',', .newline = "\n"}};
    if (deal->sheet) {
        begin_with_sheet(&table, deal);
    } else {
        begin_new(&table, deal, any_has_email(cards));
    }
    g_array_sort(cards, compare_holders); // stable
    for (guint i = 0; i < cards->len; i++) {
        Card card = g_array_index(cards, Card, i);
        write_row(&table, (const char *[]){card.hand->holder,
                                           catalogue_name(deal->catalogue, card.exercise),
                                           card.hand->variants[card.exercise], card.hand->email});
    }
    fclose(table.csv.stream);
    // Excel needs the mark to know UTF-8, and scripts stumble over it.
    g_autofree char *whole = g_strconcat(g_str_is_ascii(text) ? "" : BYTE_ORDER_MARK, text, NULL);
    free(text);
    return g_file_set_contents(path, whole, -1, error);
}
