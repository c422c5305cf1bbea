/* The XML parts of the zips that office programs save: Microsoft's and OpenDocument's. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The element at hand, for the length of a call. */
typedef struct Element Element;

/* `name` has no prefix: programs choose their own. */
bool element_is(const Element *element, const char *name);
/* "" if it has none. The result lasts as long as the element. */
const char *element_attribute(Element *element, const char *name);
/* An attribute that says how many times; 1 if there is none. */
size_t element_count(Element *element, const char *name);

typedef struct {
    /* Returns whether to go into the element. If not, it is not ended either. */
    bool (*begin)(void *state, Element *element);
    /* These two may be NULL. */
    void (*end)(void *state, const Element *element);
    void (*text)(void *state, const char *text);
} Visitor;

/* Fails if the part is missing or damaged, or has `limit` bytes or more. */
bool package_visit(const GString *zip, const char *path, size_t limit, const Visitor *visitor,
                   void *state);

/* Where the links of Microsoft's part at `path` lead, or with "" those of the whole. The keys are
 * each link's id and the last word of its type. The caller unrefs it. */
GHashTable *package_links(const GString *zip, const char *path);

/* Appends what an OpenDocument element inside a paragraph stands for: spaces, a tab or a line
 * break. Returns whether it may have more of the paragraph's text in it. */
bool open_document_inline(GString *text, Element *element);
