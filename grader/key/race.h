/* How timing decided a step that could have gone either way. explain/races.c has the sentences. */
#pragma once

#include "base/json.h"

/* A call that queues a callback. */
typedef struct {
    const char *call; // interned; NULL if it is unknown
    int line;         // 0 if unknown
    int delay_ms;     // 0 unless it sets a timer
} CallSite;

typedef enum {
    NO_RACE,
    RACE_SLOW_PRINT,      // the first print took `ms`
    RACE_JUST_DUE,        // the timer of calls[0]
    RACE_NOT_YET_DUE,     // likewise
    RACE_CLOSE_TIMERS,    // calls[0] fell due before calls[1]
    RACE_IO_DONE,         // the work of calls[0]
    RACE_IO_NOT_DONE,     // likewise
    RACE_READY_TOGETHER,  // sockets, in one poll phase
    RACE_WRITE_HELD,      // or not
    RACE_RELEASES,        // whether a socket's end comes with its last data
    RACE_SAME_FILE,       // calls[0] reached a file while calls[1] was at work on it
    RACE_THREADS,         // how far a worker had got
    RACE_SOCKET_KEPT,     // or closed, where releases differ
    RACE_CLOSED_TOGETHER, // a server's connections
    RACE_KINDS
} RaceKind;

enum { RIVAL_CALLS = 2 };

typedef struct {
    RaceKind kind;
    int ms;
    CallSite calls[RIVAL_CALLS];
} Race;

/* The caller owns the JSON. Reading takes NULL for none. */
cJSON *calls_to_json(const CallSite calls[RIVAL_CALLS]);
void calls_from_json(const cJSON *json, CallSite calls[RIVAL_CALLS]);
cJSON *race_to_json(const Race *race);
/* Its kind is RACE_KINDS if the JSON is malformed. */
Race race_from_json(const cJSON *json);
