#include "javascript/state.h"

#include "javascript/private.h"
#include "machine/block.h"
#include "machine/fingerprint.h"

#include <string.h>

enum { MAP_CLASSES = 4 };

struct EngineState {
    PrivateLayout layout;
    const Link *last_of_base; // every younger node comes after it, even once the collector has run
    const Node **changeable;  // those of the base in which what is left out may change
    size_t changeable_count;
};

bool state_install(JSContext *js) {
    EngineState state = {0};
    if (!private_layout_find(js, &state.layout)) {
        return false;
    }
    state.last_of_base = state.layout.nodes;
    engine_of(js)->state = heap_new(EngineState);
    *engine_of(js)->state = state;
    return true;
}

/* A count of references includes those from garbage, and nothing that a program may use shows it.
 */
static void skip_fixed_parts(const Node *node) {
    fingerprint_skip_always(&node->references, sizeof node->references);
    fingerprint_skip_always(&node->link, sizeof node->link);
    if (node->kind == NODE_SHAPE) {
        const Shape *shape = (const Shape *)node;
        fingerprint_skip_always(&shape->hash, sizeof shape->hash);
        fingerprint_skip_always(&shape->next_in_table, sizeof shape->next_in_table);
    }
}

static bool is_array(const PrivateLayout *layout, const Node *node) {
    return node->kind == NODE_OBJECT && node->class_id == layout->array_class;
}

static bool is_map(const PrivateLayout *layout, const Node *node) {
    return node->kind == NODE_OBJECT && node->class_id - layout->map_class < MAP_CLASSES;
}

static bool is_plain(const PrivateLayout *layout, const Node *node) {
    return node->kind == NODE_OBJECT && node->class_id == layout->object_class;
}

static bool is_coroutine(const PrivateLayout *layout, const Node *node) {
    return node->kind == NODE_COROUTINE && layout->knows_coroutines;
}

static void skip_rest_of_block(const JSValue *block, const JSValue *from) {
    size_t used = (size_t)(from - block) * sizeof *block;
    if (used < heap_block_size(block)) {
        fingerprint_skip(from, heap_block_size(block) - used);
    }
}

static void skip_table_of(const Map *map) {
    FINGERPRINT_SKIP(map->table);
    fingerprint_skip(map->table, heap_block_size(map->table));
    for (const Link *link = map->entries.next; link != &map->entries; link = link->next) {
        FINGERPRINT_SKIP(map_entry_at(link)->next_in_table);
    }
}

/* A property, with no byte that is not in use. */
typedef struct {
    uint64_t name, flags, value[2];
} Property;

static bool ends_in_index(const Shape *shape) {
    return shape->count > 0 && shape->entries[shape->count - 1].name & INDEX_MARK;
}

static Property property_at(const Object *object, uint32_t index) {
    ShapeEntry entry = object->shape->entries[index];
    Property property = {entry.name, entry.flags, {0}};
    memcpy(property.value, &object->properties[index], sizeof(JSValue));
    return property;
}

/* Indices in order, and then the other names, which a stable sort leaves as they are. */
static int compare_names(const void *left, const void *right) {
    uint64_t one = ((const Property *)left)->name;
    uint64_t other = ((const Property *)right)->name;
    one = one & INDEX_MARK ? one : UINT64_MAX;
    other = other & INDEX_MARK ? other : UINT64_MAX;
    return (one > other) - (one < other);
}

/* Results that are filled in as they come lie in that order, but a program only ever sees them by
 * index. */
static void describe_by_index(const Object *object) {
    const Shape *shape = object->shape;
    g_autoptr(GArray) properties =
        g_array_sized_new(FALSE, FALSE, sizeof(Property), shape->count + 1);
    for (uint32_t i = 0; i < shape->count; i++) {
        if (shape->entries[i].name != JS_ATOM_NULL) {
            Property property = property_at(object, i);
            g_array_append_val(properties, property);
        }
    }
    g_array_sort(properties, compare_names);
    Property prototype = {.value = {(uintptr_t)shape->prototype}};
    g_array_append_val(properties, prototype);
    fingerprint_describe(object, (const uint64_t *)properties->data,
                         properties->len * sizeof(Property) / sizeof(uint64_t));

    FINGERPRINT_SKIP(object->shape);
    FINGERPRINT_SKIP(object->properties);
    fingerprint_skip(object->properties, heap_block_size(object->properties));
    if (shape->node.references == 1) {
        fingerprint_skip(shape_block(shape), heap_block_size(shape_block(shape)));
    }
}

static void skip_changeable_parts(const PrivateLayout *layout, const Node *node) {
    const Object *object = (const Object *)node;
    const Coroutine *call = (const Coroutine *)node;
    if ((is_array(layout, node) || is_plain(layout, node)) && ends_in_index(object->shape)) {
        describe_by_index(object);
    } else if (is_array(layout, node) && object->elements) {
        skip_rest_of_block(object->elements, object->elements + object->length);
    } else if (is_map(layout, node) && object->map) {
        skip_table_of(object->map);
    } else if (is_coroutine(layout, node) && !call->is_done && call->stack_end) {
        FINGERPRINT_SKIP(call->caller);
        fingerprint_skip(call->stack_end,
                         (size_t)((char *)call->captured - (char *)call->stack_end));
    }
}

static void begin(void *js) {
    EngineState *state = engine_of(js)->state;
    const PrivateLayout *layout = &state->layout;
    for (const Link *link = layout->nodes->next; link != layout->nodes; link = link->next) {
        const Node *node = node_at(link);
        skip_fixed_parts(node);
        if (is_plain(layout, node) || is_array(layout, node) || is_map(layout, node) ||
            is_coroutine(layout, node)) {
            size_t count = ++state->changeable_count;
            state->changeable = heap_realloc(state->changeable, count * sizeof(Node *));
            state->changeable[count - 1] = node;
        }
    }
    for (int i = 0; i < layout->start->atom_capacity; i++) {
        const int *references = layout->start->atoms[i];
        if ((uintptr_t)references % 2 == 0 && heap_owns(references)) {
            fingerprint_skip_always(references, sizeof *references);
        }
    }
    state->last_of_base = &((const Node *)JS_VALUE_GET_PTR(JS_NewObject(js)))->link;

    // A collection relinks every node, which makes all later fingerprints slower.
    JS_SetGCThreshold(JS_GetRuntime(js), 2 * layout->start->allocated.malloc_size);
}

static void skip(void *js) {
    Engine *engine = engine_of(js);
    const EngineState *state = engine->state;
    const PrivateLayout *layout = &state->layout;
    FINGERPRINT_SKIP(engine->state);
    FINGERPRINT_SKIP(layout->start->allocated);
    FINGERPRINT_SKIP(*layout->collect_at);
    FINGERPRINT_SKIP(*layout->polls_left); // some microseconds of work
    FINGERPRINT_SKIP(*layout->nodes);
    FINGERPRINT_SKIP(*layout->shapes);
    fingerprint_skip_always(layout->shapes->buckets, heap_block_size(layout->shapes->buckets));
    for (size_t i = 0; i < state->changeable_count; i++) {
        if (!block_header(state->changeable[i])->is_free) {
            skip_changeable_parts(layout, state->changeable[i]);
        }
    }
    for (const Link *link = state->last_of_base->next; link != layout->nodes; link = link->next) {
        skip_fixed_parts(node_at(link));
        skip_changeable_parts(layout, node_at(link));
    }
}

static void collect_garbage(void *js) {
    JS_RunGC(JS_GetRuntime(js));
}

const ProgramMemory ENGINE_MEMORY = {begin, skip, collect_garbage};
