/* Open files. A call on a descriptor finds its file by the path that was opened, so all that is
 * kept here is whether that path still leads to it. */
#pragma once

#include "io/files.h"

/* After a call that succeeded: hands out or takes back its descriptor, or notes that it has moved
 * or removed an open file. */
void descriptors_follow(Runtime *runtime, FileCall *call);
/* Refuses any call but a close on a file that has lost its path. */
void descriptors_expect_usable(const Runtime *runtime, const FileCall *call);
