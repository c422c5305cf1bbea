/* Event emitters: the exercise's own, and those inside the process, a handle and a stream. */
#pragma once

#include "native/callbacks.h"

typedef struct {
    const char *name;          // for messages, such as "a stream"
    const char *const *events; // all that it emits, ended by NULL; NULL allows any
    void (*on_listen)(Emitter *emitter, const char *event);    // may be NULL
    void (*on_last_gone)(Emitter *emitter, const char *event); // of its listeners; may be NULL
    bool is_event_target; // as in Node: a listener is added once, and its error waits for a tick
} EmitterKind;

struct lg_emitter {
    Tag tag;
    const EmitterKind *kind;
    void *source; // the runtime's object behind it, if any
    struct Listener *listeners;
};

/* The emitter lasts to the end of the run. */
Emitter *emitter_create(const EmitterKind *kind, void *source);
/* Begins a call from `line`, and refuses an object that is not an emitter of this kind. */
void emitter_expect_kind(int line, const Emitter *emitter, const EmitterKind *kind);

size_t emitter_count(const Emitter *emitter, const char *event); // of listeners
bool emitter_has_listener(const Emitter *emitter, const char *event);
/* Calls the listeners now, until one throws. An "error" that has no listener is thrown. */
Completion emitter_call(Emitter *emitter, const char *event, const void *value);
/* What Node does with the error of a port's listener. */
void throw_on_tick(Completion thrown);
