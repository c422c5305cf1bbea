/* Stops a run that takes too long or dies of a signal, by refusing it. */
#pragma once

/* Once to a process. Outside a run, those signals still end the process. */
void watchdog_start(void);
/* A new run, or a new schedule of a search, has the whole time limit. */
void watchdog_reset(void);
