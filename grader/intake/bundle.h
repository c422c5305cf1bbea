/* A text with several answers, each under a heading: "## exercise". It was typed, or is an
 * answer sheet. */
#pragma once

#include "intake/work.h"

/* Whether a heading in `text` names an exercise. */
bool bundle_has_answers(const Catalogue *catalogue, const char *text);

/* Offers each answer in the text of `whole`, which ends in a NUL, and lists what is under no
 * exercise's heading. Does nothing, and returns false, if no heading names an exercise. */
bool bundle_offer(Work *work, Offer whole);
