#include "loop/chance.h"

#include "loop/state.h"

/* Later numbers are ordinary ones, so that a loop which draws until it gets a new value ends. */
enum { STEERED_NUMBERS = 64 };

static ChanceUse use; // outside the run's heap, so that it outlasts each run

ChanceUse chance_use(void) {
    return use;
}

/* Each bit of the result depends on every bit of both, even if they are small numbers. */
static uint64_t scrambled(uint64_t seed, uint64_t index) {
    static const uint64_t GOLDEN = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = (seed + 1) * GOLDEN + index;
    for (int round = 0; round < 3; round++) {
        bits = (bits ^ bits >> 31) * GOLDEN;
    }
    return bits ^ bits >> 31;
}

double runtime_random(Runtime *runtime) {
    use.random = true;
    uint64_t index = runtime->run->random_numbers++;
    uint64_t draw = (uint64_t)runtime->run->chance.draw;
    double plain = (double)(scrambled(draw, index) >> 11) * 0x1p-53;
    if (draw == 0 || index >= STEERED_NUMBERS) {
        return plain;
    }
    if (draw <= EXTREME_DRAWS) { // all low, all high, and the two ways to alternate
        double margin = (1 + plain) * 1e-5;
        return (draw + (draw > 2 ? index : 0)) % 2 ? margin : 1 - margin;
    }
    uint64_t stride = scrambled(0, index) | 1; // odd, so it reaches every part
    return ((double)((draw * stride + (stride >> 32)) % SPREAD_DRAWS) + plain) / SPREAD_DRAWS;
}

int64_t runtime_calendar_shift_ms(const Runtime *runtime) {
    static const uint64_t TEN_YEARS_MS = UINT64_C(3653) * 24 * 3600 * 1000;
    uint64_t draw = (uint64_t)runtime->run->chance.draw;
    return draw == 0 ? 0 : (int64_t)(scrambled(draw, UINT64_MAX) % TEN_YEARS_MS);
}

const char *runtime_time_zone(Runtime *runtime) {
    static const char *const ZONES[] = {"UTC", "EAST-14", "WEST12", "HALF-5:45",
                                        "WINTER5SUMMER,M3.2.0,M11.1.0"};
    use.random = true;
    return ZONES[(size_t)runtime->run->chance.draw % G_N_ELEMENTS(ZONES)];
}

int64_t runtime_either(Runtime *runtime, int64_t usual, int64_t other) {
    use.either = true;
    return runtime->run->skewed ? other : usual;
}

int runtime_quirk(Runtime *runtime) {
    use.quirk = true;
    return runtime->run->chance.quirk;
}
