#include "native/promise.h"

#include "loop/rejections.h"
#include "native/process.h"

/* Small, since an endless chain makes millions and none can be freed. */
struct lg_promise {
    Tag tag;
    bool resolved; // its fate is sealed, though it may be waiting for a promise that it adopted
    bool settled, rejected, handled;
    union {
        Reaction *reactions; // while pending: the latest first
        const void *value;
    };
    Rejection *unhandled;
};

Promise *promise_create(void) {
    Promise *promise = heap_new(Promise);
    promise->tag = TAG_PROMISE;
    return promise;
}

static Outcome run_reaction(void *data) {
    const Reaction *reaction = data;
    const Promise *source = reaction->source;
    int outer_line = native.line;
    native.line = reaction->closure.line;
    Settlement given = {source->value, native.line, source->rejected};
    Settlement result = reaction->react(reaction, given);
    if (reaction->derived) {
        promise_complete(reaction->derived, result);
    }
    native.line = outer_line;
    return RETURNED;
}

/* A trace shows the job at the line that subscribed, not at the one that settled the promise. */
static void queue_reaction(Reaction *reaction) {
    int outer_line = native.line;
    native.line = reaction->closure.line;
    runtime_queue_job(native.runtime, reaction->call,
                      (Callback){run_reaction, heap_free, reaction});
    native.line = outer_line;
}

static Outcome report_unhandled(void *data) {
    const Settlement *rejection = data;
    return process_report_rejection(rejection->value, rejection->line);
}

static void track_rejection(Promise *promise, Settlement settlement) {
    Settlement *rejection = heap_new(Settlement);
    rejection->value = settlement.value;
    rejection->line = settlement.line;
    promise->unhandled =
        rejection_track(native.runtime, (Callback){report_unhandled, heap_free, rejection});
}

static Reaction *reverse(Reaction *reactions) {
    Reaction *reversed = NULL;
    while (reactions) {
        Reaction *rest = reactions->next;
        reactions->next = reversed;
        reversed = reactions;
        reactions = rest;
    }
    return reversed;
}

static void settle(Promise *promise, Settlement settlement) {
    Reaction *waiting = reverse(promise->reactions);
    promise->settled = true;
    promise->rejected = settlement.threw;
    promise->value = settlement.value;
    if (promise->rejected && !promise->handled) {
        track_rejection(promise, settlement);
    }
    while (waiting) {
        Reaction *reaction = waiting;
        waiting = g_steal_pointer(&reaction->next);
        queue_reaction(reaction);
    }
}

static Reaction *copy_reaction(Reaction reaction, Promise *source) {
    Reaction *copy = heap_new(Reaction);
    *copy = reaction;
    copy->source = source;
    return copy;
}

Promise *promise_subscribe(Promise *promise, Reaction reaction) {
    Reaction *copy = copy_reaction(reaction, promise);
    promise->handled = true;
    if (promise->unhandled) {
        rejection_handled(native.runtime, g_steal_pointer(&promise->unhandled),
                          (Callback){process_report_handled, NULL, promise});
    }
    if (promise->settled) {
        queue_reaction(copy);
    } else {
        copy->next = promise->reactions;
        promise->reactions = copy;
    }
    return reaction.derived;
}

static Settlement finish_adoption(const Reaction *reaction, Settlement settlement) {
    settle(reaction->data, settlement);
    return settlement;
}

/* Adoption spends one job on subscribing, and so two in all. */
static Settlement begin_adoption(const Reaction *reaction, Settlement settlement) {
    Reaction follow = *reaction;
    follow.react = finish_adoption;
    promise_subscribe(reaction->source, follow);
    return settlement;
}

void promise_complete(Promise *promise, Settlement settlement) {
    if (promise->resolved) {
        return;
    }
    native_expect_lasting(settlement.value);
    promise->resolved = true;
    if (settlement.threw || !native_has_tag(settlement.value, TAG_PROMISE)) {
        settle(promise, settlement);
    } else if (settlement.value == promise) {
        const char *reason = "Chaining cycle detected for promise #<Promise>";
        settle(promise, (Settlement){reason, native.line, true});
    } else {
        Reaction adoption = {
            .react = begin_adoption, .call = "then", .closure.line = native.line, .data = promise};
        queue_reaction(copy_reaction(adoption, (Promise *)settlement.value));
    }
}

Promise *promise_of(const void *value) {
    if (native_has_tag(value, TAG_PROMISE)) {
        return (Promise *)value;
    }
    Promise *promise = promise_create();
    promise_complete(promise, (Settlement){.value = value});
    return promise;
}
