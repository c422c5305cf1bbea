#include "runner/stalls.h"

#include "runner/errand.h"
#include "runner/survey.h"

typedef struct {
    const Order *order;
    int longest_ms;
} Question;

/* A stall also changes the dates that a program reads, which a wider lag does not. */
static bool might_print(Runtime *runtime, Conditions conditions, const Order *order) {
    Found found = search_orders(
        runtime, (SearchOptions){.conditions = conditions, .max_schedules = SIDE_SCHEDULES});
    g_autoptr(GPtrArray) orders = found.orders;
    return found.end != SEARCH_COMPLETE || found.use.dates || orders_find(orders, order) >= 0;
}

static cJSON *find_stall(Runtime *runtime, Conditions conditions, const void *data,
                         GError **error G_GNUC_UNUSED) {
    const Question *question = data;
    while (conditions.lag_ms < question->longest_ms) {
        int least_ms = conditions.lag_ms + 1;
        conditions.lag_ms = MIN(2 * least_ms, question->longest_ms);
        if (might_print(runtime, conditions, question->order)) {
            return cJSON_CreateNumber(least_ms);
        }
    }
    return cJSON_CreateNumber(NO_STALL);
}

int stall_needed_ms(const Exercise *exercise, const Order *order, int longest_ms) {
    g_autoptr(cJSON) stall = errand_run(exercise, find_stall, &(Question){order, longest_ms}, NULL);
    return stall ? stall->valueint : exercise->settings->lag_ms + 1;
}
