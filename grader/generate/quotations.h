/* What an exercise's settings say about its lines, which a variant prints under other labels. */
#pragma once

#include "generate/stencil.h"

/* Whether they list an order or mention a label. That stays true only of a variant that has the
 * stencil's own orders. */
bool settings_quote_lines(const Settings *settings, const Stencil *stencil);

/* The fields that such a variant needs, if it has these labels. Orders are translated; a text gets
 * a legend, since only its author can tell a label from a plain word. The caller owns the result.
 */
cJSON *quotations_for(const Settings *settings, const Stencil *stencil, const GPtrArray *labels);
