/* Which parts of the heap may differ from the top snapshot. In a small heap, all of it. A large one
 * is write-protected now and then, and a fault tells of each page that is written, so that a choice
 * costs what its branches touch and not what the program holds. */
#pragma once

#include "machine/heap.h"

/* Calls `visit` for each such range below `end`, as offsets into the heap. */
void dirty_for_each(size_t end, void (*visit)(size_t from, size_t to));

/* The snapshot has changed in a range that is no larger than a page. */
void dirty_add(size_t offset, size_t size);

/* The heap and the snapshot are equal at this moment. */
void dirty_note_clean(Region heap);
