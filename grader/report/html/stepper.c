#include "report/html/stepper.h"

#include "report/html/page.h"
#include "report/text.h"
#include "report/walkthrough_words.h"

extern const char report_run_html[];

enum { MAX_MOMENTS = 48, MAX_PRINTS = 24, MAX_LINE_CHARACTERS = 160 };

static void add_tasks(cJSON *values, const char *name, const Order *order, const TaskList *list) {
    g_auto(GStrv) labels = describe_tasks(order, list);
    cJSON_AddItemToObject(values, name, json_from_strings((const char *const *)labels));
}

static void add_queues(cJSON *values, const Order *order, const Moment *moment) {
    cJSON *queues = cJSON_AddArrayToObject(values, "queues");
    for (Queue queue = 0; queue < QUEUES; queue++) {
        if (moment->waiting[queue].count > 0) {
            cJSON *item = json_append_object(queues);
            cJSON_AddStringToObject(item, "queue", queue_name(queue));
            add_tasks(item, "tasks", order, &moment->waiting[queue]);
        }
    }
}

static void add_prints(cJSON *values, const Walkthrough *walkthrough, const Moment *moment) {
    const Order *order = walkthrough->order;
    const GArray *sources = order->trace->print_lines;
    Window shown = printed_window(walkthrough, moment, MAX_PRINTS);
    cJSON *prints = cJSON_AddArrayToObject(values, "prints");
    for (int line = shown.start; line < shown.start + shown.length; line++) {
        cJSON *item = json_append_object(prints);
        html_take_text(item, "text", shortened(order->lines[line], MAX_LINE_CHARACTERS));
        cJSON_AddNumberToObject(item, "source_line",
                                line < (int)sources->len ? g_array_index(sources, int, line) : 0);
        cJSON_AddBoolToObject(item, "departs", line == walkthrough->focus_line);
    }
    int before = shown.start - moment->step->first_line;
    html_add_count(values, "folded_prints", moment->folded_lines + before);
    html_add_count(values, "more_prints", moment->step->line_count - before - shown.length);
}

static void add_moment(cJSON *values, const Walkthrough *walkthrough, guint index) {
    const Moment *moment = walkthrough_moment(walkthrough, index);
    cJSON_AddNumberToObject(values, "number", moment->number);
    cJSON_AddStringToObject(values, "phase", phase_name(moment->step->phase));
    cJSON_AddNumberToObject(values, "line", moment->task->line);
    cJSON_AddBoolToObject(values, "threw", moment->step->threw);
    cJSON_AddBoolToObject(values, "is_focus", (int)index == walkthrough->focus);
    html_take_text(values, "fold", describe_fold(moment));
    html_take_text(values, "place", describe_place(moment->step));
    html_take_text(values, "task", describe_task(moment->task));
    html_take_text(values, "rule", describe_rule(walkthrough, index));
    html_take_text(values, "race", describe_race(walkthrough, moment));
    add_tasks(values, "cleared", walkthrough->order, &moment->cleared);
    add_prints(values, walkthrough, moment);
    add_queues(values, walkthrough->order, moment);
}

char *html_stepper(const Key *key, const Order *order, int focus) {
    g_autoptr(Walkthrough) walkthrough = walkthrough_new(key, order, MAX_MOMENTS, focus);
    g_autoptr(cJSON) values = cJSON_CreateObject();
    cJSON_AddStringToObject(values, "source_name", key->source_name);
    cJSON_AddNumberToObject(values, "node_version", key->node_version);
    html_add_listing(values, "listing", key->source);
    if (key->orders->len > 1) {
        cJSON_AddNumberToObject(values, "order_number", orders_find(key->orders, order) + 1);
        cJSON_AddNumberToObject(values, "order_count", key->orders->len);
    }
    cJSON *steps = cJSON_AddArrayToObject(values, "steps");
    for (guint i = 0; i < walkthrough->moments->len; i++) {
        add_moment(json_append_object(steps), walkthrough, i);
    }
    html_take_text(values, "ending", describe_ending(walkthrough));
    cJSON_AddBoolToObject(values, "never_ends", order->ending == ENDING_NEVER);
    cJSON_AddBoolToObject(values, "ending_is_focus",
                          walkthrough->focus == (int)walkthrough->moments->len);
    return html_fragment(report_run_html, values);
}
