#include "explain/kinds.h"

#include "base/translate.h"
#include "key/own_tasks.h"

static const struct {
    const char *name;
    bool is_rare;
} QUEUE_ROWS[] = {
    /* TRANSLATORS: the names of Node's queues, which may well stay as they are. */
    [QUEUE_TICKS] = {N_("nextTick"), false}, [QUEUE_JOBS] = {N_("promises"), false},
    [QUEUE_TIMERS] = {N_("timers"), false},  [QUEUE_PENDING] = {N_("pending"), true},
    [QUEUE_IO] = {N_("I/O"), false},         [QUEUE_IMMEDIATES] = {N_("immediates"), false},
    [QUEUE_CLOSE] = {N_("close"), true},     [QUEUE_THREADS] = {N_("pool threads"), true},
    [QUEUE_MAIL] = {N_("in transit"), true}, [QUEUE_NO_THREAD] = {N_("pool queue"), true},
};
G_STATIC_ASSERT(G_N_ELEMENTS(QUEUE_ROWS) == QUEUES);

static const struct {
    Queue queue;
    Sentence rule;
    Noun noun;
    const char *event; // what it is named after; NULL for the call that queued it
} KINDS[] = {
    [TASK_MAIN] = {QUEUES, RULE_SCRIPT_FIRST, NOUN_SCRIPT, NULL},
    [TASK_TICK] = {QUEUE_TICKS, RULE_TICKS_FIRST, NOUN_CALLBACK, NULL},
    [TASK_JOB] = {QUEUE_JOBS, RULE_JOBS_NEXT, NOUN_CALLBACK, NULL},
    [TASK_TIMER] = {QUEUE_TIMERS, RULE_TIMERS_PHASE, NOUN_CALLBACK, NULL},
    [TASK_IMMEDIATE] = {QUEUE_IMMEDIATES, RULE_CHECK_PHASE, NOUN_CALLBACK, NULL},
    [TASK_IO] = {QUEUE_IO, RULE_POLL_PHASE, NOUN_CALLBACK, NULL},
    [TASK_MESSAGE] = {QUEUE_IO, RULE_MESSAGES_IN_POLL, NOUN_LISTENER, "message"},
    [TASK_SOCKET] = {QUEUE_IO, RULE_SOCKETS_IN_POLL, NOUN_SOCKET_EVENT, NULL},
    [TASK_SHUTDOWN] = {QUEUE_PENDING, RULE_PENDING_PHASE, NOUN_CALLBACK, NULL},
    [TASK_WORKER] = {QUEUE_MAIL, RULE_WORKER_EVENTS, NOUN_SOCKET_EVENT, NULL},
    [TASK_OUTPUT] = {QUEUE_MAIL, RULE_WORKER_OUTPUT, NOUN_WORKER_OUTPUT, NULL},
    [TASK_CLOSE] = {QUEUE_CLOSE, RULE_CLOSE_PHASE, NOUN_LISTENER, "close"},
    [TASK_REJECTION] = {QUEUES, RULE_REJECTIONS, NOUN_LISTENER, NULL},
    [TASK_BEFORE_EXIT] = {QUEUES, RULE_BEFORE_EXIT, NOUN_LISTENER, "beforeExit"},
    [TASK_EXIT] = {QUEUES, RULE_EXIT, NOUN_LISTENER, "exit"},
};
G_STATIC_ASSERT(G_N_ELEMENTS(KINDS) == TASK_KINDS);

/* Calls whose callback the program never sees as one. */
static const struct {
    const char *call;
    Noun noun;
} CALLS[] = {
    {"await", NOUN_AFTER_AWAIT},
    {"createReadStream", NOUN_STREAM_EVENT},
};

const char *queue_name(Queue queue) {
    return translate(QUEUE_ROWS[queue].name);
}

bool queue_is_rare(Queue queue) {
    return QUEUE_ROWS[queue].is_rare;
}

Queue queue_of(TaskKind kind) {
    return KINDS[kind].queue;
}

Sentence rule_of_kind(TaskKind kind) {
    return KINDS[kind].rule;
}

Argument name_task(const TraceTask *task) {
    Noun noun = KINDS[task->kind].noun;
    if (noun == NOUN_SCRIPT) {
        return a_noun(task->thread > 0 ? NOUN_WORKER_SCRIPT : noun);
    }
    for (size_t i = 0; noun == NOUN_CALLBACK && i < G_N_ELEMENTS(CALLS); i++) {
        if (g_str_equal(task->call, CALLS[i].call)) {
            return at_line(a_noun(CALLS[i].noun), task->line);
        }
    }
    if (task->kind == TASK_JOB && task->line == 0) {
        return a_noun(NOUN_JOB);
    }
    if (is_own_tick(task)) {
        noun = is_own_task(task) ? NOUN_OWN_TICK : NOUN_SOCKET_EVENT;
    }
    const char *event = KINDS[task->kind].event;
    return (Argument){.noun = noun, .text = event ? event : task->call, .line = task->line};
}

Argument name_request(const TraceTask *io) {
    return at_line(a_text(io->call), io->line);
}

Argument name_call(CallSite site) {
    return (Argument){
        .noun = NOUN_CALL, .text = site.call, .number = site.delay_ms, .line = site.line};
}
