/* A stack of saved copies of the run's heap. Only the top one is kept whole; the others are the
 * differences that lead back to them. */
#pragma once

#include <stdbool.h>

enum { SNAPSHOT_STRETCH = 4096 };

void snapshot_push(void);
/* Makes the heap what it was when the top snapshot was taken. */
void snapshot_restore(void);
void snapshot_pop(void);

/* One snapshot at a time may be marked, and can then be asked about until it is popped. */
void snapshot_push_marked(void);
/* The heap proper as it was then. The caller frees it. */
char *snapshot_copy_marked(void);
/* For each stretch of that heap, whether it may be different now. Static. */
const bool *snapshot_changed_since_mark(void);
