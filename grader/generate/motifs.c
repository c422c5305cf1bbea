#include "generate/motifs.h"

#include <glib.h>

static const Motif MOTIFS[] = {
    {"source-order", .sketches = {"t .", "p .", "0 ."}},
    {"timeout-zero-sync", .sketches = {"0 .", "0 t"}},
    {"timeout-before-microtasks", .sketches = {"0 p", "0 t", "j 0"}},
    {"immediate-sync", .sketches = {"i .", "i p"}},
    {"immediate-before-ticks", .sketches = {"i t", "t i"}},
    {"promise-before-tick", .sketches = {"p t", "j t", "t p"}},
    {"first-written-wins", .sketches = {"p t", "j t"}},
    {"shared-microtask-fifo", .sketches = {"p t", "t j t"}},
    {"tick-preempts-jobs", .sketches = {"p(. t) p", "j(t j)", "p(. t) +"}},
    {"jobs-after-each-tick", .sketches = {"t(. p) t", "t j t", "t(p t)"}},
    {"drain-between-phases", .sketches = {"i(. t) i", "0(. p) 0", "i(j .) i"}},
    {"timeout-always-first", .sketches = {"0 i", "i 0"}, .needs_race = true},
    {"immediate-always-first", .sketches = {"0 i", "i 0"}, .needs_race = true},
    {"timeout-first-in-io", .sketches = {"r(0 i)", "r(i 0)", "s(0 i)"}},
    // `readFile` is sure to lose to an immediate, but not on Node 26.
    {"io-before-immediate", .sketches = {"s i", "i s"}, .needs_race = true},
    {"timers-in-creation-order", .sketches = {"2 1", "1 0"}},
    {"emit-async", .sketches = {"e .", "t e"}},
    {"esm-like-commonjs", .sketches = {"t p", "j t"}, .needs_javascript = true,
     .needs_module = true},
    {"executor-async", .sketches = {"x + ."}, .needs_javascript = true},
    {"async-body-deferred", .sketches = {"a(. w .) ."}, .needs_javascript = true},
    {"await-blocks-caller", .sketches = {"a(. w .) .", "a(w .) ."}, .needs_javascript = true},
    {"await-three-jobs", .sketches = {"a(. w .) p", "a(w .) j", "a(w .) p +"},
     .needs_javascript = true},
    {.id = "never-waits-for-thread", .beyond = "a full thread pool"},
    {.id = "close-in-close-phase", .beyond = "a server or a stream"},
    {.id = "worker-starts-at-once", .beyond = "a worker"},
};

const Motif *motif_named(const char *id) {
    for (size_t i = 0; i < G_N_ELEMENTS(MOTIFS); i++) {
        if (g_str_equal(MOTIFS[i].id, id)) {
            return &MOTIFS[i];
        }
    }
    return NULL;
}
