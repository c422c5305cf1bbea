/* Every reason for which the reader leaves an answer to a person. */
#pragma once

#include "base/phrases.h"

typedef enum {
    NO_DOUBT,
    DOUBT_OTHER_TEXT,
    DOUBT_IN_COMMENT,
    DOUBT_REMARK,
    DOUBT_ASIDE,
    DOUBT_NOT_MEANT,
    DOUBT_NO_VALUE,
    DOUBT_WHICH_LINE,
    DOUBT_TYPO_OR_VALUE,
    DOUBT_STDERR,
    DOUBT_CRASH,
    DOUBT_TRAILS_OFF,
    DOUBT_LINE_OR_LIST,
    DOUBT_WHICH_SPLIT,
    DOUBT_LINE_OR_REMARK,
    DOUBT_OTHER_START,
    DOUBT_NUMBERED,
    DOUBT_MISNUMBERED,
    DOUBT_NOTHING,
    DOUBT_SEVERAL,
    DOUBTS
} Doubt;

/* A sentence that quotes `text`. The pool owns it. */
const char *doubt_sentence(Phrases *pool, Doubt doubt, const char *text);
