#include "report/html/stepper.h"

#include "explain/walkthrough_words.h"
#include "report/html/page.h"
#include "report/text.h"

extern const char report_run_html[], report_stepper_html[];

enum { MAX_FRAMES = 48, MAX_PRINTS = 24, MAX_LINE_CHARACTERS = 160 };

static void add_tasks(cJSON *values, const char *name, const Order *order, const TaskList *list) {
    g_auto(GStrv) labels = describe_tasks(order, list);
    cJSON_AddItemToObject(values, name, json_from_strings((const char *const *)labels));
}

static void add_queues(cJSON *values, const Order *order, const Frame *frame) {
    cJSON *queues = cJSON_AddArrayToObject(values, "queues");
    for (Queue queue = 0; queue < QUEUES; queue++) {
        if (frame->waiting[queue].count > 0) {
            cJSON *item = json_append_object(queues);
            cJSON_AddStringToObject(item, "queue", queue_name(queue));
            add_tasks(item, "tasks", order, &frame->waiting[queue]);
        }
    }
}

static void add_prints(cJSON *values, const Walkthrough *walkthrough, const Frame *frame) {
    const Order *order = walkthrough->order;
    const GArray *sources = order->trace->print_lines;
    Window shown = printed_window(walkthrough, frame, MAX_PRINTS);
    cJSON *prints = cJSON_AddArrayToObject(values, "prints");
    for (int line = shown.start; line < shown.start + shown.length; line++) {
        cJSON *item = json_append_object(prints);
        html_take_text(item, "text", shortened(order->lines[line], MAX_LINE_CHARACTERS));
        cJSON_AddNumberToObject(item, "source_line",
                                line < (int)sources->len ? g_array_index(sources, int, line) : 0);
        cJSON_AddNumberToObject(item, "index", line);
        cJSON_AddBoolToObject(item, "departs", line == walkthrough->focus_line);
    }
    int before = shown.start - frame->step->first_line;
    html_add_count(values, "folded_prints", frame->folded_lines + before);
    html_add_count(values, "more_prints", frame->step->line_count - before - shown.length);
}

static void add_frame(cJSON *values, const Walkthrough *walkthrough, guint index) {
    const Frame *frame = walkthrough_frame(walkthrough, index);
    cJSON_AddNumberToObject(values, "number", frame->number);
    cJSON_AddStringToObject(values, "phase", phase_name(frame->step->phase));
    cJSON_AddNumberToObject(values, "line", frame->task->line);
    cJSON_AddBoolToObject(values, "threw", frame->step->threw);
    cJSON_AddBoolToObject(values, "is_focus", (int)index == walkthrough->focus);
    html_take_text(values, "fold", describe_fold(frame));
    html_take_text(values, "place", describe_place(frame->step));
    html_take_text(values, "task", describe_task(frame->task));
    html_take_text(values, "rule", explanation_text(frame->why));
    html_take_text(values, "race", describe_race(walkthrough, frame));
    add_tasks(values, "cleared", walkthrough->order, &frame->cleared);
    add_prints(values, walkthrough, frame);
    add_queues(values, walkthrough->order, frame);
}

static char *fill_run(const Key *key, const Order *order, int focus, bool has_listing) {
    g_autoptr(Walkthrough) walkthrough = walkthrough_new(key, order, MAX_FRAMES, focus);
    g_autoptr(cJSON) values = cJSON_CreateObject();
    cJSON_AddStringToObject(values, "source_name", key->source_name);
    cJSON_AddNumberToObject(values, "node_version", key_version_of(key, walkthrough->order));
    if (has_listing) {
        html_add_listing(values, "listing", key->source);
    }
    if (key->orders->len > 1) {
        cJSON_AddNumberToObject(values, "order_number", orders_find(key->orders, order) + 1);
        cJSON_AddNumberToObject(values, "order_count", key->orders->len);
    }
    cJSON *steps = cJSON_AddArrayToObject(values, "steps");
    for (guint i = 0; i < walkthrough->frames->len; i++) {
        add_frame(json_append_object(steps), walkthrough, i);
    }
    cJSON_AddNumberToObject(values, "step_count",
                            walkthrough_frame(walkthrough, walkthrough->frames->len - 1)->number);
    html_take_text(values, "ending", describe_ending(walkthrough));
    cJSON_AddBoolToObject(values, "never_ends", order->ending == ENDING_NEVER);
    cJSON_AddBoolToObject(values, "ending_is_focus",
                          walkthrough->focus == (int)walkthrough->frames->len);
    return html_fragment(report_run_html, values);
}

char *html_stepper(const Key *key, const Order *order, int focus) {
    return fill_run(key, order, focus, true);
}

char *html_steps(const Key *key, const Order *order) {
    return fill_run(key, order, NO_FOCUS, false);
}

char *html_stepper_template(void) {
    g_autoptr(cJSON) values = cJSON_CreateObject();
    cJSON *queues = cJSON_AddArrayToObject(values, "queues");
    for (Queue queue = 0; queue < QUEUES; queue++) {
        cJSON *item = json_append_object(queues);
        cJSON_AddStringToObject(item, "queue", queue_name(queue));
        cJSON_AddBoolToObject(item, "is_rare", queue_is_rare(queue));
    }
    return html_fragment(report_stepper_html, values);
}
