/* Holding back Ctrl-C and its kin until processes and scratch files are gone. Holds nest. */
#pragma once

#include <stdbool.h>

void interrupts_hold(void);
/* Whether one has come: the holder should then clean up, and release. */
bool interrupt_is_pending(void);
/* The last release lets a pending one end the program. */
void interrupts_release(void);
/* For a child process, after fork: drops the holds that it inherited. */
void interrupts_reset(void);
