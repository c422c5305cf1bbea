/* A trial has two rounds. In the first, a worker for each scenario lists what the code can print,
 * and the comparing is done here. In the second, a worker for each failure finds how to show it. */
#include "runner/trials.h"

#include "key/blanks.h"
#include "runner/requests.h"
#include "runner/worker.h"

enum { FEW_ORDERS = 32, ORDERS_WITH_BLANKS = 4096 };

/* A worker cannot tell a failure when it meets one, and would search on until its time ran out. So
 * a short search comes first, and the whole one only if that decides nothing. */
enum { FIRST_SCHEDULES = 2000 };

#define WORKER_LOST "it ran out of time or memory, or its process died"

/* One scenario of one job, between the rounds. Owns `failures`. */
typedef struct {
    TrialJob *job;
    ScenarioResult *result;
    cJSON *failures; // some of the orders that the key lacks
    bool has_syntax_error;
} Case;

static bool has_blank(const GPtrArray *orders) {
    for (guint i = 0; i < orders->len; i++) {
        for (char **line = ((const Order *)orders->pdata[i])->lines; *line; line++) {
            if (line_has_blank(*line)) {
                return true;
            }
        }
    }
    return false;
}

/* Of more orders than the key has, one is wrong, so a worker may stop there. The number is rounded
 * up, and tells it next to nothing. */
static int orders_enough(const Scenario *scenario) {
    int enough = has_blank(scenario->orders) ? ORDERS_WITH_BLANKS : FEW_ORDERS;
    while ((guint)enough < 2 * scenario->orders->len) {
        enough *= 4;
    }
    return enough;
}

static bool is_wrong(const ScenarioResult *result, const Order *order) {
    return orders_find(result->scenario->orders, order) < 0;
}

static void take_failures(Case *tried, GPtrArray *orders) {
    ScenarioResult *result = tried->result;
    for (guint i = 0; i < orders->len; i++) {
        if (!is_wrong(result, orders->pdata[i])) {
            result->also_right = true;
        } else if (cJSON_GetArraySize(tried->failures) < FEW_ORDERS) {
            cJSON_AddItemToArray(tried->failures, order_to_json(orders->pdata[i]));
        }
    }
    result->failure = tried->failures->child ? order_from_json(tried->failures->child) : NULL;
}

/* A failure stands however the search ended. A pass needs all of it. */
static void judge(const Inquiry *inquiry, Reply *reply) {
    Case *tried = inquiry->subject;
    ScenarioResult *result = tried->result;
    tried->has_syntax_error = reply->kind == REPLY_SYNTAX_ERROR;
    take_failures(tried, reply->orders);
    if (result->failure) {
        result->end = SCENARIO_FAILED;
    } else if (reply->kind == REPLY_COMPLETE && reply->orders->len > 0) {
        result->end = SCENARIO_PASSED;
    } else if (reply->kind != REPLY_INCOMPLETE) {
        result->obstacle = g_strdup(reply->reason ? reply->reason : WORKER_LOST);
    }
}

static void take_witness(const Inquiry *inquiry, Reply *reply) {
    ScenarioResult *result = ((Case *)inquiry->subject)->result;
    if (reply->orders->len == 1 && is_wrong(result, reply->orders->pdata[0])) {
        order_free(result->failure);
        result->failure = g_ptr_array_steal_index(reply->orders, 0);
    }
}

static void take_syntax_error(const Inquiry *inquiry, Reply *reply) {
    Trial *trial = ((Case *)inquiry->subject)->job->trial;
    if (reply->kind != REPLY_SYNTAX_ERROR) {
        return;
    }
    trial->syntax_error = g_steal_pointer(&reply->reason);
    trial->syntax_line = reply->line;
    for (guint i = 0; i < trial->count; i++) {
        trial->results[i].end = SCENARIO_FAILED;
    }
}

static Inquiry inquiry_of(Case *tried, RequestKind kind, void (*hear)(const Inquiry *, Reply *)) {
    const TrialJob *job = tried->job;
    const char *program = kind == REQUEST_SYNTAX ? "" : tried->result->scenario->path;
    return (Inquiry){.request = request_for(kind, job->key, job->settings, program, job->code),
                     .hear = hear,
                     .subject = tried};
}

static bool needs_search(const Case *tried) {
    const ScenarioResult *result = tried->result;
    return result->end == SCENARIO_UNDECIDED && !result->obstacle;
}

static bool find_orders(GArray *cases, int most_schedules, TrialOptions options, GError **error) {
    g_autoptr(GArray) inquiries = g_array_new(false, false, sizeof(Inquiry));
    for (guint i = 0; i < cases->len; i++) {
        Case *tried = &g_array_index(cases, Case, i);
        if (!needs_search(tried)) {
            continue;
        }
        Inquiry inquiry = inquiry_of(tried, REQUEST_ORDERS, judge);
        inquiry.request.most_schedules = most_schedules;
        inquiry.request.most_orders = orders_enough(tried->result->scenario);
        g_array_append_val(inquiries, inquiry);
    }
    return inquire(inquiries, "Running the code", options.no_cache, error);
}

/* The words of a syntax error come from a worker that has seen no hidden file, and has run none of
 * the code. */
static bool explain_failures(GArray *cases, TrialOptions options, GError **error) {
    g_autoptr(GArray) inquiries = g_array_new(false, false, sizeof(Inquiry));
    const Trial *compiled = NULL;
    for (guint i = 0; i < cases->len; i++) {
        Case *tried = &g_array_index(cases, Case, i);
        Explaining needed =
            path_is_hidden(tried->result->scenario->path) ? EXPLAIN_ALL : EXPLAIN_OPEN;
        if (tried->has_syntax_error && tried->job->trial != compiled) {
            Inquiry inquiry = inquiry_of(tried, REQUEST_SYNTAX, take_syntax_error);
            g_array_append_val(inquiries, inquiry);
            compiled = tried->job->trial;
        } else if (tried->result->failure && options.explaining >= needed) {
            Inquiry inquiry = inquiry_of(tried, REQUEST_WITNESS, take_witness);
            inquiry.request.wanted = tried->failures;
            g_array_append_val(inquiries, inquiry);
        }
    }
    return inquire(inquiries, "Tracing the failures", options.no_cache, error);
}

static void case_clear(void *tried) {
    cJSON_Delete(((Case *)tried)->failures);
}

bool run_trials(TrialJob *jobs, size_t count, TrialOptions options, GError **error) {
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(Case));
    g_array_set_clear_func(cases, case_clear);
    for (TrialJob *job = jobs; job < jobs + count; job++) {
        job->trial = trial_new(job->key);
        for (guint i = 0; i < job->trial->count; i++) {
            Case tried = {job, &job->trial->results[i], cJSON_CreateArray(), false};
            g_array_append_val(cases, tried);
        }
    }
    return find_orders(cases, FIRST_SCHEDULES, options, error) &&
           find_orders(cases, TRIAL_SCHEDULES, options, error) &&
           explain_failures(cases, options, error);
}
