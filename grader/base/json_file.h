/* Reading a JSON file that a person may have edited. */
#pragma once

#include "base/json.h"

/* Reads `path`: a regular file of at most `max_mib` MiB, in UTF-8 with or without a BOM. A syntax
 * error names the line. The caller owns the result. */
cJSON *json_read_file(const char *path, int max_mib, GError **error);
