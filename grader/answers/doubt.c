#include "answers/doubt.h"

#include "base/translate.h"

static const char *const SENTENCES[DOUBTS] = {
    [DOUBT_OTHER_TEXT] = N_("%s does not look like output."),
    [DOUBT_IN_COMMENT] = N_("%s is in a comment, and may be a remark or output."),
    [DOUBT_REMARK] = N_("%s has a remark that may change what the answer predicts."),
    [DOUBT_ASIDE] = N_("%s has words that may change what the answer predicts."),
    [DOUBT_NOT_MEANT] = N_("%s may or may not be meant as a line of output."),
    [DOUBT_NO_VALUE] = N_("%s is only part of a line: a value is left out."),
    [DOUBT_WHICH_LINE] = N_("%s could be more than one line."),
    [DOUBT_TYPO_OR_VALUE] = N_("%s may be mistyped, or may predict another value."),
    [DOUBT_STDERR] = N_("%s may be meant for standard error."),
    [DOUBT_CRASH] = N_("%s may be a printed line, or the error that ends the program."),
    [DOUBT_TRAILS_OFF] = N_("%s trails off, and may stand for more lines."),
    [DOUBT_LINE_OR_LIST] = N_("%s could be one line or several."),
    [DOUBT_WHICH_SPLIT] = N_("%s can be split into lines in more than one way."),
    [DOUBT_LINE_OR_REMARK] = N_("%s may be one line, or end in a remark."),
    [DOUBT_OTHER_START] = N_("%s ends as a printed line does, but starts otherwise."),
    [DOUBT_NUMBERED] = N_("%s may or may not be numbered."),
    [DOUBT_MISNUMBERED] = N_("%s is numbered in one order and written in another."),
    [DOUBT_NOTHING] = N_("%s predicts no output, but there are lines beside it."),
    [DOUBT_SEVERAL] = N_("The same lines come again. Between orders, put %s on a line of its own."),
};

const char *doubt_sentence(Phrases *pool, Doubt doubt, const char *text) {
    return phrase(pool, translate(SENTENCES[doubt]), quoted(pool, text));
}
