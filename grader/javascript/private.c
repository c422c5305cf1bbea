/* Makes one of each structure with known contents, and looks for those contents. No pointer is
 * followed unless it leads into the heap. */
#include "javascript/private.h"

#include "machine/heap.h"

#include <string.h>

enum { ARRAY, INDEXED, MAP, SET, WEAK_MAP, WEAK_SET, FUNCTION, GENERATOR, SAMPLE_COUNT };

static const char SAMPLES[] = "[[11, 12, 13], {14: 15}, new Map([[21, 22]]), new Set, new WeakMap,"
                              " new WeakSet, () => {},"
                              " (function* (a) { let b = a; yield b; }).call(41, 42)]";

static bool is_int(JSValueConst value, int number) {
    return JS_VALUE_GET_TAG(value) == JS_TAG_INT && JS_VALUE_GET_INT(value) == number;
}

static bool is_inside(const void *pointer, const void *block) {
    return (uintptr_t)pointer - (uintptr_t)block < heap_block_size(block);
}

/* Where a block holds `word`, or NULL. */
static char *find_word(void *block, uintptr_t word) {
    return memmem(block, heap_block_size(block), &word, sizeof word);
}

static bool find_shapes(JSRuntime *machine, PrivateLayout *layout) {
    JS_SetRuntimeOpaque(machine, layout);
    char *opaque = find_word(machine, (uintptr_t)layout);
    JS_SetRuntimeOpaque(machine, NULL);
    const ShapeTable *table = layout->shapes =
        opaque ? (ShapeTable *)(opaque - offsetof(ShapeTable, opaque)) : NULL;
    return table && table->bits > 0 && table->bits < 20 && table->size == 1 << table->bits &&
           heap_owns(table->buckets);
}

static bool find_start(JSContext *js, PrivateLayout *layout) {
    JSRuntime *machine = JS_GetRuntime(js);
    const RuntimeStart *start = layout->start = (RuntimeStart *)machine;
    size_t before = start->allocated.malloc_size;
    void *block = js_malloc_rt(machine, 1);
    bool counts = start->allocated.malloc_size == before + heap_block_size(block);
    js_free_rt(machine, block);

    JSValue text = JS_AtomToString(js, 1);
    JS_FreeValue(js, text); // a predefined atom lasts
    return counts && heap_owns(start->atoms) && start->atoms[1] == JS_VALUE_GET_PTR(text) &&
           (size_t)start->atom_capacity * sizeof(void *) <= heap_block_size(start->atoms);
}

static bool find_threshold(JSRuntime *machine, PrivateLayout *layout) {
    enum { THRESHOLD = 512 * 1024 + 1 };
    JS_SetGCThreshold(machine, THRESHOLD);
    layout->collect_at = (size_t *)find_word(machine, THRESHOLD);
    return layout->collect_at;
}

static bool find_polls(JSContext *js, JSValueConst function, PrivateLayout *layout) {
    char *opaque = find_word(js, (uintptr_t)JS_GetContextOpaque(js));
    if (!opaque) {
        return false;
    }
    layout->polls_left = &((ContextEnd *)(opaque - offsetof(ContextEnd, opaque)))->polls_left;
    int before = *layout->polls_left;
    JS_FreeValue(js, JS_Call(js, function, JS_UNDEFINED, 0, NULL));
    return *layout->polls_left == before - 1;
}

static bool check_array(JSContext *js, JSValueConst value, const ShapeTable *table) {
    const Object *array = JS_VALUE_GET_PTR(value);
    if (array->node.kind != NODE_OBJECT || array->node.class_id != JS_GetClassID(value) ||
        !heap_owns(array->shape) || !heap_owns(array->elements)) {
        return false;
    }
    const Shape *shape = table->buckets[array->shape->hash >> (32 - table->bits)];
    while (heap_owns(shape) && shape != array->shape) {
        shape = shape->next_in_table;
    }
    JSValue prototype = JS_GetPrototype(js, value);
    JS_FreeValue(js, prototype);
    return shape == array->shape && shape->node.kind == NODE_SHAPE &&
           shape->prototype == JS_VALUE_GET_PTR(prototype) && array->length == 3 &&
           array->capacity >= 3 && is_int(array->elements[2], 13);
}

static bool check_indexed(JSValueConst value) {
    const Object *object = JS_VALUE_GET_PTR(value);
    const Shape *shape = object->shape;
    return shape->count == 1 && shape->entries[0].name == (INDEX_MARK | 14) &&
           shape->entries[0].flags == JS_PROP_C_W_E && heap_owns(object->properties) &&
           is_int(object->properties[0], 15) && heap_owns(shape_block(shape)) &&
           is_inside(shape->entries, shape_block(shape));
}

static bool check_maps(const JSValue *samples) {
    for (JSClassID i = MAP; i <= WEAK_SET; i++) {
        if (JS_GetClassID(samples[i]) != JS_GetClassID(samples[MAP]) + i - MAP) {
            return false;
        }
    }
    const Map *map = ((const Object *)JS_VALUE_GET_PTR(samples[MAP]))->map;
    if (!heap_owns(map) || !heap_owns(map->entries.next) || !heap_owns(map->table)) {
        return false;
    }
    const MapEntry *entry = map_entry_at(map->entries.next);
    return map->count == 1 && entry->link.next == &map->entries && !entry->next_in_table &&
           (map->table[0] == entry || map->table[1] == entry) && is_int(entry->key, 21) &&
           is_int(entry->value, 22);
}

static bool is_sample_coroutine(const Coroutine *call) {
    return call->node.kind == NODE_COROUTINE && call->argc == 1 && !call->is_done &&
           call->slots == (const JSValue *)(call + 1) && is_int(call->slots[0], 42) &&
           call->locals == call->slots + 1 && call->stack_end > call->locals &&
           call->captured >= (void *)call->stack_end && is_inside((char *)call->captured - 1, call);
}

/* All that the samples hold is younger than `first`. */
static bool find_nodes(JSRuntime *machine, const Node *first, PrivateLayout *layout) {
    const Link *link = &first->link;
    while (!is_inside(link, machine)) {
        if (!heap_owns(link->next) || link->next->previous != link) {
            return false;
        }
        layout->knows_coroutines |= is_sample_coroutine((const Coroutine *)node_at(link));
        link = link->next;
    }
    layout->nodes = (Link *)link;
    return true;
}

bool private_layout_find(JSContext *js, PrivateLayout *layout) {
    JSRuntime *machine = JS_GetRuntime(js);
    bool found =
        find_shapes(machine, layout) && find_start(js, layout) && find_threshold(machine, layout);
    JSValue first = JS_NewObject(js);
    JSValue list = JS_Eval(js, SAMPLES, strlen(SAMPLES), "", JS_EVAL_TYPE_GLOBAL);
    JSValue samples[SAMPLE_COUNT];
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        samples[i] = JS_GetPropertyUint32(js, list, i);
        JS_FreeValue(js, samples[i]); // the list holds it
    }
    layout->object_class = JS_GetClassID(samples[INDEXED]);
    layout->array_class = JS_GetClassID(samples[ARRAY]);
    layout->map_class = JS_GetClassID(samples[MAP]);
    found = found && check_array(js, samples[ARRAY], layout->shapes) &&
            check_indexed(samples[INDEXED]) && check_maps(samples) &&
            find_polls(js, samples[FUNCTION], layout) &&
            find_nodes(machine, JS_VALUE_GET_PTR(first), layout);
    JS_FreeValue(js, list);
    JS_FreeValue(js, first);
    return found;
}
