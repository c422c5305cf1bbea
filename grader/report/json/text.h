/* JSON appended straight to a string: a large class has too many answers to build a tree for each.
 */
#pragma once

#include <glib.h>

/* `text` is valid UTF-8, or NULL for null. */
void json_text_string(GString *json, const char *text);
/* An array of a NULL-terminated list's strings. */
void json_text_strings(GString *json, char *const *strings);
/* An array of arrays, from orders in the form of Grade.read_as. */
void json_text_orders(GString *json, const GPtrArray *orders);

/* Each appends a field that is not its object's first. */

/* Leaves the value to the caller. */
void json_text_field(GString *json, const char *name);
void json_text_string_field(GString *json, const char *name, const char *text);
/* `value` is JSON already. */
void json_text_raw_field(GString *json, const char *name, const char *value);
