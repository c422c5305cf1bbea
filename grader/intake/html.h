/* What a student typed into a platform's text box, out of the page that the platform made of it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Replaces a page in UTF-8 with its text. `has_banner`: the first <h1> is the platform's own. */
bool html_to_text(GString *page, bool has_banner, GError **error);
