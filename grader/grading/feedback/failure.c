#include "grading/feedback/failure.h"

#include "base/layout.h"
#include "base/phrases.h"
#include "base/translate.h"
#include "explain/schedule.h"
#include "explain/walkthrough_words.h"
#include "key/blanks.h"

#include <string.h>

enum { MOST_LINES_QUOTED = 8, LINE_CHARACTERS = 120 };

/* The reference's order that stays with a failure longest. */
typedef struct {
    const Order *order;
    guint shared; // lines
} Nearest;

static Nearest find_nearest(const ScenarioResult *result) {
    char **lines = result->failure->lines;
    Nearest nearest = {result->scenario->orders->pdata[0], 0};
    for (guint i = 0; i < result->scenario->orders->len; i++) {
        const Order *order = result->scenario->orders->pdata[i];
        guint shared = 0;
        while (lines[shared] && order->lines[shared] &&
               line_fits(order->lines[shared], lines[shared])) {
            shared++;
        }
        nearest = shared > nearest.shared ? (Nearest){order, shared} : nearest;
    }
    return nearest;
}

int failure_focus(const ScenarioResult *result) {
    int focus = 0;
    for (guint i = find_nearest(result).shared; i-- > 0;) {
        const char *line = result->failure->lines[i];
        focus += line[strspn(line, " \t\r")] != '\0';
    }
    return focus;
}

/* What kind of failure it is */

static guint count_copies(char **lines, const char *line) {
    guint copies = 0;
    for (; *lines; lines++) {
        copies += g_str_equal(*lines, line);
    }
    return copies;
}

/* Whether `lines` is `whole` with some left out. */
static bool is_part_of(char **lines, char **whole) {
    guint skipped = 0;
    for (; *whole; whole++) {
        bool is_next = *lines && line_fits(*whole, *lines);
        lines += is_next;
        skipped += !is_next;
    }
    return !*lines && skipped > 0;
}

static bool lacks_lines(const ScenarioResult *result) {
    const GPtrArray *orders = result->scenario->orders;
    for (guint i = 0; i < orders->len; i++) {
        if (is_part_of(result->failure->lines, ((const Order *)orders->pdata[i])->lines)) {
            return true;
        }
    }
    return false;
}

/* It repeats a line that the reference does not, or goes on where the reference is done. */
static bool prints_again(const Order *failure, Nearest nearest) {
    const char *wrong = failure->lines[nearest.shared];
    if (!wrong) {
        return false;
    }
    guint copies = count_copies(failure->lines, wrong);
    bool is_longer = g_strv_length(failure->lines) > g_strv_length(nearest.order->lines);
    return is_longer && (!nearest.order->lines[nearest.shared] ||
                         copies > MAX(count_copies(nearest.order->lines, wrong), 1));
}

static const TraceTask *last_task(const Trace *trace, bool that_threw) {
    for (int i = trace ? (int)trace->steps->len : 0; i-- > 0;) {
        if (!that_threw || trace_step(trace, i)->threw) {
            return trace_task(trace, trace_step(trace, i)->task);
        }
    }
    return NULL;
}

static const char *describe_endless(Phrases *pool, const char *path, const Order *failure) {
    const TraceTask *last = last_task(failure->trace, false);
    const char *text = phrase(pool, _("`%s` fails with a loop that never ends."), path);
    if (!last || !failure->replay) {
        return text;
    }
    g_autofree char *task = describe_task(last);
    bool repeats_callbacks = strchr(failure->replay, 'n'); // see explore/replay.h
    return phrase(pool, "%s %s", text,
                  repeats_callbacks
                      ? phrase(pool, _("This callback comes round for ever: %s."), task)
                      : phrase(pool, _("This never returns, so nothing else can run: %s."), task));
}

static const char *describe_kind(Phrases *pool, const ScenarioResult *result, Nearest nearest) {
    const char *path = result->scenario->path;
    const Order *failure = result->failure;
    if (failure->ending == ENDING_NEVER) {
        return describe_endless(pool, path, failure);
    }
    if (failure->ending == ENDING_CRASH) {
        const TraceTask *thrower = last_task(failure->trace, true);
        return thrower && thrower->kind == TASK_REJECTION
                   ? phrase(pool, _("`%1$s` fails with an unhandled rejection (%2$s)."), path,
                            failure->crash)
                   : phrase(pool, _("`%1$s` fails with an error that nothing catches (%2$s)."),
                            path, failure->crash);
    }
    if (lacks_lines(result)) {
        return phrase(
            pool, _("`%s` fails: a callback is never called, or a promise never settles."), path);
    }
    if (prints_again(failure, nearest)) {
        return phrase(pool, _("`%s` fails: a callback is called twice, or when it should not be."),
                      path);
    }
    if (!failure->lines[nearest.shared] && failure->exit_code != nearest.order->exit_code) {
        return phrase(pool, _("`%1$s` fails: the process exits with status %2$d."), path,
                      failure->exit_code);
    }
    return phrase(pool, _("`%s` fails with a wrong result."), path);
}

/* What is printed */

/* A few lines, which take in the one at `focus`. */
static const char *quote_lines(Phrases *pool, char **lines, guint focus) {
    guint count = g_strv_length(lines);
    guint start = MAX(MIN(focus + 2, count), MOST_LINES_QUOTED) - MOST_LINES_QUOTED;
    guint end = MIN(start + MOST_LINES_QUOTED, count);
    g_autoptr(GString) text = g_string_new(start > 0 ? "…, " : "");
    for (guint i = start; i < end; i++) {
        g_autofree char *line = g_strdelimit(shortened(lines[i], LINE_CHARACTERS), "\r\n`", ' ');
        g_string_append_printf(text, "%s`%s`", i > start ? ", " : "", line);
    }
    return phrase(pool, "%s%s", text->str, end < count ? ", …" : "");
}

static const char *describe_output(Phrases *pool, char **lines, guint shared) {
    if (!lines[0]) {
        return _("Nothing is printed.");
    }
    const char *all = quote_lines(pool, lines, shared);
    if (!lines[1] || !lines[shared]) {
        return phrase(pool, _("It prints %s."), all);
    }
    return phrase(pool, _("It prints %1$s, of which line %2$u is the first wrong one."), all,
                  shared + 1);
}

char *describe_failure(const ScenarioResult *result, bool shows_expected) {
    g_autoptr(Phrases) pool = phrases_new();
    const Order *failure = result->failure;
    Nearest nearest = find_nearest(result);
    GString *text = g_string_new(describe_kind(pool, result, nearest));
    if (result->also_right && failure->trace) {
        g_autofree char *schedule = describe_schedule(failure->trace);
        g_string_append_printf(text, " %s", schedule);
    }
    g_string_append_printf(text, " %s", describe_output(pool, failure->lines, nearest.shared));
    if (shows_expected) {
        g_string_append_c(text, ' ');
        g_string_append_printf(text, _("A right solution can print %s."),
                               quote_lines(pool, nearest.order->lines, nearest.shared));
    }
    return g_string_free(text, false);
}
