#include "native/events.h"

#include "io/ports.h"
#include "native/process.h"

typedef struct Listener {
    struct Listener *next;
    char *event;
    Closure closure;
    int holders; // the emitter, and each emit that has yet to pass it
    bool once, spent;
} Listener;

static const EmitterKind PLAIN = {.name = "an emitter"};

Emitter *emitter_create(const EmitterKind *kind, void *source) {
    Emitter *emitter = heap_new(Emitter);
    emitter->tag = TAG_EMITTER;
    emitter->kind = kind;
    emitter->source = source;
    return emitter;
}

void emitter_expect_kind(int line, const Emitter *emitter, const EmitterKind *kind) {
    native_expect_object(line, emitter, TAG_EMITTER);
    if (emitter->kind != kind) {
        native_refuse("this call needs %s, and was given %s", kind->name, emitter->kind->name);
    }
}

/* A listener for an event that never comes would give a wrong key in silence. */
static void expect_event(int line, const Emitter *emitter, const char *event) {
    native_expect_object(line, emitter, TAG_EMITTER);
    native_expect_given(line, event, "the event's name");
    const char *const *events = emitter->kind->events;
    if (events && !g_strv_contains(events, event)) {
        native_refuse("%s does not emit \"%s\"; use one of: %s", emitter->kind->name, event,
                      g_strjoinv(", ", (char **)events));
    }
    if (strcmp(event, "newListener") == 0 || strcmp(event, "removeListener") == 0) {
        native_refuse("the C API has no \"%s\" event; write this exercise in JavaScript", event);
    }
}

static bool listens_to(const Listener *listener, const char *event) {
    return strcmp(listener->event, event) == 0;
}

size_t emitter_count(const Emitter *emitter, const char *event) {
    size_t count = 0;
    for (const Listener *listener = emitter->listeners; listener; listener = listener->next) {
        count += listens_to(listener, event);
    }
    return count;
}

bool emitter_has_listener(const Emitter *emitter, const char *event) {
    return emitter_count(emitter, event) > 0;
}

static void let_go(Listener *listener) {
    if (--listener->holders == 0) {
        heap_free(listener->event);
        heap_free(listener);
    }
}

/* The link that points to `listener`, or the one at the end of the list. */
static Listener **link_to(Emitter *emitter, const Listener *listener) {
    Listener **link = &emitter->listeners;
    while (*link && *link != listener) {
        link = &(*link)->next;
    }
    return link;
}

static Listener *find_latest(const Emitter *emitter, const char *event, Closure wanted) {
    Listener *latest = NULL;
    for (Listener *each = emitter->listeners; each; each = each->next) {
        if (listens_to(each, event) && each->closure.function == wanted.function &&
            each->closure.arg == wanted.arg) {
            latest = each;
        }
    }
    return latest;
}

/* An event target follows its list as that changes, which a snapshot cannot show. */
static void expect_changeable(const Emitter *emitter) {
    for (const Listener *each = emitter->listeners; each; each = each->next) {
        if (emitter->kind->is_event_target && each->holders > 1) {
            native_refuse("the listeners of %s cannot change while it emits; do that on a tick",
                          emitter->kind->name);
        }
    }
}

static void add_listener(Emitter *emitter, const char *event, Closure closure, bool once) {
    expect_event(closure.line, emitter, event);
    expect_changeable(emitter);
    bool returns =
        closure.shape == LG_SHAPE_RETURNS_VALUE || closure.shape == LG_SHAPE_RETURNS_PROMISE;
    if (emitter->kind->is_event_target && returns) { // Node would await it
        native_refuse("a listener of %s must return void", emitter->kind->name);
    }
    if (emitter->kind->is_event_target && find_latest(emitter, event, closure)) {
        return;
    }
    if (emitter->kind != &PLAIN) { // the exercise may emit its own events while a local lives
        native_expect_lasting(closure.arg);
    }
    Listener *listener = heap_new(Listener);
    listener->event = heap_copy(event, strlen(event));
    listener->closure = closure;
    listener->holders = 1;
    listener->once = once;
    *link_to(emitter, NULL) = listener;
    if (emitter->kind->on_listen) {
        emitter->kind->on_listen(emitter, event);
    }
}

static void remove_listener(Emitter *emitter, Listener *listener) {
    Listener **link = link_to(emitter, listener);
    if (*link) {
        *link = listener->next;
        if (emitter->kind->on_last_gone && !emitter_has_listener(emitter, listener->event)) {
            emitter->kind->on_last_gone(emitter, listener->event);
        }
        let_go(listener);
    }
}

static Outcome rethrow(void *completion) {
    return process_finish_callback(*(Completion *)completion);
}

void throw_on_tick(Completion thrown) {
    Completion *kept = heap_new(Completion);
    *kept = thrown;
    int outer_line = native.line;
    native.line = thrown.line;
    runtime_next_tick(native.runtime, (Callback){rethrow, heap_free, kept});
    native.line = outer_line;
}

static Completion notify(Emitter *emitter, Listener *listener, const void *value, bool deferred) {
    Closure closure = listener->closure;
    if (listener->once) {
        listener->spent = true;
        remove_listener(emitter, listener);
    }
    if (deferred) {
        runtime_next_tick(native.runtime, closure_callback(closure, value));
        return (Completion){0};
    }
    Completion completion = closure_call(closure, 0, value);
    if (completion.threw && emitter->kind->is_event_target) {
        throw_on_tick(completion);
        return (Completion){0};
    }
    return completion;
}

/* Walks a snapshot, as Node does: a listener that is removed meanwhile still runs, and one that is
 * added does not. */
static Completion notify_all(Emitter *emitter, const char *event, const void *value,
                             bool deferred) {
    size_t count = emitter_count(emitter, event);
    if (count == 0) {
        bool is_error = strcmp(event, "error") == 0;
        return (Completion){value ? value : "Unhandled error.", native.line, is_error};
    }
    Listener **snapshot = heap_alloc(count * sizeof(Listener *));
    size_t taken = 0;
    for (Listener *listener = emitter->listeners; listener; listener = listener->next) {
        if (listens_to(listener, event)) {
            listener->holders++;
            snapshot[taken++] = listener;
        }
    }
    Completion completion = {0};
    for (size_t index = 0; index < taken; index++) {
        if (!completion.threw && !snapshot[index]->spent) {
            completion = notify(emitter, snapshot[index], value, deferred);
        }
        let_go(snapshot[index]);
    }
    heap_free(snapshot);
    return completion;
}

static Outcome emit_postponed_close(void *emitter) {
    return process_finish_callback(emitter_call(emitter, "close", NULL));
}

Completion emitter_call(Emitter *emitter, const char *event, const void *value) {
    if (runtime_postpones_close(native.runtime) && strcmp(event, "close") == 0) {
        port_close(port_new(native.runtime, (Callback){emit_postponed_close, NULL, emitter}));
        return (Completion){0};
    }
    return notify_all(emitter, event, value, false);
}

Emitter *lg_emitter_new(int line) {
    native.line = line;
    return emitter_create(&PLAIN, NULL);
}

void lg_on(int line, Emitter *emitter, const char *event, struct lg_handler listener,
           const void *arg) {
    add_listener(emitter, event, closure_of_handler(line, listener, arg), false);
}

void lg_once(int line, Emitter *emitter, const char *event, struct lg_handler listener,
             const void *arg) {
    add_listener(emitter, event, closure_of_handler(line, listener, arg), true);
}

void lg_off(int line, Emitter *emitter, const char *event, struct lg_handler listener,
            const void *arg) {
    Closure wanted = closure_of_handler(line, listener, arg);
    expect_event(line, emitter, event);
    expect_changeable(emitter);
    Listener *latest = find_latest(emitter, event, wanted);
    if (latest) {
        remove_listener(emitter, latest);
    }
}

bool lg_emit(int line, Emitter *emitter, const char *event, const void *value) {
    expect_event(line, emitter, event);
    bool heard = emitter_has_listener(emitter, event);
    Completion completion =
        notify_all(emitter, event, value, runtime_defers_listeners(native.runtime));
    if (completion.threw) {
        native.line = completion.line;
        native_throw(completion.value);
    }
    return heard;
}
