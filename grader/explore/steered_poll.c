/* Which I/O has finished, in the steered world. Only a call's last trip can be seen, so the others
 * are never a choice. Instead a request stands for every way in which it may have got on: at best
 * it has made a trip in each poll, and at worst `trips_done`, only those that were overdue. */
#include "explore/steered.h"
#include "loop/loop.h"
#include "machine/hash.h"

static bool could_be_on_last_trip(const Request *request) {
    return request->polls == request->trips;
}

static bool could_finish(const Runtime *runtime, const Request *request) {
    return could_be_on_last_trip(request) && pool_lets_finish(runtime, request);
}

static bool must_finish(const Request *request) {
    return request->overdue && request->trips_done == request->trips - 1;
}

/* NULL past the last. */
static Request *nth_that_could_finish(const Runtime *runtime, int index) {
    FOR_EACH_REQUEST(request, runtime) {
        if (could_finish(runtime, request) && index-- == 0) {
            return request;
        }
    }
    return NULL;
}

static bool could_wake_for_timer(Runtime *runtime) {
    const TimerList *soonest = timer_lists_soonest(&runtime->timers);
    return soonest &&
           (runtime->run->slow_io || steered_could_be_past(runtime, timer_list_expiry(soonest)));
}

/* Whether leaving the poll now would lead only to another that is just like it, unless a timer is
 * due. A call that is still on an earlier trip gains from each turn. */
static bool has_no_reason_to_return(const Runtime *runtime) {
    bool blocks = loop_would_block(runtime) && !pool_could_wait_again(runtime);
    FOR_EACH_REQUEST(request, runtime) {
        blocks &= could_be_on_last_trip(request);
    }
    return blocks;
}

/* The poll has blocked until a request finished, or else until a timer was due. */
static void end_blocking(Runtime *runtime, bool by_request) {
    const TimerList *soonest = timer_lists_soonest(&runtime->timers);
    if (!soonest) {
        return;
    }
    if (runtime->run->slow_io) {
        (by_request ? clock_wait_at_most : clock_wait_until)(runtime, timer_list_expiry(soonest));
    } else if (!by_request) {
        steered_assume_past(runtime, timer_list_expiry(soonest));
    }
}

/* The next request to deliver, or NULL to end the phase. */
static Request *choose_next(Runtime *runtime) {
    bool blocks = has_no_reason_to_return(runtime);
    int ready = 0;
    bool may_end = !blocks || could_wake_for_timer(runtime);
    FOR_EACH_REQUEST(request, runtime) {
        if (could_finish(runtime, request)) {
            ready++;
            may_end &= !must_finish(request);
        }
    }
    if (ready == 0) {
        return NULL;
    }
    int options = ready + may_end;
    steered_visit(runtime, HASH(PHASE_POLL, 0, 0), options > 1);
    Request *chosen = nth_that_could_finish(runtime, 0);
    if (options > 1) {
        int option = steered_pick(runtime, (Choice){.kind = CHOICE_FINISHED, .count = options});
        chosen = nth_that_could_finish(runtime, option);
        tracer_note_io(runtime, chosen ? chosen : nth_that_could_finish(runtime, 0), chosen);
    }
    if (blocks) {
        end_blocking(runtime, chosen != NULL);
    }
    return chosen;
}

static void finish_overdue_trips(Runtime *runtime) {
    FOR_EACH_REQUEST(request, runtime) {
        if (request->overdue && !must_finish(request)) {
            request->overdue = false;
            request->trips_done++;
            request->trip_began_ms = clock_ideal_ms(runtime);
        }
    }
}

Request *steered_next_finished(Runtime *runtime) {
    Request *request = choose_next(runtime);
    if (!request) {
        finish_overdue_trips(runtime);
    }
    return request;
}
