/* The functions of loopgrade_worker.h. */
#pragma once

#include "native/state.h"

#include "loopgrade_worker.h"

/* The exercise is loaded, and its variables are as each worker will find them. */
void workers_remember_variables(void);

/* In load.c: the program of a thread. */
Program native_program(Outcome (*run)(void *data), void *data);
