/* A worker's standard output, or its standard error. Only the main thread can print, so the worker
 * sends it what it writes; and until that is acknowledged, it holds back what it writes next. */
#pragma once

#include "loop/handle.h"

typedef struct WorkerOutput WorkerOutput;

/* The worker's runtime owns it. `to` is the port of the main thread that prints. */
WorkerOutput *worker_output_new(Runtime *worker, Handle *to, bool is_error);
void worker_output_write(WorkerOutput *output, const char *bytes, size_t size);
/* Sends what is held back. */
void worker_output_flush(WorkerOutput *output);
