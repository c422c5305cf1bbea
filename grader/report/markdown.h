/* Users' text in GitHub's Markdown, where it must make no link, image, tag or table. */
#pragma once

#include <glib.h>

/* Within a line: a heading, a table's cell or a list's item. */
void markdown_append_text(GString *markdown, const char *text);
/* Paragraphs, wrapped, in a fenced block. */
void markdown_append_block(GString *markdown, const char *text);
