/* What file calls do to the real files of the working folder. */
#pragma once

#include "io/files.h"

/* The working folder, as an absolute path. Static. */
const char *disk_folder(void);

/* Carries out `call` and fills in its results. Returns how many folders it made. */
int disk_perform(Runtime *runtime, FileCall *call);
