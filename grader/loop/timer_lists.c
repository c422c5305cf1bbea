#include "loop/state.h"
#include "machine/hash.h"

/* Finding a list by its delay */

static TimerList **bucket_of(const Timers *timers, int delay_ms) {
    return &timers->buckets[HASH(delay_ms) % timers->bucket_count];
}

static void put_in_bucket(Timers *timers, TimerList *list) {
    TimerList **bucket = bucket_of(timers, list->delay_ms);
    list->next_in_bucket = *bucket;
    *bucket = list;
}

static void add_buckets(Timers *timers) {
    TimerList **old = timers->buckets;
    size_t old_count = timers->bucket_count;
    timers->bucket_count = MAX(8, 2 * old_count);
    timers->buckets = heap_alloc0(timers->bucket_count * sizeof(TimerList *));
    for (size_t i = 0; i < old_count; i++) {
        for (TimerList *list = old[i], *next = NULL; list; list = next) {
            next = list->next_in_bucket;
            put_in_bucket(timers, list);
        }
    }
    heap_free(old);
}

TimerList *timer_lists_find(const Timers *timers, int delay_ms) {
    TimerList *list = timers->buckets ? *bucket_of(timers, delay_ms) : NULL;
    while (list && list->delay_ms != delay_ms) {
        list = list->next_in_bucket;
    }
    return list;
}

TimerList *timer_lists_add(Timers *timers, int delay_ms) {
    if (timers->current_count++ == timers->bucket_count) {
        add_buckets(timers);
    }
    TimerList *list = heap_new(TimerList);
    list->delay_ms = delay_ms;
    list->is_current = true;
    put_in_bucket(timers, list);
    return list;
}

void timer_lists_retire(Timers *timers, TimerList *list) {
    if (!list->is_current) {
        return;
    }
    TimerList **link = bucket_of(timers, list->delay_ms);
    while (*link != list) {
        link = &(*link)->next_in_bucket;
    }
    *link = list->next_in_bucket;
    list->is_current = false;
    timers->current_count--;
}

/* The order of age. Its hash is made of neighbouring pairs, so that equal orders have equal hashes
 * however they came about. */

static uint64_t pair_hash(const TimerList *older, const TimerList *younger) {
    return younger ? HASH(older ? older->delay_ms : 0, younger->delay_ms, younger->keyed_at->rank)
                   : 0;
}

static void add_youngest(Timers *timers, TimerList *list) {
    list->birth = label_of(timers->births++);
    list->older = timers->youngest;
    list->younger = NULL;
    if (list->older) {
        list->older->younger = list;
    }
    timers->youngest = list;
    timers->hash ^= pair_hash(list->older, list);
}

static void remove_from_ages(Timers *timers, TimerList *list) {
    timers->hash ^= pair_hash(list->older, list) ^ pair_hash(list, list->younger) ^
                    pair_hash(list->older, list->younger);
    if (list->older) {
        list->older->younger = list->younger;
    }
    *(list->younger ? &list->younger->older : &timers->youngest) = list->older;
}

/* The priority queue */

static bool goes_before(Runtime *runtime, const TimerList *list, const TimerList *other) {
    if (runtime->run->world->any_due_list) {
        return false;
    }
    Moment expiry = timer_list_expiry(list);
    expiry.plus_ms += list->birth > other->birth; // the older one wins a tie
    int races = runtime->run->tally.races;
    bool before =
        runtime->run->world->not_after(runtime, expiry, timer_list_expiry(other), NOWHERE);
    if (runtime->run->tally.races > races) {
        tracer_note_close_timers(runtime, before ? list : other, before ? other : list);
    }
    return before;
}

static void put_at(Timers *timers, size_t position, TimerList *list) {
    timers->queue[position] = list;
    list->position = position;
}

static size_t rise(Runtime *runtime, size_t hole, const TimerList *list) {
    Timers *timers = &runtime->timers;
    while (hole > 0 && goes_before(runtime, list, timers->queue[(hole - 1) / 2])) {
        put_at(timers, hole, timers->queue[(hole - 1) / 2]);
        hole = (hole - 1) / 2;
    }
    return hole;
}

static size_t sink(Runtime *runtime, size_t hole, const TimerList *list) {
    Timers *timers = &runtime->timers;
    for (size_t child = 2 * hole + 1; child < timers->queued; child = 2 * hole + 1) {
        child += child + 1 < timers->queued &&
                 goes_before(runtime, timers->queue[child + 1], timers->queue[child]);
        if (goes_before(runtime, list, timers->queue[child])) {
            break;
        }
        put_at(timers, hole, timers->queue[child]);
        hole = child;
    }
    return hole;
}

void timer_lists_enqueue(Runtime *runtime, TimerList *list, Reading *keyed_at) {
    Timers *timers = &runtime->timers;
    list->keyed_at = reading_hold(keyed_at);
    add_youngest(timers, list);
    timers->queue = heap_realloc(timers->queue, ++timers->queued * sizeof(TimerList *));
    put_at(timers, rise(runtime, timers->queued - 1, list), list);
}

void timer_lists_dequeue(Runtime *runtime, TimerList *list) {
    Timers *timers = &runtime->timers;
    remove_from_ages(timers, list);
    reading_drop(runtime, g_steal_pointer(&list->keyed_at));
    TimerList *last = g_steal_pointer(&timers->queue[--timers->queued]);
    if (last != list) {
        put_at(timers, sink(runtime, rise(runtime, list->position, last), last), last);
    }
    list->position = 0;
    list->older = list->younger = NULL;
}
