/* A stack of saved copies of the run's heap. Only the top one is kept whole; the others are the
 * differences that lead back to them. */
#pragma once

void snapshot_push(void);
/* Makes the heap what it was when the top snapshot was taken. */
void snapshot_restore(void);
void snapshot_pop(void);
