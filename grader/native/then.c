/* The functions and methods of Promise. */
#include "native/promise.h"

Promise *lg_promise_new(int line) {
    native.line = line;
    return promise_create();
}

void lg_resolve_with(int line, Promise *promise, const void *value) {
    native_expect_object(line, promise, TAG_PROMISE);
    promise_complete(promise, (Settlement){.value = value});
}

void lg_reject_with(int line, Promise *promise, const char *reason) {
    native_expect_object(line, promise, TAG_PROMISE);
    promise_complete(promise, (Settlement){reason, line, true});
}

Promise *lg_promise_resolve(int line, const void *value) {
    native.line = line;
    return promise_of(value);
}

Promise *lg_promise_reject(int line, const char *reason) {
    Promise *promise = promise_create();
    lg_reject_with(line, promise, reason);
    return promise;
}

static Promise *chain(Promise *promise, Reaction reaction) {
    native_expect_object(reaction.closure.line, promise, TAG_PROMISE);
    native_expect_lasting(reaction.closure.arg);
    reaction.derived = promise_create();
    return promise_subscribe(promise, reaction);
}

static Settlement react_then(const Reaction *reaction, Settlement settlement) {
    return settlement.threw ? settlement : closure_call(reaction->closure, 0, settlement.value);
}

static Settlement react_catch(const Reaction *reaction, Settlement settlement) {
    return settlement.threw ? closure_call(reaction->closure, 0, settlement.value) : settlement;
}

/* Gives back what `finally` held on to: the value in `data`, thrown if `index` is set. */
static Settlement resume_after_finally(const Reaction *reaction, Settlement cleanup) {
    Settlement held = {reaction->data, cleanup.line, reaction->index != 0};
    return cleanup.threw ? cleanup : held;
}

static Settlement react_finally(const Reaction *reaction, Settlement settlement) {
    Completion cleanup = closure_call(reaction->closure, 0, NULL);
    if (cleanup.threw) {
        return cleanup;
    }
    Reaction resume = {.react = resume_after_finally,
                       .call = reaction->call,
                       .closure.line = reaction->closure.line,
                       .data = (void *)settlement.value,
                       .index = settlement.threw};
    return (Settlement){.value = chain(promise_of(cleanup.value), resume)};
}

Promise *lg_promise_then(int line, Promise *promise, struct lg_handler handler, const void *arg) {
    Closure closure = closure_of_handler(line, handler, arg);
    return chain(promise, (Reaction){.react = react_then, .call = "then", .closure = closure});
}

Promise *lg_promise_catch(int line, Promise *promise, struct lg_handler handler, const void *arg) {
    Closure closure = closure_of_handler(line, handler, arg);
    return chain(promise, (Reaction){.react = react_catch, .call = "catch", .closure = closure});
}

Promise *lg_promise_finally(int line, Promise *promise, struct lg_handler handler,
                            const void *arg) {
    Closure closure = closure_of_handler(line, handler, arg);
    return chain(promise,
                 (Reaction){.react = react_finally, .call = "finally", .closure = closure});
}

typedef struct {
    Promise *promise;
    size_t missing;
    const void *values[];
} Gathering;

static Settlement react_all(const Reaction *reaction, Settlement settlement) {
    Gathering *gathering = reaction->data;
    gathering->values[reaction->index] = settlement.value;
    if (settlement.threw) {
        promise_complete(gathering->promise, settlement);
    } else if (--gathering->missing == 0) {
        promise_complete(gathering->promise, (Settlement){.value = gathering->values});
    }
    return settlement;
}

static Settlement react_race(const Reaction *reaction, Settlement settlement) {
    promise_complete(reaction->data, settlement);
    return settlement;
}

static void subscribe_to_each(int line, Promise *const *promises, size_t count, Reaction reaction) {
    native_expect_given(line, promises || count == 0, "the array of promises");
    reaction.closure.line = line;
    for (reaction.index = 0; reaction.index < count; reaction.index++) {
        native_expect_object(line, promises[reaction.index], TAG_PROMISE);
        promise_subscribe(promises[reaction.index], reaction);
    }
}

Promise *lg_promise_all(int line, Promise *const *promises, size_t count) {
    // The spare slot keeps even an empty array of values inside its block.
    Gathering *gathering = heap_alloc0(sizeof(Gathering) + (count + 1) * sizeof(void *));
    gathering->promise = promise_create();
    gathering->missing = count;
    subscribe_to_each(line, promises, count,
                      (Reaction){.react = react_all, .call = "then", .data = gathering});
    if (count == 0) {
        promise_complete(gathering->promise, (Settlement){.value = gathering->values});
    }
    return gathering->promise;
}

Promise *lg_promise_race(int line, Promise *const *promises, size_t count) {
    Promise *winner = promise_create();
    subscribe_to_each(line, promises, count,
                      (Reaction){.react = react_race, .call = "then", .data = winner});
    return winner;
}
