/* Brent's way to find a cycle: keep the state at each lap whose number is a power of two, and
 * compare the later ones with it. A state is every byte of the heap, the stack and the registers,
 * so a match is a proof. */
#include "loop/laps.h"

#include "loop/run.h"
#include "loop/state.h"
#include "machine/heap.h"
#include "machine/refusal.h"

#include <string.h>

enum { MOST_LAPS = 20000, FIRST_KEPT_LAP = 16, LONGEST_CYCLE = 64 };

static int laps_used;

/* Outside the run's heap and off the stack, or they would be part of what they describe. */
static SavedStack present, kept;
static Region kept_heap;

void laps_renew(void) {
    laps_used = 0;
}

static size_t size_of(const SavedStack *stack) {
    return (size_t)(stack->base - stack->top);
}

static bool is_as_kept(Region heap) {
    return present.top == kept.top && heap.size == kept_heap.size &&
           memcmp((char *)present.landing, (char *)kept.landing, sizeof kept.landing) == 0 &&
           memcmp(present.bytes, kept.bytes, size_of(&kept)) == 0 &&
           memcmp(heap.start, kept_heap.start, heap.size) == 0;
}

static void keep(Region heap) {
    g_free(kept.bytes);
    g_free(kept_heap.start);
    kept = present;
    present.bytes = NULL;
    kept_heap = (Region){g_memdup2(heap.start, heap.size), heap.size};
}

/* The two counters that a lap itself moves are no part of the state. */
static __attribute__((noinline)) void look(Runtime *runtime) {
    Tally *tally = &runtime->run->tally;
    Meter meter = runtime->clock.meter;
    int laps = tally->laps;
    runtime->clock.meter = (Meter){0};
    tally->laps = 0;

    Region regions[MAX_REGIONS];
    heap_regions(regions);
    bool repeats = laps > FIRST_KEPT_LAP && is_as_kept(regions[0]);
    if ((laps & (laps - 1)) == 0) {
        keep(regions[0]);
    }
    g_clear_pointer(&present.bytes, g_free);

    runtime->clock.meter = meter;
    tally->laps = laps;
    if (repeats) {
        run_never_ends(runtime);
    }
}

/* Returns whether this lap is one to look at. Another thread could end the loop. */
static __attribute__((noinline)) bool count(Runtime *runtime) {
    Tally *tally = &runtime->run->tally;
    if (++laps_used > MOST_LAPS) {
        refuse("it is still computing when the limit on steps is reached");
    }
    tally->laps = tally->lapping_callback == tally->callbacks ? tally->laps + 1 : 1;
    tally->lapping_callback = tally->callbacks;
    int since_kept = tally->laps - (1 << (g_bit_storage((gulong)tally->laps) - 1));
    return tally->laps >= FIRST_KEPT_LAP && since_kept <= LONGEST_CYCLE &&
           runtime->run->threads.started == 0;
}

/* This frame is saved too, so it must hold no count. */
void laps_count(Runtime *runtime) {
    if (count(runtime)) {
        stack_save(&present, runtime->run->threads.stack_base, g_malloc);
        look(runtime);
    }
}
