/* Taking back what runs did to files. A run only counts its changes; when the search has gone
 * back, the later ones are undone just before the disk is next looked at. */
#pragma once

#include "loop/runtime.h"

/* Makes the disk what this run has made it. */
void disk_catch_up(const Runtime *runtime);

/* Call one of these before `path` is written, appended to, made or removed. */
void disk_save(Runtime *runtime, const char *path);
void disk_save_length(Runtime *runtime, const char *path);
/* Call this after a rename. */
void disk_note_rename(Runtime *runtime, const char *from, const char *to);
