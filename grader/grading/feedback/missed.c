/* A required order that the answer lacks, and the race that makes it possible. */
#include "grading/feedback/story.h"

#include "key/lines.h"

/* The legal attempt that stays with the missed order longest; NULL if there is none. */
static const Legal *nearest_given(const Score *score, const Legal *missed) {
    const Legal *nearest = NULL;
    guint longest = 0;
    for (guint i = 0; i < score->count; i++) {
        const Attempt *attempt = &score->attempts[i];
        guint shared = lines_shared_start(attempt->lines, missed->lines);
        if (attempt->is_legal && (!nearest || shared > longest)) {
            nearest = attempt->nearest;
            longest = shared;
        }
    }
    return nearest;
}

/* The latest word of the trace on a race that came after the line before `index`. */
static const char *race_before(const Legal *legal, guint index) {
    int first = index > 0 ? legal->origins[index - 1].step : 0;
    for (int step = legal->origins[index].step; step > first; step--) {
        if (trace_step(legal->trace, step)->race) {
            return trace_step(legal->trace, step)->race;
        }
    }
    return NULL;
}

/* The loop's callback that prints the line, itself or by a tick or job that follows it. */
static const char *name_racer(const Tutor *tutor, const Legal *legal, guint index) {
    if (!legal_has_origin(legal, index)) {
        return NULL;
    }
    Story story = {tutor->rubric->key, legal->trace, tutor->pool};
    int owner = drain_owner(&story, legal->origins[index].step);
    // If that callback is already running, the orders part by what it finds and not by a race here.
    bool is_running = owner <= (index > 0 ? legal->origins[index - 1].step : 0);
    return is_running ? NULL : task_name(&story, task_of_step(&story, owner));
}

static const char *say_race(const Tutor *tutor, const Legal *given, const Legal *missed) {
    Phrases *pool = tutor->pool;
    guint fork = lines_shared_start(given->lines, missed->lines);
    const char *one = name_racer(tutor, given, fork);
    const char *other = name_racer(tutor, missed, fork);
    const char *race = one && other && !g_str_equal(one, other)
                           ? phrase(pool, " Timing decides between %s and %s.", one, other)
                           : "";
    if (!tutor->may_reveal || fork == missed->length) {
        return race;
    }
    const char *where =
        fork > 0 ? phrase(pool, "After %s", quoted(pool, missed->lines[fork - 1])) : "At the start";
    const char *instead = fork < given->length
                              ? phrase(pool, " instead of %s", quoted(pool, given->lines[fork]))
                              : "";
    const char *how = other ? race_before(missed, fork) : NULL;
    return phrase(pool, " %s, %s can come%s.%s%s%s", where, quoted(pool, missed->lines[fork]),
                  instead, race, how ? " The order that you lack comes about like this. " : "",
                  how ? how : "");
}

const char *explain_missed(const Tutor *tutor, const Score *score) {
    guint required = tutor->rubric->required->len;
    guint found = required - score->missed->len;
    const char *count =
        required == 1
            ? "Your answer is possible, but lacks the order that this exercise asks for."
            : phrase(tutor->pool, "This exercise asks for %u orders, and you have %s of them.",
                     required, found > 0 ? phrase(tutor->pool, "%u", found) : "none");
    const Legal *missed = score->missed->pdata[0];
    const Legal *given = nearest_given(score, missed);
    return given ? phrase(tutor->pool, "%s%s", count, say_race(tutor, given, missed)) : count;
}
