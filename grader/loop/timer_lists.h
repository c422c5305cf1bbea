/* Node's timer lists: one for each delay, in a priority queue by expiry and then by age. */
#pragma once

#include "loop/clock.h"
#include "machine/fingerprint.h"

typedef struct TimerList TimerList;

struct TimerList {
    int delay_ms;
    GQueue timers;

    // While it is in the priority queue:
    Reading *keyed_at; // it expires delay_ms after this; NULL while it is out
    size_t position;
    Label birth;
    TimerList *older, *younger;

    bool is_current; // new timers of its delay join it
    TimerList *next_in_bucket;
};

typedef struct {
    TimerList **queue; // a binary heap
    size_t queued;
    TimerList *youngest;
    uint32_t births;
    uint64_t hash; // of the queue's keys, in order of age

    TimerList **buckets;
    size_t bucket_count, current_count;

    int armed, with_ref, running;
    struct Timer *picked; // the one that is about to fire
} Timers;

/* Every list that has a timer, in an order that does not depend on the clock. */
#define FOR_EACH_TIMER_LIST(list, timers_)                                 \
    for (size_t bucket = 0; bucket < (timers_)->bucket_count; bucket++)    \
        for (const TimerList *(list) = (timers_)->buckets[bucket]; (list); \
             (list) = (list)->next_in_bucket)

static inline TimerList *timer_lists_soonest(const Timers *timers) {
    return timers->queued > 0 ? timers->queue[0] : NULL;
}

static inline Moment timer_list_expiry(const TimerList *list) {
    return (Moment){list->keyed_at, list->delay_ms};
}

/* The current list for a delay, or NULL. */
TimerList *timer_lists_find(const Timers *timers, int delay_ms);
/* A new current list, which is not in the priority queue yet. The caller frees it. */
TimerList *timer_lists_add(Timers *timers, int delay_ms);
void timer_lists_retire(Timers *timers, TimerList *list);

/* Each compares expiries, so each may be a choice. */
void timer_lists_enqueue(Runtime *runtime, TimerList *list, Reading *keyed_at);
void timer_lists_dequeue(Runtime *runtime, TimerList *list);
