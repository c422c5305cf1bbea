/* Node's Worker: a thread, with a port for messages on each side. The parent has a second port, for
 * `online`, output and `error`, and the two race. Messages are text, so that threads share nothing.
 */
#pragma once

#include "io/ports.h"

typedef struct Worker Worker;

typedef enum {
    WORKER_ONLINE,
    WORKER_MESSAGE,
    WORKER_ERROR,      // with the text from worker_note_failure()
    WORKER_EXIT,       // with the code, in decimal
    WORKER_PORT_CLOSE, // only in the worker
} WorkerEvent;

/* Node's name for it; static. */
const char *worker_event_name(WorkerEvent event);

/* `text` is borrowed. */
typedef struct {
    Outcome (*hear)(void *data, WorkerEvent event, const char *text);
    void *data;
} WorkerListener;

/* The run owns it. Give its thread a Program, and then start it. `has_own_file` says that this is
 * not the exercise's. `data`, which may be NULL, is for the worker and must last. */
Worker *worker_new(Runtime *parent, WorkerListener listener, const char *data, bool has_own_file);
Runtime *worker_thread(const Worker *worker);
void worker_start(Worker *worker);
/* NULL on the main thread. */
Worker *worker_of(const Runtime *runtime);
int worker_id(const Worker *worker);

/* For either side, which `runtime` says. */
Port *worker_port(const Worker *worker, const Runtime *runtime);
void worker_post(Worker *worker, const Runtime *runtime, const char *text);

/* For the parent. */

/* `online` comes only to one who asks for it, which spares the search many races. This fails if it
 * may have come and gone. */
bool worker_expect_online(Worker *worker);
void worker_set_ref(Worker *worker, bool has_ref);
void worker_terminate(Worker *worker);

/* For the worker. */

const char *worker_data(const Worker *worker);
void worker_set_inner_listener(Worker *worker, WorkerListener listener);
/* It is about to crash, and this is what it threw. */
void worker_note_failure(Worker *worker, const char *text);
