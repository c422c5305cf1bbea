#include "grading/standing.h"

const char *standing_name(Standing standing) {
    static const char *const NAMES[] = {"marked", "in_review", "no_work"};
    return NAMES[standing];
}

Standing student_standing(const Student *student) {
    if (student->verdicts[VERDICT_UNREADABLE] > 0) {
        return STANDING_IN_REVIEW;
    }
    bool has_work = student->has_override;
    for (guint i = 0; i < student->answer_count; i++) {
        has_work |= student->answers[i].response->source != NULL;
    }
    return has_work ? STANDING_MARKED : STANDING_NO_WORK;
}
