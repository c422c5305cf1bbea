/* What a program sees of the clock. A loop on the date must end, so reading it often is work. */
#include "loop/state.h"

enum { FREE_READINGS = 16 };

#define EPOCH_MS INT64_C(1700000000000)

/* A skewed run differs in all that a program cannot rely on. Its dates run ahead by a little more
 * after each wait and each piece of work. Between two readings of the date it does real work
 * instead, or a short busy loop would end early. */
enum { SKEWED_START_MS = 23, SLOW_READINGS = 3 };
#define SKEWED_EPOCH_MS INT64_C(5273737373737) // in 2137, past any date that a program may name

/* A brisk run reads the date as often as Node can, for as long as that is affordable. */
enum { BRISK_READINGS_PER_MS = 30000, MOST_BRISK_READINGS = 2000000 };

int runtime_spin(Runtime *runtime, bool counts) {
    runtime->clock.is_spinning = true;
    bool is_charged = runtime->clock.dates_read == FREE_READINGS;
    runtime->clock.use.date_turns |= counts;
    return is_charged && runtime->run->pace == PACE_BRISK ? BRISK_READINGS_PER_MS - 1 : 0;
}

static int cost_of_reading_ms(Runtime *runtime) {
    Clock *clock = &runtime->clock;
    bool skewed = runtime->run->skewed;
    if (clock->dates_read < FREE_READINGS) {
        clock->dates_read++;
        return skewed && clock->dates_read > 1 && clock->dates_read <= SLOW_READINGS;
    }
    work_begin_afresh(runtime);
    clock->use.date_turns |= !clock->is_spinning;
    if (runtime->run->pace == PACE_BRISK && !clock->is_spinning &&
        clock->brisk_dates < MOST_BRISK_READINGS) {
        return ++clock->brisk_dates % BRISK_READINGS_PER_MS == 0;
    }
    return skewed ? 2 : 1;
}

int64_t runtime_uptime_ms(Runtime *runtime) {
    Clock *clock = &runtime->clock;
    clock_advance(runtime, cost_of_reading_ms(runtime), 0);
    clock->use.dates = true;
    clock->is_spinning = false;
    int64_t now_ms = clock_ideal_ms(runtime);
    runtime->run->tally.last_date_ms = now_ms;
    now_ms = MAX(now_ms, MAX(clock->fired_ms, clock->heard_ms));
    tally_note(&runtime->run->tally, (uint64_t)now_ms);
    return now_ms + (runtime->run->skewed ? SKEWED_START_MS + clock->skew_ms : 0);
}

int64_t runtime_date_now(Runtime *runtime) {
    return (runtime->run->skewed ? SKEWED_EPOCH_MS : EPOCH_MS) + runtime_uptime_ms(runtime);
}
