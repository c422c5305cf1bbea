/* What the files that implement loopgrade.h share. The API mirrors Node's globals, so it has one
 * current run. */
#pragma once

#define LG_IMPLEMENTATION
#include "loop/runtime.h"
#include "loopgrade.h"

typedef struct lg_emitter Emitter;
typedef struct lg_promise Promise;

/* Saved and restored with the run's heap. Each thread has its own. */
typedef struct {
    Runtime *runtime;
    const char *source;
    Emitter *process;
    Emitter *parent_port;  // in a worker
    char *unfinished_line; // likewise; see native_write()
    size_t unfinished_size;
    struct Catcher *catcher; // where a throw lands
    uintptr_t stack_top;     // the exercise's frames lie below this; 0 between callbacks
    struct Kept *kept;
    struct NetServer *servers;
    char *strtok_rest;
    int pool_size; // as the exercise has set it, or 0
    int line; // of the exercise's latest call; 0 between callbacks, so that equal states are equal
} NativeState;

extern NativeState native;

/* The first field of each object that an exercise holds. The values are arbitrary, and unlikely to
 * begin any block of the exercise's own. */
typedef enum {
    TAG_NONE,
    TAG_TIMEOUT = 0x6c67f701,
    TAG_IMMEDIATE,
    TAG_PROMISE,
    TAG_EMITTER,
    TAG_BLOCK,
} Tag;

bool native_has_tag(const void *object, Tag tag);

/* Standard output. A worker's goes out by whole lines, since libc writes a line in several parts,
 * which could otherwise arrive apart. */
void native_write(const char *bytes, size_t size);
void native_flush(void);

/* Refuses the exercise, pointing at the current line. */
G_GNUC_NORETURN void native_refuse(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* These begin a call from `line`, and refuse the exercise if the argument is not what it must be.
 * `what` names it, such as "the path". */
void native_expect_object(int line, const void *object, Tag tag);
static inline void native_expect_given(int line, bool given, const char *what) {
    native.line = line;
    if (!given) {
        native_refuse("%s must not be NULL", what);
    }
}

/* Refuses a pointer to a local variable, which would be dead by the time that it is used. */
void native_expect_lasting(const void *pointer);

/* Takes a block of the run's heap, and returns equal bytes that last to the end of the run. Equal
 * blocks are kept once, so a loop that reads one file over and over does not grow. */
const void *native_keep(void *block, size_t size);
const char *native_keep_text(char *text);
