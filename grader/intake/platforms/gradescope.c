/* Gradescope's export of submissions: numbered folders, and a file that says whose they are. */
#include "intake/platforms/platform.h"

#include "base/pattern.h"
#include "base/problem.h"

#include <yaml.h>

static Label *read_label(Entry *entry, const char *name) {
    static Pattern form = BYTE_PATTERN("^submission_\\d+$");
    bool fits = entry->kind == ENTRY_FOLDER && pattern_matches(&form, name);
    return fits ? label_new(name, NULL, "") : NULL;
}

/* NULL unless the node is a string that says something. */
static const char *text_of(const yaml_node_t *node) {
    bool is_text = node && node->type == YAML_SCALAR_NODE && node->data.scalar.length > 0;
    return is_text ? (const char *)node->data.scalar.value : NULL;
}

static yaml_node_t *field(yaml_document_t *document, const yaml_node_t *node, const char *key) {
    if (node->type != YAML_MAPPING_NODE) {
        return NULL;
    }
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        if (g_strcmp0(text_of(yaml_document_get_node(document, pair->key)), key) == 0) {
            return yaml_document_get_node(document, pair->value);
        }
    }
    return NULL;
}

static GPtrArray *read_submitters(yaml_document_t *document, const yaml_node_t *submission) {
    GPtrArray *people = g_ptr_array_new_with_free_func((GDestroyNotify)label_free);
    const yaml_node_t *list = field(document, submission, ":submitters");
    if (!list || list->type != YAML_SEQUENCE_NODE) {
        return people;
    }
    for (const yaml_node_item_t *item = list->data.sequence.items.start;
         item < list->data.sequence.items.top; item++) {
        const yaml_node_t *person = yaml_document_get_node(document, *item);
        const char *sid = text_of(field(document, person, ":sid"));
        const char *email = text_of(field(document, person, ":email"));
        if (sid || email) {
            Label *label =
                label_new(sid ? sid : email, text_of(field(document, person, ":name")), "");
            label->email = g_strdup(email);
            g_ptr_array_add(people, label);
        }
    }
    return people;
}

static bool read_index(const GString *text, GHashTable *people, GError **error) {
    yaml_parser_t parser;
    yaml_document_t document;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->str, text->len);
    if (!yaml_parser_load(&parser, &document)) {
        problem(error, "Line %zu is not YAML. Export the submissions again.",
                parser.problem_mark.line + 1);
        yaml_parser_delete(&parser);
        return false;
    }
    const yaml_node_t *root = yaml_document_get_root_node(&document);
    if (root && root->type == YAML_MAPPING_NODE) {
        for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
             pair < root->data.mapping.pairs.top; pair++) {
            const char *name = text_of(yaml_document_get_node(&document, pair->key));
            const yaml_node_t *submission = yaml_document_get_node(&document, pair->value);
            g_hash_table_insert(people, g_strdup(name ? name : ""),
                                read_submitters(&document, submission));
        }
    }
    yaml_document_delete(&document);
    yaml_parser_delete(&parser);
    return true;
}

const Platform GRADESCOPE = {
    .name = "Gradescope",
    .read_label = read_label,
    .index = "submission_metadata.yml",
    .read_index = read_index,
};
