/* Loading a program and running it, any number of times. */
#pragma once

#include "loop/chance.h"
#include "loop/world.h"
#include "loop/wrong_rule.h"

typedef struct Tracer Tracer;

enum { MAX_CALLBACKS = 2000000, BRIEF_CALLBACKS = 10000 };

/* How fast the machine is, where the lag model leaves that open. */
typedef enum {
    PACE_ANY,
    PACE_FASTEST, // nothing drifts, and all work takes its least time
    PACE_BRISK,   // and turns of the loop and readings of the date are as quick as Node's can be
} Pace;

typedef struct {
    int node_version;
    int lag_ms;
    const WrongRule *rule; // or NULL
    bool brief;            // the run is cut short after BRIEF_CALLBACKS
    bool never_ends;       // a run that is silent at MAX_CALLBACKS is taken at its author's word
    bool slow_io;          // I/O may take any time at all, though not for ever
    bool skewed;           // dates, turns and addresses differ from those of any other run
    Chance chance;
    Pace pace;
    Tracer *tracer; // or NULL; only in a run that no search goes back into
} Conditions;

typedef enum {
    RUN_GOING,
    RUN_ENDED,     // it has an order, though perhaps one that never ends
    RUN_REFUSED,   // see run_refusal()
    RUN_CUT_SHORT, // a brief run
    RUN_DROPPED,   // by its world
} RunStatus;

/* Makes the process's one runtime, and has `load` set its program. */
Runtime *runtime_load(void (*load)(Runtime *runtime, const void *data), const void *data,
                      GError **error);

/* Goes back to the newly loaded program, and runs it. `world` must outlive the run. */
RunStatus runtime_run(Runtime *runtime, const World *world, Conditions conditions);

/* After RUN_ENDED. The caller owns it. */
Order *run_order(const Runtime *runtime);
/* The program's working folder, as an absolute path. Static. */
const char *run_folder(void);
/* Makes it another than the process's, which need not exist. Before loading. */
void run_set_folder(const char *path);

/* Ends the run by a long jump back to runtime_run(). */
G_GNUC_NORETURN void run_stop(Runtime *runtime, RunStatus status);
G_GNUC_NORETURN void run_never_ends(Runtime *runtime);
