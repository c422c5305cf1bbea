/* What a student typed into a platform's text box, out of the page that the platform made of it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A line that stands for a picture, which may show the answer and so must reach a person. */
#define PICTURE_LINE "\n[a picture, which was not read]\n"

/* Replaces a page in UTF-8 with its text. */
bool html_to_text(GString *page, GError **error);
