/* The fields of QuickJS's private structures that state.c needs, as they lie in its builds of
 * late 2025. They are only ever read, and private_layout_find() checks each one first. */
#pragma once

#include <quickjs.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Link {
    struct Link *previous, *next;
} Link;

typedef enum { NODE_OBJECT, NODE_CODE, NODE_SHAPE, NODE_VARIABLE, NODE_COROUTINE } NodeKind;

/* The start of all that the cycle collector knows. */
typedef struct {
    int references;
    uint8_t kind : 4;
    uint8_t flags;
    uint16_t class_id; // of an object
    Link link;
} Node;

typedef struct {
    uint32_t next_in_table : 26, flags : 6;
    JSAtom name; // JS_ATOM_NULL once it is deleted
} ShapeEntry;

/* The names of an object's properties. It does not begin its block: a table of them comes first. */
typedef struct {
    Node node;
    uint8_t is_shared;
    uint32_t hash; // of an address, among other things
    uint32_t table_mask, capacity, count, deleted;
    void *next_in_table;
    void *prototype;
    ShapeEntry entries[];
} Shape;

/* The name of a property that is a small index. */
#define INDEX_MARK (UINT32_C(1) << 31)

typedef struct {
    int references, is_deleted;
    Link link;
    void *next_in_table;
    JSValue key, value;
} MapEntry;

typedef struct {
    int is_weak;
    Link entries;
    uint32_t count;
    MapEntry **table;
} Map;

typedef struct {
    Node node;
    uint32_t weak_references;
    Shape *shape;
    JSValue *properties; // one for each entry of the shape; a getter and a setter take as much room
    union {
        Map *map;
        uint32_t capacity;
    };
    JSValue *elements; // NULL in an array that keeps them as properties
    uint32_t length;
} Object;

/* A call of an async function or a generator. */
typedef struct {
    Node node;
    JSValue self;
    int argc, must_throw, is_done;
    JSValue settlers[2];
    void *caller;
    JSValue function;
    JSValue *slots, *locals; // the arguments, the locals and the stack follow this structure,
    void *captured;          // and end here
    const uint8_t *position;
    int argument_count, mode;
    JSValue *stack_end; // NULL while it runs
} Coroutine;

/* The start of a JSRuntime. */
typedef struct {
    JSMallocFunctions functions;
    JSMallocState allocated;
    const char *info;
    int table_size, atom_count, atom_capacity, resize_at;
    uint32_t *table;
    int **atoms; // each begins with its count of references; odd where there is none
} RuntimeStart;

/* The end of a JSRuntime. */
typedef struct {
    uint8_t strip_flags;
    int bits, size, count;
    Shape **buckets;
    void *opaque;
} ShapeTable;

/* The end of a JSContext. */
typedef struct {
    int polls_left; // until the interrupt handler is called
    Link modules;
    void *compilers[2];
    void *opaque;
} ContextEnd;

typedef struct {
    Link *nodes; // a ring, to which new ones are added last
    ShapeTable *shapes;
    RuntimeStart *start;
    size_t *collect_at;
    int *polls_left;
    JSClassID object_class, array_class, map_class; // Set, WeakMap and WeakSet follow Map
    bool knows_coroutines; // before November 2025 they were laid out otherwise
} PrivateLayout;

static inline Node *node_at(const Link *link) {
    return (Node *)((const char *)link - offsetof(Node, link));
}

static inline const void *shape_block(const Shape *shape) {
    return (const uint32_t *)shape - (shape->table_mask + 1);
}

static inline MapEntry *map_entry_at(const Link *link) {
    return (MapEntry *)((const char *)link - offsetof(MapEntry, link));
}

/* For a context that has run no program yet. False if anything is not where it should be. */
bool private_layout_find(JSContext *js, PrivateLayout *layout);
