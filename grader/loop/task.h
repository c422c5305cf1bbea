/* A callback while it waits. Front ends only embed a Task; all else here is the runtime's own. */
#pragma once

#include "loop/runtime.h"
#include "machine/fingerprint.h"
#include "machine/hash.h"

typedef struct {
    GList link; // for the queue that it waits in; `link.data` is whatever embeds the task
    Callback callback;
    TaskKind kind;
    Label serial; // counts the program's scheduling calls, so it is the same on equal histories
    int traced;   // its index in the trace
} Task;

/* What a task is, for traces and wrong rules. */
typedef struct {
    TaskKind kind;
    const char *call;       // Node's name for what queued it; static
    int delay_ms;           // timers
    bool no_delay;          // timers: the program asked for less than 1 ms
    bool repeats;           // timers
    int trips;              // I/O
    Duration duration;      // I/O: how long it holds a thread of the pool; zero if it is quick
    bool gives_way;         // I/O: a lookup of a name, which libuv lets other calls pass
    const Runtime *runs_on; // if that is another thread
    int line;               // unless it is the one that is running
} TaskOrigin;

void task_init(Runtime *runtime, Task *task, void *owner, Callback callback, TaskOrigin origin);
/* Runs the callback, and does not release it. The task may be freed meanwhile. */
Outcome task_run(Runtime *runtime, const Task *task);
/* Runs it for the last time. */
Outcome task_finish(Runtime *runtime, const Task *task);
/* Runs a function of the Program as a task. */
Outcome task_run_once(Runtime *runtime, Outcome (*run)(void *data), TaskOrigin origin);
void task_cancel(Runtime *runtime, const Task *task);

/* Counts a callback that is about to run, and ends a run that has had too many. */
void task_count(Runtime *runtime);

/* A queue of tasks that are blocks of their own. */
void tasks_add(Runtime *runtime, GQueue *tasks, Callback callback, TaskOrigin origin);
Outcome tasks_finish_first(Runtime *runtime, GQueue *tasks);
void tasks_cancel_all(Runtime *runtime, GQueue *tasks);
