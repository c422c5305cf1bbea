/* Node's `worker_threads` for C exercises. loopgrade.h has the rules of the API.
 *
 * As in Node, threads share nothing: each worker has its own copy of the exercise's global and
 * static variables, as they were before the program began. Data and messages are text. */
#ifndef LOOPGRADE_WORKER_H
#define LOOPGRADE_WORKER_H

#include "loopgrade.h"

struct lg_emitter *lg_worker_new(int line, struct lg_handler script, const char *data);
void lg_worker_post_message(int line, struct lg_emitter *emitter, const char *text);
struct lg_promise *lg_worker_terminate(int line, struct lg_emitter *emitter);
void lg_worker_set_ref(int line, struct lg_emitter *emitter, bool has_ref);
struct lg_emitter *lg_parent_port(int line);
void lg_parent_port_post_message(int line, const char *text);
void lg_parent_port_close(int line);
int lg_thread_id(void);

#ifndef LG_IMPLEMENTATION

typedef struct lg_emitter Worker;

/* `f` is the worker's script, and gets a copy of `data`, which may be NULL. A worker emits
 * "online", "message", "error", and "exit" with its code as text. worker_terminate promises that
 * code. */
#define worker_new(f, data) lg_worker_new(LG_LINE, LG_HANDLER(f), data)
#define worker_on(worker, event, f, arg) emitter_on(worker, event, f, arg)
#define worker_post_message(worker, text) lg_worker_post_message(LG_LINE, worker, text)
#define worker_terminate(worker) lg_worker_terminate(LG_LINE, worker)
#define worker_ref(worker) lg_worker_set_ref(LG_LINE, worker, true)
#define worker_unref(worker) lg_worker_set_ref(LG_LINE, worker, false)

/* In a worker. Its port emits "message" and "close". */
#define parent_port_on(event, f, arg) emitter_on(lg_parent_port(LG_LINE), event, f, arg)
#define parent_port_once(event, f, arg) emitter_once(lg_parent_port(LG_LINE), event, f, arg)
#define parent_port_post_message(text) lg_parent_port_post_message(LG_LINE, text)
#define parent_port_close() lg_parent_port_close(LG_LINE)

#define thread_id() lg_thread_id() // 0 on the main thread

#endif
#endif
