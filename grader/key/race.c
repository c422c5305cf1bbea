#include "key/race.h"

#include "key/names.h"

static const char *const RACE_NAMES[RACE_KINDS] = {
    "none",      "slow-print",  "just-due",       "not-yet-due",    "close-timers",
    "io-done",   "io-not-done", "ready-together", "write-held",     "releases",
    "same-file", "threads",     "socket-kept",    "closed-together"};

cJSON *calls_to_json(const CallSite calls[RIVAL_CALLS]) {
    cJSON *json = cJSON_CreateArray();
    for (int i = 0; i < RIVAL_CALLS && calls[i].call; i++) {
        cJSON *site = json_append_object(json);
        cJSON_AddStringToObject(site, "call", calls[i].call);
        cJSON_AddNumberToObject(site, "line", calls[i].line);
        cJSON_AddNumberToObject(site, "delay_ms", calls[i].delay_ms);
    }
    return json;
}

void calls_from_json(const cJSON *json, CallSite calls[RIVAL_CALLS]) {
    for (int i = 0; i < RIVAL_CALLS; i++) {
        const cJSON *site = cJSON_GetArrayItem(json, i);
        calls[i] = (CallSite){g_intern_string(json_string(site, "call")), json_int(site, "line", 0),
                              json_int(site, "delay_ms", 0)};
    }
}

cJSON *race_to_json(const Race *race) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind", RACE_NAMES[race->kind]);
    if (race->ms > 0) {
        cJSON_AddNumberToObject(json, "ms", race->ms);
    }
    cJSON_AddItemToObject(json, "calls", calls_to_json(race->calls));
    return json;
}

Race race_from_json(const cJSON *json) {
    Race race = {.kind = NO_RACE};
    if (json) {
        race.kind = name_index(RACE_NAMES, RACE_KINDS, json_string(json, "kind"));
        race.ms = json_int(json, "ms", 0);
        calls_from_json(json_field(json, "calls"), race.calls);
    }
    return race;
}
