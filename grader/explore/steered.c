#include "explore/steered.h"

enum { PRESENT_RANK = INT32_MAX };

typedef struct {
    Zone *zone;
    Instant present; // what the next reading will be
} Knowledge;

static Knowledge *knowledge_of(const Runtime *runtime) {
    return runtime->world_data;
}

const Zone *steered_zone(const Runtime *runtime) {
    return knowledge_of(runtime)->zone;
}

uint64_t steered_skip_zone(const Runtime *runtime) {
    const Knowledge *knowledge = knowledge_of(runtime);
    FINGERPRINT_SKIP(*knowledge);
    fingerprint_skip(knowledge->zone, zone_size(knowledge->zone));
    int64_t waited_ms = runtime->clock.ideal_ms - runtime->clock.work_ms;
    return HASH(knowledge->present.floor - waited_ms, knowledge->present.ceiling - waited_ms);
}

static const Steering *steering_of(const Runtime *runtime) {
    return (const Steering *)runtime->run->world;
}

int steered_pick(Runtime *runtime, Choice choice) {
    int option = steering_of(runtime)->pick(runtime, choice);
    runtime->run->tally.races++;
    return option;
}

/* A worker runs in the midst of something that the main thread does, which no place tells. */
void steered_visit(Runtime *runtime, Place place, bool at_choice) {
    if (place != NOWHERE && runtime_is_main(runtime) && steering_of(runtime)->visit) {
        steering_of(runtime)->visit(runtime, place, at_choice);
    }
}

static int choose(Runtime *runtime, Choice choice) {
    steered_visit(runtime, choice.place, true);
    return steered_pick(runtime, choice);
}

static void begin(Runtime *runtime) {
    Knowledge *knowledge = heap_new(Knowledge);
    *knowledge = (Knowledge){zone_new(), {PRESENT_RANK, 0, runtime->run->lag_ms}};
    runtime->world_data = knowledge;
}

static Instant instant_of(const Runtime *runtime, const Reading *reading) {
    int64_t floor = reading->ideal_ms - reading->work_ms;
    return (Instant){reading->rank, floor, floor + reading->slack_ms + runtime->run->lag_ms};
}

/* The present, once the zone knows its limit. */
static Instant limited_present(Runtime *runtime) {
    Knowledge *knowledge = knowledge_of(runtime);
    const Clock *clock = &runtime->clock;
    if (clock->limit) {
        zone_constrain(&knowledge->zone, knowledge->present, instant_of(runtime, clock->limit),
                       clock->limit_ms);
    }
    return knowledge->present;
}

/* A moment is its reading's instant plus this. */
static int64_t offset_of(Moment moment) {
    return moment.from->work_ms + moment.plus_ms;
}

static void stamp(Runtime *runtime, Reading *reading) {
    limited_present(runtime);
    zone_rename(knowledge_of(runtime)->zone, PRESENT_RANK, reading->rank);
    if (runtime->clock.limit &&
        reading->earlier) { // or each reading would keep a row for its limit
        zone_tidy(knowledge_of(runtime)->zone, instant_of(runtime, reading->earlier));
    }
}

static void forget_between(Runtime *runtime, Instant instant, const Reading *earlier,
                           const Reading *later) {
    Knowledge *knowledge = knowledge_of(runtime);
    Instant before = earlier ? instant_of(runtime, earlier) : instant;
    zone_forget(&knowledge->zone, instant, earlier ? &before : NULL,
                later ? instant_of(runtime, later) : knowledge->present);
}

static void forget(Runtime *runtime, const Reading *reading) {
    forget_between(runtime, instant_of(runtime, reading), reading->earlier, reading->later);
}

static bool has_io_on_its_way(const Runtime *runtime) {
    FOR_EACH_REQUEST(request, runtime) {
        if (request->polls < request->trips) {
            return true;
        }
    }
    return false;
}

static bool not_after(Runtime *runtime, Moment left, Moment right, Place place) {
    Zone **zone = &knowledge_of(runtime)->zone;
    Instant early = instant_of(runtime, left.from);
    Instant late = instant_of(runtime, right.from);
    int64_t most = offset_of(right) - offset_of(left);
    bool could_hold = -zone_bound(*zone, late, early) <= most;
    bool could_fail = zone_bound(*zone, early, late) > most;
    steered_visit(runtime, place, could_hold && could_fail);
    if (!could_hold || !could_fail) {
        return could_hold;
    }
    if (steered_pick(runtime, (Choice){CHOICE_CLOCK, 2, has_io_on_its_way(runtime), NOWHERE}) ==
        0) {
        zone_constrain(zone, early, late, most);
        return true;
    }
    zone_constrain(zone, late, early, -most - 1);
    return false;
}

bool steered_could_be_past(Runtime *runtime, Moment moment) {
    clock_ideal_ms(runtime); // the first print may still be owed
    Instant now = limited_present(runtime);
    return -zone_bound(steered_zone(runtime), now, instant_of(runtime, moment.from)) <=
           runtime->clock.work_ms - offset_of(moment);
}

void steered_assume_past(Runtime *runtime, Moment moment) {
    Instant now = limited_present(runtime);
    zone_constrain(&knowledge_of(runtime)->zone, instant_of(runtime, moment.from), now,
                   runtime->clock.work_ms - offset_of(moment));
}

/* The present gets new bounds, so it is a new instant that follows the old one. */
static void wait_until(Runtime *runtime, Moment expiry) {
    Knowledge *knowledge = knowledge_of(runtime);
    Instant past = {PRESENT_RANK - 1, knowledge->present.floor, knowledge->present.ceiling};
    zone_rename(knowledge->zone, PRESENT_RANK, past.rank);
    knowledge->present.floor = runtime->clock.ideal_ms - runtime->clock.work_ms;
    knowledge->present.ceiling =
        knowledge->present.floor + runtime->clock.slack_ms + runtime->run->lag_ms;
    forget_between(runtime, past, runtime->clock.latest, NULL);
    steered_assume_past(runtime, expiry);
}

World steered_world(void) {
    return (World){.begin = begin,
                   .stamp = stamp,
                   .forget = forget,
                   .not_after = not_after,
                   .wait_until = wait_until,
                   .choose = choose,
                   .next_finished = steered_next_finished};
}
