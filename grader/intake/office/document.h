/* The text of a .docx or an .odt file. */
#pragma once

#include "intake/entry.h"

/* Replaces `text` with the file's, as it reads once all tracked changes are accepted. */
bool document_read(Entry *entry, GString *text, GError **error);
