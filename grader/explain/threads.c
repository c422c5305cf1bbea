/* The rules between threads. Node's others hold only within one. */
#include "explain/story.h"

int step_before_on_thread(const Story *story, int step) {
    int thread = trace_step(story->trace, step)->thread;
    do {
        step--;
    } while (step >= 0 && trace_step(story->trace, step)->thread != thread);
    return step < 0 ? NO_STEP : step;
}

int last_main_step(const Story *story, int step) {
    while (step > 0 && trace_step(story->trace, step)->thread != 0) {
        step--;
    }
    return step;
}

static int sender_of(const Story *story, const TraceTask *task) {
    return task->queued_in == NO_STEP ? 0 : trace_step(story->trace, task->queued_in)->thread;
}

static bool is_event(const TraceTask *task, const char *name) {
    return task->kind == TASK_WORKER && g_str_equal(task->call, name);
}

/* `online`, and the `exit` of a worker that is terminated, are queued by the parent. Their line is
 * that of the constructor. */
static bool are_of_one_worker(const Story *story, const TraceTask *one, const TraceTask *other) {
    int left = sender_of(story, one);
    int right = sender_of(story, other);
    if (left != 0 && right != 0) {
        return left == right;
    }
    for (int step = 0; step < (int)story->trace->steps->len; step++) {
        if (trace_step(story->trace, step)->thread > 1) {
            return false;
        }
    }
    return true;
}

static bool from_one_worker(const Contest *contest, Explanation *why) {
    if (is_event(contest->loser, "exit")) {
        return state(why, WHY_WORKER_EXIT_LAST, contest->winner_name, contest->loser_name);
    }
    bool are_messages = contest->winner->kind == TASK_MESSAGE;
    return are_messages == (contest->loser->kind == TASK_MESSAGE) &&
           state(why, are_messages ? WHY_MESSAGES_IN_ORDER : WHY_OUTPUT_IN_ORDER,
                 contest->winner_name, contest->loser_name);
}

static bool is_sent_later(const Story *story, const Contest *contest, Explanation *why) {
    int sent_ms = contest->loser->queued_ms;
    return sent_ms - story->key->lag_ms >
               trace_step(story->trace, contest->winner->ran_in)->clock_ms &&
           state(why, WHY_WORKER_TAKES_TIME, a_number(sent_ms), contest->loser_name,
                 contest->winner_name);
}

bool decide_between_threads(const Story *story, const Contest *contest, Explanation *why) {
    if (!task_crosses_threads(story->trace, contest->loser)) {
        return false;
    }
    bool have_one_sender = task_crosses_threads(story->trace, contest->winner) &&
                           are_of_one_worker(story, contest->winner, contest->loser);
    return (have_one_sender && from_one_worker(contest, why)) || is_sent_later(story, contest, why);
}
