/* The inside of an archive, as entries. Nothing is written to disk. The files that may be answers
 * are held in memory, up to a fixed total; the archive is read again for the rest. */
#pragma once

#include "intake/entry.h"

/* Gives `file` its children and sets its `opened`, also on failure. The archive is `owned_bytes`,
 * or if that is NULL, the file's descriptor. An archive that cannot be listed to its end fails:
 * what was cut off would pass for work that was never handed in. */
bool packed_open(Entry *file, GString *owned_bytes, Unpacked *unpacked, GError **error);
void packed_close(Archive *archive);

/* Sets the `data` of a file in an archive, or else its `problem`. This may drop the data of other
 * files, and is quickest when files are fetched in the order of the tree. */
void packed_fetch(Entry *file);

/* Replaces `part` with the file at `path` in a zip that is in memory, such as a .docx. Fails if
 * there is none, or if it is damaged or has `limit` bytes or more. */
bool packed_extract(const GString *zip, const char *path, size_t limit, GString *part);
