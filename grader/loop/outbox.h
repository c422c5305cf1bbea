/* A worker as the main thread sees it: what it has sent, and the step that it will take next. */
#pragma once

#include "loop/state.h"

/* The most that each takes. None is known to take any time at all. */
enum { BIRTH_MS = 300, TRANSIT_MS = 20, END_MS = 100 };

/* Later than any run, and far from overflow. */
#define NEVER_MS (INT64_MAX / 2)

/* Tasks that arrive together. The outbox owns it. */
typedef struct {
    GList link;
    Handle *to;
    GQueue tasks;
    Period period;
    bool is_prior; // to the next mail for the worker, which has gone on without that
} Parcel;

#define FOR_EACH_PARCEL(parcel, worker)                                         \
    for (Parcel * (parcel) = parcel_at((worker)->thread.outbox.head); (parcel); \
         (parcel) = parcel_at((parcel)->link.next))

static inline Parcel *parcel_at(const GList *link) {
    return link ? link->data : NULL;
}

static inline bool parcel_is_end(const Parcel *parcel) {
    return parcel->to == parcel->to->peer->thread.end;
}

/* Empties `tasks`, which may be NULL. */
Parcel *parcel_new(Handle *to, GQueue *tasks, Period period);
/* The first for a handle of the main thread, or NULL. */
Parcel *outbox_first_for(const Handle *handle);
/* This parcel arrives, and so has all that was sent before it. */
void outbox_arrive(Parcel *parcel);

/* Whether what comes in this period has surely come; and the latest that may have. */
bool period_is_over(const Runtime *runtime, Period period);
int64_t reach_ms(const Runtime *runtime);

/* How many of a thread's handles would hear another. */
int listening_handles(const Runtime *runtime);

/* When a worker can take its next step: at NEVER_MS, if it cannot. */
Period worker_next_step(const Runtime *worker);
/* Whether that step is the same whatever the main thread sends first. */
bool worker_is_decided(const Runtime *worker);
void worker_take_step(Runtime *worker);
/* Does all that is no choice by now: steps that are decided or overdue, and overdue arrivals. */
void worker_catch_up(Runtime *worker);
