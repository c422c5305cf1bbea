/* A required order that the answer lacks, and the race that makes it possible. */
#include "grading/feedback/tutor.h"

#include "grading/choices.h"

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

static int step_before(const Legal *legal, guint index) {
    return index > 0 ? legal->origins[index - 1].step : 0;
}

/* The last race that came between the line before `index` and that one; NULL if none did. */
static const Race *race_before(const Legal *legal, guint index) {
    for (int step = legal->origins[index].step; step > step_before(legal, index); step--) {
        const Race *race = &trace_step(legal->trace, step)->race;
        if (race->kind != NO_RACE) {
            return race;
        }
    }
    return NULL;
}

/* The loop's callback that prints the line, itself or by a tick or job that follows it; or NULL. */
static const TraceTask *find_racer(const Tutor *tutor, const Legal *legal, guint index) {
    if (!legal_has_origin(legal, index)) {
        return NULL;
    }
    Story story = story_of(tutor, legal);
    int owner = drain_owner(&story, legal->origins[index].step);
    // If that callback is already running, the orders part by what it finds and not by a race here.
    return owner <= step_before(legal, index) ? NULL : task_of_step(&story, owner);
}

static void state_fork(Explanation *why, const Legal *given, const Legal *missed, guint fork) {
    bool has_rival = fork < given->length;
    Argument line = a_quote(missed->lines[fork]);
    Argument rival = has_rival ? a_quote(given->lines[fork]) : a_noun(NO_NOUN);
    if (fork == 0) {
        state(why, has_rival ? MISSED_AT_START_INSTEAD : MISSED_AT_START, line, rival);
    } else {
        state(why, has_rival ? MISSED_AFTER_INSTEAD : MISSED_AFTER,
              a_quote(missed->lines[fork - 1]), line, rival);
    }
}

void explain_missed_race(const Tutor *tutor, const Legal *given, const Legal *missed) {
    guint fork = lines_shared_start(given->lines, missed->lines);
    const TraceTask *one = find_racer(tutor, given, fork);
    const TraceTask *other = find_racer(tutor, missed, fork);
    bool reveals = tutor->may_reveal && fork < missed->length;
    if (reveals) {
        state_fork(tutor->why, given, missed, fork);
    }
    if (one && other && !argument_equal(name_task(one), name_task(other))) {
        state(tutor->why, MISSED_RACE, name_task(one), name_task(other));
    }
    const Race *race = reveals && other ? race_before(missed, fork) : NULL;
    if (race) {
        state(tutor->why, MISSED_HOW);
        explain_race(race, tutor->why);
    }
}

void explain_missed_count(const Tutor *tutor, guint found) {
    guint required = tutor->rubric->required->len;
    Sentence count = required == 1 ? MISSED_THE_ONE : found > 0 ? MISSED_SOME : MISSED_ALL;
    state(tutor->why, count, a_number(required), a_number(found));
}

void explain_missed(const Tutor *tutor, const Score *score) {
    const Legal *missed = score->missed->pdata[0];
    const Choice *choice = rubric_choice(tutor->rubric, missed->lines);
    if (!choice) {
        explain_missed_count(tutor, tutor->rubric->required->len - score->missed->len);
    } else if (tutor->may_reveal) {
        state(tutor->why, CHOICE_MISSED, a_text(choice->label));
    } else {
        state(tutor->why, CHOICE_SOME_MISSED);
    }
    const Legal *given = nearest_given(score, missed);
    if (given) {
        explain_missed_race(tutor, given, missed);
    }
}
