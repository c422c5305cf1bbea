/* Fills a template from a JSON object. The tags are a subset of Mustache's:
 *
 *   {{name}}                a string or a number; {{.}} is the current item of a list
 *   {{`name}}               in HTML, the same with `backticks` turned into <code>
 *   {{&name}}               a string that is markup already
 *   {{#name}}...{{/name}}   once for each item of a list, or once if the value is set
 *   {{^name}}...{{/name}}   if it is not set: absent, false, or an empty string or list
 *   {{_}}...{{/_}}          a text to translate: a whole sentence, which may hold tags and markup
 *   {{_name}}...{{|}}...{{/_}}   likewise, in the singular and the plural, by the number `name`
 *
 * A name is looked up from the innermost section outwards. A section cannot hold another of its
 * own name. Templates are ours, so a malformed one is a broken invariant. */
#pragma once

#include "base/json.h"

/* Values stay text: markup is escaped, and what is invisible or reorders text is made visible. */
void template_html(GString *out, const char *template, const cJSON *values);

/* Values are copied as they are. */
void template_text(GString *out, const char *template, const cJSON *values);
