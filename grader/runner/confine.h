/* Having the kernel confine this process, for good. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int processor_seconds;
    int memory_mib; // beyond what the process has already
} Limits;

/* From here on the process can compute, get memory, write to its standard output and error, and
 * exit. Every other system call fails with EPERM. It needs no privilege. The process must have one
 * thread. After a failure it may be partly confined, and must run nothing. */
bool confine(Limits limits, GError **error);
