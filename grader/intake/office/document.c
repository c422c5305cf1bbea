#include "intake/office/document.h"

#include "base/problem.h"
#include "base/translate.h"
#include "intake/html.h"
#include "intake/office/package.h"

typedef struct {
    GString *text;
    int inside; // how many elements that hold text are open
    gsize cell; // where the table's last cell began
    bool begins_heading;
    bool is_struck; // some text is crossed out
} Document;

static void add_text(void *state, const char *text) {
    Document *document = state;
    if (document->inside > 0) {
        // As in HTML, a heading gets one mark, unless its own were typed.
        if (document->begins_heading && *text != '#') {
            g_string_append(document->text, "# ");
        }
        document->begins_heading = false;
        g_string_append(document->text, text);
    }
}

static void end_line(Document *document) {
    g_string_append_c(document->text, '\n');
    document->begins_heading = false;
}

/* Cells of one line each stay on one line, as in a table of steps and what they print. */
static void end_cell(Document *document) {
    GString *text = document->text;
    char *line_end = strchr(text->str + document->cell, '\n');
    if (line_end && !line_end[1]) {
        *line_end = ' ';
    }
}

static void end_row(Document *document) {
    GString *text = document->text;
    if (text->len > 0 && text->str[text->len - 1] == ' ') {
        text->str[text->len - 1] = '\n';
    }
}

static bool is_switched_on(const char *value) {
    return !g_strv_contains((const char *[]){"0", "false", "off", NULL}, value);
}

static bool begin_word(void *state, Element *element) {
    Document *document = state;
    GString *text = document->text;
    if (element_is(element, "t")) {
        document->inside++;
    } else if (element_is(element, "tc")) {
        document->cell = text->len;
    } else if (element_is(element, "br") || element_is(element, "cr")) {
        g_string_append_c(text, '\n');
    } else if (element_is(element, "tab") || element_is(element, "noBreakHyphen")) {
        g_string_append_c(text, element_is(element, "tab") ? '\t' : '-');
    } else if (element_is(element, "blip") || element_is(element, "imagedata")) {
        g_string_append(text, PICTURE_LINE);
    } else if (element_is(element, "pStyle")) {
        document->begins_heading = g_str_has_prefix(element_attribute(element, "val"), "Heading");
    } else if (element_is(element, "strike") || element_is(element, "dstrike")) {
        document->is_struck |= is_switched_on(element_attribute(element, "val"));
    }
    // Deleted text, tab stops, earlier formats, and a second copy of a text box for old readers.
    return !element_is(element, "del") && !element_is(element, "moveFrom") &&
           !element_is(element, "tabs") && !element_is(element, "pPrChange") &&
           !element_is(element, "rPrChange") && !element_is(element, "Fallback");
}

static void end_word(void *state, const Element *element) {
    Document *document = state;
    document->inside -= element_is(element, "t");
    if (element_is(element, "p")) {
        end_line(document);
    } else if (element_is(element, "tr")) {
        end_row(document);
    } else if (element_is(element, "tc")) {
        end_cell(document);
    }
}

static bool is_paragraph(const Element *element) {
    return element_is(element, "p") || element_is(element, "h");
}

static bool begin_writer(void *state, Element *element) {
    Document *document = state;
    document->inside += is_paragraph(element);
    if (element_is(element, "h")) {
        document->begins_heading = true;
    } else if (element_is(element, "table-cell")) {
        document->cell = document->text->len;
    } else if (element_is(element, "image")) {
        g_string_append(document->text, PICTURE_LINE);
    } else if (element_is(element, "text-properties")) {
        const char *line = element_attribute(element, "text-line-through-style");
        document->is_struck |= *line && !g_str_equal(line, "none");
    }
    return !element_is(element, "tracked-changes") && open_document_inline(document->text, element);
}

static void end_writer(void *state, const Element *element) {
    Document *document = state;
    document->inside -= is_paragraph(element);
    if (is_paragraph(element)) {
        end_line(document);
    } else if (element_is(element, "table-row")) {
        end_row(document);
    } else if (element_is(element, "table-cell")) {
        end_cell(document);
    }
}

bool document_read(Entry *entry, GString *text, GError **error) {
    static const Visitor WORD = {begin_word, end_word, add_text};
    static const Visitor WRITER = {begin_writer, end_writer, add_text};
    g_autoptr(GString) file = g_string_new(NULL);
    if (!entry_read(entry, INNER_ARCHIVE_MAX_BYTES, file, error)) {
        return false;
    }
    Document document = {.text = g_string_truncate(text, 0)};
    g_autoptr(GHashTable) links = package_links(file, "");
    const char *body = g_hash_table_lookup(links, "officeDocument");
    if (!package_visit(file, body ? body : "content.xml", TEXT_MAX_BYTES, body ? &WORD : &WRITER,
                       &document)) {
        return problem(error, _("The document is damaged, has a password, or has reached the limit "
                                "of 16 MiB. Hand in plain text."));
    }
    if (document.is_struck) {
        return problem(error,
                       _("Some of the document is crossed out. Delete what does not count."));
    }
    return true;
}
