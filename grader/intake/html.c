#include "intake/html.h"

#include "base/problem.h"
#include "base/translate.h"
#include "intake/libraries.h"

#include <libxml/HTMLparser.h>

typedef struct {
    GString *text;
    bool wants_space; // white space came since the last character
} Writer;

static bool is_one_of(const xmlNode *node, const char *const *names) {
    return g_strv_contains(names, (const char *)node->name);
}
#define IS(node, ...) is_one_of(node, (const char *const[]){__VA_ARGS__, NULL})

static bool at_line_start(const Writer *writer) {
    return writer->text->len == 0 || writer->text->str[writer->text->len - 1] == '\n';
}

static void end_line(Writer *writer) {
    if (!at_line_start(writer)) {
        g_string_append_c(writer->text, '\n');
    }
}

static void write_text(Writer *writer, const char *text, bool keeps_spaces) {
    static const char NO_BREAK_SPACE[] = "\xC2\xA0";
    for (; *text; text++) {
        if (g_ascii_isspace(*text) && !keeps_spaces) {
            writer->wants_space = true;
            continue;
        }
        if (writer->wants_space && !at_line_start(writer)) {
            g_string_append_c(writer->text, ' ');
        }
        writer->wants_space = false;
        bool is_fixed_space = strncmp(text, NO_BREAK_SPACE, 2) == 0;
        g_string_append_c(writer->text, is_fixed_space ? ' ' : *text);
        text += is_fixed_space;
    }
}

static void write_nodes(Writer *writer, xmlNode *node, bool keeps_spaces);

static void write_element(Writer *writer, xmlNode *node, bool keeps_spaces) {
    if (IS(node, "img")) {
        g_string_append(writer->text, PICTURE_LINE);
    }
    if (IS(node, "head", "script", "style")) {
        return;
    }
    bool is_heading = IS(node, "h1", "h2", "h3", "h4", "h5", "h6");
    bool is_block = is_heading || IS(node, "p", "div", "li", "tr", "pre", "br", "hr", "dt", "dd",
                                     "ul", "ol", "blockquote", "section");
    if (is_block) {
        end_line(writer);
    }
    size_t start = writer->text->len;
    writer->wants_space |= IS(node, "td", "th");
    write_nodes(writer, node->children, keeps_spaces || IS(node, "pre"));
    // The editor may have turned "## name" into a real heading. With one mark, a heading that
    // names no exercise stays in the answer.
    if (is_heading && writer->text->len > start && writer->text->str[start] != '#') {
        g_string_insert(writer->text, (gssize)start, "# ");
    }
    if (is_block) {
        end_line(writer);
    }
}

/* libxml2 refuses a page whose nesting could exhaust the stack. */
static void write_nodes(Writer *writer, xmlNode *node, bool keeps_spaces) {
    for (; node; node = node->next) {
        if (node->type == XML_ELEMENT_NODE) {
            write_element(writer, node, keeps_spaces);
        } else if (node->type == XML_TEXT_NODE && node->content) {
            write_text(writer, (const char *)node->content, keeps_spaces);
        }
    }
}

bool html_to_text(GString *page, GError **error) {
    htmlParserCtxt *parser = XML(htmlNewParserCtxt)();
    xmlDoc *document =
        XML(htmlCtxtReadMemory)(parser, page->str, (int)page->len, NULL, "UTF-8",
                                HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING);
    const xmlError *last = XML(xmlCtxtGetLastError)(parser);
    bool gave_up = page->len > 0 && (!document || (last && last->level == XML_ERR_FATAL));

    g_string_truncate(page, 0);
    if (document && !gave_up) {
        write_nodes(&(Writer){.text = page}, document->children, false);
    }
    XML(xmlFreeDoc)(document);
    XML(htmlFreeParserCtxt)(parser);
    if (gave_up || !g_utf8_validate_len(page->str, page->len, NULL)) {
        return problem(error, _("The page's HTML cannot be read to its end. Hand in plain text."));
    }
    return true;
}
