#include "runner/protocol.h"

#include "base/layout.h"
#include "key/code_key.h"

#include <string.h>

enum { REASON_CHARACTERS = 400, CALL_BYTES = 64 };

/* No honest worker comes near these. They keep sums and loops over a trace small. */
enum { MOST_STEPS = 2000, MOST_TASKS = 60000, MOST_SKIPPED = 1000000, MOST_LINES = 10000 };

/* Frees `json`. */
static char *text_of_json(cJSON *json) {
    char *printed = cJSON_PrintUnformatted(json);
    char *text = g_strdup(printed);
    cJSON_free(printed);
    cJSON_Delete(json);
    return text;
}

/* Requests */

char *request_to_text(const WorkRequest *request) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "kind", request->kind);
    cJSON_AddStringToObject(json, "scenario", request->scenario);
    cJSON_AddStringToObject(json, "code_name", request->code_name);
    cJSON_AddStringToObject(json, "code", request->code);
    cJSON_AddNumberToObject(json, "node_version", request->node_version);
    cJSON_AddNumberToObject(json, "lag_ms", request->lag_ms);
    cJSON_AddNumberToObject(json, "most_orders", request->most_orders);
    cJSON_AddNumberToObject(json, "most_schedules", request->most_schedules);
    cJSON_AddItemToObject(json, "wanted", cJSON_Duplicate(request->wanted, true));
    cJSON *files = cJSON_AddObjectToObject(json, "files");
    const cJSON *file = NULL;
    cJSON_ArrayForEach(file, request->files) {
        if (!g_str_equal(file->string, request->code_name) &&
            (!path_is_hidden(file->string) || path_is_hidden(request->scenario))) {
            cJSON_AddItemToObject(files, file->string,
                                  cJSON_CreateStringReference(file->valuestring));
        }
    }
    return text_of_json(json);
}

WorkRequest request_from_json(const cJSON *json) {
    WorkRequest request = {.kind = (RequestKind)json_int(json, "kind", REQUEST_KINDS),
                           .scenario = json_string(json, "scenario"),
                           .code_name = json_string(json, "code_name"),
                           .code = json_string(json, "code"),
                           .files = json_field(json, "files"),
                           .node_version = json_int(json, "node_version", 0),
                           .lag_ms = json_int(json, "lag_ms", 0),
                           .most_orders = json_int(json, "most_orders", 0),
                           .most_schedules = json_int(json, "most_schedules", 0),
                           .wanted = json_field(json, "wanted")};
    bool is_whole = request.scenario && request.code_name && request.code;
    request.kind = is_whole ? MIN(request.kind, REQUEST_KINDS) : REQUEST_KINDS;
    return request;
}

/* Replies */

void reply_clear(Reply *reply) {
    g_clear_pointer(&reply->reason, g_free);
    g_clear_pointer(&reply->orders, g_ptr_array_unref);
}

char *reply_to_text(const Reply *reply) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "kind", reply->kind);
    cJSON_AddStringToObject(json, "reason", reply->reason ? reply->reason : "");
    cJSON_AddNumberToObject(json, "line", reply->line);
    cJSON_AddNumberToObject(json, "schedules", reply->schedules);
    cJSON_AddItemToObject(json, "orders", orders_to_json(reply->orders));
    return text_of_json(json);
}

static char *short_line(const char *text) {
    return g_strdelimit(shortened(text, REASON_CHARACTERS), "\r\n", ' ');
}

static bool is_sound_task(const TraceTask *task) {
    return task->thread == 0 && task->line >= 0 && task->delay_ms >= 0 && task->queued_ms >= 0 &&
           strlen(task->call) <= CALL_BYTES &&
           (task->ran_in == NO_STEP || task->queued_in < task->ran_in);
}

/* Whether it could be the trace of a run, as those who walk one take for granted. */
static bool is_sound(const Trace *trace) {
    bool sound = trace->steps->len <= MOST_STEPS && trace->tasks->len <= MOST_TASKS;
    for (int i = 0; sound && i < (int)trace->tasks->len; i++) {
        const TraceTask *task = trace_task(trace, i);
        sound = is_sound_task(task) &&
                (task->ran_in == NO_STEP || trace_step(trace, task->ran_in)->task == i);
    }
    for (int i = 0, lines = 0; sound && i < (int)trace->steps->len; i++) {
        const TraceStep *step = trace_step(trace, i);
        sound = trace_task(trace, step->task)->ran_in == i && step->first_line == lines &&
                step->skipped >= 0 && step->skipped <= MOST_SKIPPED && step->clock_ms >= 0 &&
                step->thread == 0;
        lines += step->line_count;
    }
    return sound;
}

static bool screen(Order *order) {
    if (order->trace && !is_sound(order->trace)) {
        g_clear_pointer(&order->trace, trace_free);
    }
    g_autofree char *crash = order->crash;
    order->crash = order->ending == ENDING_CRASH ? short_line(crash ? crash : "") : NULL;
    return g_strv_length(order->lines) <= MOST_LINES;
}

Reply reply_from_text(const char *text) {
    g_autoptr(cJSON) json = text ? cJSON_Parse(text) : NULL;
    g_autoptr(GPtrArray) orders = orders_from_json(json_field(json, "orders"));
    const char *reason = json_string(json, "reason");
    int kind = json_int(json, "kind", REPLY_LOST);
    bool is_valid = orders && reason && kind >= 0 && kind < REPLY_LOST;
    for (guint i = 0; is_valid && i < orders->len; i++) {
        is_valid = screen(orders->pdata[i]);
    }
    if (!is_valid) {
        return (Reply){.kind = REPLY_LOST, .orders = orders_new()};
    }
    bool has_reason = kind == REPLY_REFUSED || kind == REPLY_SYNTAX_ERROR;
    return (Reply){.kind = (ReplyKind)kind,
                   .reason = has_reason ? short_line(reason) : NULL,
                   .line = MAX(json_int(json, "line", 0), 0),
                   .schedules = json_int(json, "schedules", 0),
                   .orders = g_steal_pointer(&orders)};
}
