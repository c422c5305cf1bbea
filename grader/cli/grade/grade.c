/* loopgrade grade: from what was handed in to reports. */
#include "cli/cli.h"

#include "base/problem.h"
#include "cli/grade/code.h"
#include "cli/grade/flags.h"
#include "grading/marker.h"
#include "report/batch.h"
#include "report/review.h"

/* All that is read before anyone is graded. Owns its fields; those not asked for are NULL. */
typedef struct {
    Quiz *quiz;
    Roster *roster;
    Overrides *overrides;
    EarlierReport *earlier;
    Intake *intake;
} Inputs;

static void inputs_clear(Inputs *inputs) {
    g_clear_pointer(&inputs->intake, intake_free);
    g_clear_pointer(&inputs->earlier, earlier_report_free);
    g_clear_pointer(&inputs->overrides, overrides_free);
    g_clear_pointer(&inputs->roster, roster_free);
    g_clear_pointer(&inputs->quiz, quiz_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inputs, inputs_clear)

static bool read_quiz(Inputs *inputs, const GradeFlags *flags, GError **error) {
    QuizNeeds needs = {.purpose = flags->submission ? FOR_ONE_STUDENT : FOR_A_CLASS,
                       .shows_orders = flags->level == FEEDBACK_FULL,
                       .encoding = flags->intake.encoding};
    inputs->quiz = flags->keys ? quiz_from_keys_file(flags->keys, &flags->quiz, needs, error)
                               : quiz_from_course(flags->course, &flags->quiz, needs, error);
    return inputs->quiz != NULL;
}

static bool read_overrides(Inputs *inputs, const GradeFlags *flags, GError **error) {
    inputs->overrides = overrides_read(flags->overrides, inputs->quiz->catalogue, inputs->intake,
                                       &flags->intake, error);
    return inputs->overrides &&
           overrides_fit(inputs->overrides, flags->overrides, inputs->quiz, error);
}

static bool read_earlier(Inputs *inputs, const GradeFlags *flags, GError **error) {
    inputs->earlier = earlier_report_read(flags->compare, inputs->quiz, error);
    return inputs->earlier != NULL;
}

static bool read_roster(Inputs *inputs, const GradeFlags *flags, GError **error) {
    inputs->roster = roster_read(flags->roster, &flags->intake, error);
    return inputs->roster && roster_find_marks(inputs->roster, &flags->intake, error);
}

static bool join_roster(const Inputs *inputs, GError **error) {
    intake_join_roster(inputs->intake, inputs->roster);
    return intake_fits_roster(inputs->intake, inputs->roster, error);
}

static bool open_intake(Inputs *inputs, const GradeFlags *flags, GError **error) {
    const Catalogue *catalogue = inputs->quiz->catalogue;
    inputs->intake = flags->submission
                         ? intake_open_student(flags->submission, catalogue, &flags->intake, error)
                         : intake_open_class(flags->solutions, catalogue, &flags->intake, error);
    return inputs->intake && (!inputs->roster || join_roster(inputs, error));
}

/* All the code is run at once, on every core. Marking then reads the class a second time. */
static bool run_code(Inputs *inputs, const GradeFlags *flags, GError **error) {
    if (!catalogue_wants_code(inputs->quiz->catalogue)) {
        return true;
    }
    bool ran = open_intake(inputs, flags, error) &&
               try_code(inputs->quiz, inputs->intake, flags->level, flags->quiz.no_cache, error);
    g_clear_pointer(&inputs->intake, intake_free);
    return ran;
}

static bool read_inputs(Inputs *inputs, const GradeFlags *flags, GError **error) {
    return (flags->submission || review_may_be_replaced(flags->out, error)) &&
           (!flags->roster || read_roster(inputs, flags, error)) &&
           read_quiz(inputs, flags, error) &&
           (!flags->compare || read_earlier(inputs, flags, error)) &&
           run_code(inputs, flags, error) && open_intake(inputs, flags, error) &&
           (!flags->overrides || read_overrides(inputs, flags, error));
}

/* A class gets full feedback without asking for it, and that gives every answer away. */
static const char *visibility(const GradeFlags *flags) {
    if (flags->quiz.visibility) {
        return flags->quiz.visibility;
    }
    return !flags->submission && flags->level == FEEDBACK_FULL ? "after_published" : "visible";
}

Status grade_command(int argc, char **argv) {
    g_auto(GradeFlags) flags = {0};
    if (!grade_flags_parse(&flags, argc, argv)) {
        return STATUS_FAILED;
    }
    g_autoptr(GError) error = NULL;
    g_auto(Inputs) inputs = {0};
    if (!read_inputs(&inputs, &flags, &error)) {
        return command_fail(error);
    }
    const char *spared[] = {flags.solutions, flags.submission, flags.roster,
                            flags.overrides, flags.keys,       flags.quiz.assigned};
    const Batch batch = {
        .report =
            {
                .quiz = inputs.quiz,
                .level = flags.level,
                .one_student = flags.submission != NULL,
                .submission = flags.submission,
                .folder = flags.out,
                .roster = inputs.roster,
                .earlier = inputs.earlier,
                .visibility = visibility(&flags),
                .min_percent = flags.min_percent,
            },
        .intake = inputs.intake,
        .overrides = inputs.overrides,
        .acceptance = flags.acceptance,
        .formats = flags.formats,
        .spared = spared,
        .spared_count = G_N_ELEMENTS(spared),
    };
    bool needs_attention = false;
    if (!batch_run(&batch, &needs_attention, &error)) {
        return command_fail(error);
    }
    return needs_attention || quiz_has_problems(inputs.quiz) ? STATUS_FOUND_PROBLEM : STATUS_DONE;
}
