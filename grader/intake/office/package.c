#include "intake/office/package.h"

#include "intake/libraries.h"
#include "intake/packed.h"

#include <libxml/xmlreader.h>

enum { LINKS_MAX_BYTES = 1 << 20 };

struct Element {
    xmlTextReader *reader;
    const char *name;
    GStringChunk *attributes;
};

bool element_is(const Element *element, const char *name) {
    return g_str_equal(element->name, name);
}

const char *element_attribute(Element *element, const char *name) {
    xmlTextReader *reader = element->reader;
    const char *value = "";
    while (!*value && XML(xmlTextReaderMoveToNextAttribute)(reader) == 1) {
        if (g_str_equal(XML(xmlTextReaderConstLocalName)(reader), name)) {
            const char *own = (const char *)XML(xmlTextReaderConstValue)(reader);
            value = g_string_chunk_insert_const(element->attributes, own ? own : "");
        }
    }
    XML(xmlTextReaderMoveToElement)(reader);
    return value;
}

size_t element_count(Element *element, const char *name) {
    return CLAMP(g_ascii_strtoull(element_attribute(element, name), NULL, 10), 1, G_MAXINT);
}

/* Returns libxml2's status for the next node. */
static int visit_node(Element *element, const Visitor *visitor, void *state) {
    xmlTextReader *reader = element->reader;
    int type = XML(xmlTextReaderNodeType)(reader);
    element->name = (const char *)XML(xmlTextReaderConstLocalName)(reader);
    if (type == XML_READER_TYPE_DOCUMENT_TYPE) {
        return -1; // no office program declares entities
    }
    if (type == XML_READER_TYPE_ELEMENT && !visitor->begin(state, element)) {
        return XML(xmlTextReaderNext)(reader);
    }
    bool ends = type == XML_READER_TYPE_END_ELEMENT || XML(xmlTextReaderIsEmptyElement)(reader);
    bool is_text = type == XML_READER_TYPE_TEXT || type == XML_READER_TYPE_CDATA ||
                   type == XML_READER_TYPE_SIGNIFICANT_WHITESPACE;
    if (ends && visitor->end) {
        visitor->end(state, element);
    } else if (is_text && visitor->text) {
        visitor->text(state, (const char *)XML(xmlTextReaderConstValue)(reader));
    }
    return XML(xmlTextReaderRead)(reader);
}

bool package_visit(const GString *zip, const char *path, size_t limit, const Visitor *visitor,
                   void *state) {
    g_autoptr(GString) xml = g_string_new(NULL);
    if (!packed_extract(zip, path, limit, xml)) {
        return false;
    }
    g_autoptr(GStringChunk) attributes = g_string_chunk_new(1 << 12);
    Element element = {
        .reader =
            XML(xmlReaderForMemory)(xml->str, (int)xml->len, NULL, NULL,
                                    XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING),
        .attributes = attributes,
    };
    int status = XML(xmlTextReaderRead)(element.reader);
    while (status == 1) {
        status = visit_node(&element, visitor, state);
    }
    XML(xmlFreeTextReader)(element.reader);
    return status == 0;
}

typedef struct {
    const char *folder;
    GHashTable *targets;
} Links;

static bool add_link(void *state, Element *element) {
    const Links *links = state;
    const char *type = strrchr(element_attribute(element, "Type"), '/');
    if (type) {
        g_autofree char *path =
            g_canonicalize_filename(element_attribute(element, "Target"), links->folder);
        g_hash_table_insert(links->targets, g_strdup(type + 1), g_strdup(path + 1));
        g_hash_table_insert(links->targets, g_strdup(element_attribute(element, "Id")),
                            g_strdup(path + 1));
    }
    return true;
}

GHashTable *package_links(const GString *zip, const char *path) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    g_autofree char *folder = g_strdup_printf("/%.*s", (int)(name - path), path);
    g_autofree char *part = g_strconcat(folder + 1, "_rels/", name, ".rels", NULL);
    Links links = {folder, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    package_visit(zip, part, LINKS_MAX_BYTES, &(Visitor){.begin = add_link}, &links);
    return links.targets;
}

bool open_document_inline(GString *text, Element *element) {
    enum { MOST_SPACES = 100 };
    if (element_is(element, "s")) {
        g_string_append_printf(text, "%*s", (int)MIN(element_count(element, "c"), MOST_SPACES), "");
    } else if (element_is(element, "tab")) {
        g_string_append_c(text, '\t');
    } else if (element_is(element, "line-break")) {
        g_string_append_c(text, '\n');
    }
    return !element_is(element, "annotation") && !element_is(element, "note");
}
