/* The cells of an .xlsx or an .ods file. */
#pragma once

#include <glib.h>

/* Of char *: each tab that has anything in it, as CSV. A formula is its last value. Fails if the
 * tabs together have `limit` bytes or more. The caller unrefs the result. */
GPtrArray *workbook_to_csv(const GString *file, size_t limit, GError **error);
