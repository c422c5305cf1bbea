#include "key/upgrade.h"

#include "key/race.h"

#include <stdlib.h>
#include <string.h>

static int number_in(const GMatchInfo *match, int group) {
    g_autofree char *digits = g_match_info_fetch(match, group);
    return digits ? (int)strtol(digits, NULL, 10) : 0;
}

/* Such as "the 10 ms setTimeout on line 4". A word with neither number is prose. */
static void find_calls(const GRegex *pattern, const char *sentence, CallSite calls[RIVAL_CALLS]) {
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(pattern, sentence, 0, &match);
    for (int found = 0; found < RIVAL_CALLS && g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *call = g_match_info_fetch(match, 2);
        CallSite site = {g_intern_string(call), number_in(match, 3), number_in(match, 1)};
        if (site.line > 0 || site.delay_ms > 0) {
            calls[found++] = site;
        }
    }
}

static Race race_of_sentence(const GRegex *pattern, const char *sentence) {
    static const char *const OPENINGS[RACE_KINDS] = {
        [RACE_SLOW_PRINT] = "The first line that Node prints is slow: this time it took ",
        [RACE_JUST_DUE] = "The clock had just reached ",
        [RACE_NOT_YET_DUE] = "The clock had not quite reached ",
        [RACE_CLOSE_TIMERS] = "This time ",
        [RACE_IO_DONE] = "The thread pool happened to have finished ",
        [RACE_IO_NOT_DONE] = "The thread pool had not finished ",
    };
    Race race = {.kind = NO_RACE};
    for (RaceKind kind = 0; kind < RACE_KINDS; kind++) {
        if (OPENINGS[kind] && g_str_has_prefix(sentence, OPENINGS[kind])) {
            race.kind = kind;
            race.ms = (int)strtol(sentence + strlen(OPENINGS[kind]), NULL, 10);
            find_calls(pattern, sentence, race.calls);
        }
    }
    return race;
}

static bool are_twins(const cJSON *left, const cJSON *right) {
    return json_int(left, "line", 0) == json_int(right, "line", 0) &&
           json_int(left, "queued_in", 0) == json_int(right, "queued_in", 0) &&
           g_strcmp0(json_string(left, "call"), json_string(right, "call")) == 0;
}

/* These keys did not mark the callbacks at the edges of a gap. One that is gone after a gap, with
 * no run of its own, is taken to have run in it; and a twin that follows it, to have been queued in
 * it, as the links of a chain are. */
static void upgrade_task(cJSON *task, const cJSON *previous, const cJSON *steps) {
    const cJSON *last = cJSON_GetArrayItem(steps, json_int(task, "left_in", 0));
    if (json_int(task, "ran_in", 0) < 0 && json_int(last, "skipped", 0) > 0) {
        cJSON_AddTrueToObject(task, "left_unseen");
    } else if (json_is_true(previous, "left_unseen") && are_twins(previous, task)) {
        cJSON_AddTrueToObject(task, "queued_unseen");
    }
}

static void upgrade_trace(const GRegex *pattern, const cJSON *trace) {
    const cJSON *steps = json_field(trace, "steps");
    cJSON *item = NULL;
    cJSON_ArrayForEach(item, steps) {
        if (json_string(item, "race")) {
            Race race = race_of_sentence(pattern, json_string(item, "race"));
            cJSON_ReplaceItemInObjectCaseSensitive(item, "race", race_to_json(&race));
        }
    }
    const cJSON *previous = NULL;
    cJSON_ArrayForEach(item, json_field(trace, "tasks")) {
        upgrade_task(item, previous, steps);
        previous = item;
    }
}

/* Its name may say so. If not, this belief changes its output wherever it matters. */
static bool is_module(const cJSON *key) {
    const char *name = json_string(key, "source_name");
    bool found = name && g_str_has_suffix(name, ".mjs");
    const cJSON *what_if = NULL;
    cJSON_ArrayForEach(what_if, json_field(key, "variants")) {
        found |= g_strcmp0(json_string(what_if, "id"), "esm-like-commonjs") == 0;
    }
    return found;
}

void key_upgrade(cJSON *key) {
    if (!cJSON_IsObject(key)) {
        return;
    }
    g_autoptr(GRegex) pattern =
        g_regex_new("the (?:(\\d+) ms )?([\\w.]*\\w)(?: on line (\\d+))?", 0, 0, NULL);
    cJSON_AddBoolToObject(key, "is_module", is_module(key));
    if (json_string(key, "margin_advice")) {
        CallSite calls[RIVAL_CALLS] = {0};
        find_calls(pattern, json_string(key, "margin_advice"), calls);
        cJSON_AddItemToObject(key, "margin_calls", calls_to_json(calls));
    }
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, json_field(key, "orders")) {
        upgrade_trace(pattern, json_field(order, "trace"));
    }
}
