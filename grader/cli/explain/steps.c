#include "cli/explain/view.h"

#include "base/layout.h"
#include "base/terminal.h"
#include "report/text.h"
#include "report/walkthrough_words.h"

enum {
    INDENT = 6,
    LABEL_WIDTH = 9,
    QUEUE_WIDTH = 12,
    MAX_SOURCE_LINES = 80,
    MAX_CODE_CHARACTERS = PAGE_WIDTH - INDENT - LABEL_WIDTH - 1,
    MAX_PRINTS = 24,
};

/* What is being printed. Borrows all its fields. */
typedef struct {
    const Walkthrough *walkthrough;
    const Palette *palette;
    char **source;
    const char *departure; // or NULL
    int max_prints;
} View;

static char **source_lines(const Key *key) {
    g_autofree char *source = g_strchomp(g_strdup(key->source));
    char **lines = g_strsplit(source, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_strchomp(*line);
    }
    return lines;
}

static void print_line(const char *colour, const char *text) {
    g_autofree char *inert = terminal_text(text);
    printf("%s%s%s\n", colour, inert, *colour ? terminal_palette(stdout)->reset : "");
}

void explain_print_program(const Exercise *exercise, const Walkthrough *walkthrough) {
    const Palette *palette = terminal_palette(stdout);
    const Key *key = walkthrough->key;
    const char *title = exercise->settings->title;
    g_autofree char *heading =
        title ? g_strdup_printf("%s: %s", exercise->name, title) : g_strdup(exercise->name);
    print_line(palette->bold, heading);
    int index = orders_find(key->orders, walkthrough->order);
    printf("%sNode %d, a lag of %d ms. ", palette->dim, key->node_version, key->lag_ms);
    if (key->orders->len == 1 && key->complete) {
        printf("It has one possible order.");
    } else if (index >= 0) {
        printf("This is order %d of %u%s; --order N shows another.", index + 1, key->orders->len,
               key->complete ? "" : " or more");
    }
    printf("%s\n", palette->reset);

    g_auto(GStrv) lines = source_lines(key);
    if (g_strv_length(lines) <= MAX_SOURCE_LINES) {
        putchar('\n');
        for (int i = 0; lines[i]; i++) {
            printf("%s%4d │%s%s", palette->dim, i + 1, palette->reset, *lines[i] ? " " : "");
            print_line("", lines[i]);
        }
    }
}

static void print_label(const View *view, const char *colour, const char *label) {
    printf("%*s%s%-*s%s", INDENT, "", colour, LABEL_WIDTH, label, view->palette->reset);
}

/* Does nothing if `text` is NULL. */
static void print_remark(const View *view, const char *colour, const char *label,
                         const char *text) {
    if (text) {
        print_label(view, colour, label);
        print_wrapped(stdout, INDENT + LABEL_WIDTH, text);
    }
}

static void print_code(const View *view, const TraceTask *task) {
    if (task->kind != TASK_MAIN && task->line > 0 &&
        task->line <= (int)g_strv_length(view->source)) {
        const char *line = view->source[task->line - 1];
        g_autofree char *code = shortened(line + strspn(line, " \t"), MAX_CODE_CHARACTERS);
        print_label(view, view->palette->dim, "from");
        print_line(view->palette->cyan, code);
    }
}

static void print_omitted(const View *view, const char *label, int count) {
    if (count > 0) {
        print_label(view, view->palette->dim, label);
        printf("(%d line%s not shown)\n", count, plural(count));
    }
}

static void print_output(const View *view, const Moment *moment) {
    Window shown = printed_window(view->walkthrough, moment, view->max_prints);
    int before = shown.start - moment->step->first_line;
    print_omitted(view, "prints", before);
    for (int i = 0; i < shown.length; i++) {
        print_label(view, view->palette->dim, before + i == 0 ? "prints" : "");
        print_line(view->palette->green, view->walkthrough->order->lines[shown.start + i]);
    }
    print_omitted(view, "", moment->step->line_count - before - shown.length);
}

/* NULL if there are none. */
static char *join_tasks(const View *view, const TaskList *list) {
    g_auto(GStrv) labels = describe_tasks(view->walkthrough->order, list);
    return list->count > 0 ? g_strjoinv(", ", labels) : NULL;
}

static void print_queues(const View *view, const Moment *moment) {
    const char *label = "waiting";
    for (Queue queue = 0; queue < QUEUES; queue++) {
        g_autofree char *tasks = join_tasks(view, &moment->waiting[queue]);
        if (tasks) {
            print_label(view, view->palette->dim, label);
            print_padded(stdout, queue_name(queue), QUEUE_WIDTH);
            print_wrapped(stdout, INDENT + LABEL_WIDTH + QUEUE_WIDTH, tasks);
            label = "";
        }
    }
    print_remark(view, view->palette->dim, label, *label ? "nothing" : NULL);
}

static void print_departure(const View *view, guint index) {
    bool is_here = (int)index == view->walkthrough->focus;
    print_remark(view, view->palette->red, "MISTAKE", is_here ? view->departure : NULL);
}

static void print_moment(const View *view, guint index, const char *rule) {
    const Palette *palette = view->palette;
    const Moment *moment = walkthrough_moment(view->walkthrough, index);
    g_autofree char *task = describe_task(moment->task);
    g_autofree char *race = describe_race(view->walkthrough, moment);
    g_autofree char *cleared = join_tasks(view, &moment->cleared);
    printf("%*d. ", INDENT - 2, moment->number);
    print_line(palette->bold, task);
    print_code(view, moment->task);
    print_remark(view, palette->dim, "why", rule);
    print_remark(view, palette->yellow, "race", race);
    print_output(view, moment);
    print_departure(view, index);
    print_remark(view, palette->dim, "clears", cleared);
    print_remark(view, palette->red, "throws", moment->step->threw ? "an exception" : NULL);
    print_queues(view, moment);
}

static void print_heading(const Palette *palette, const char *heading) {
    printf("%s── %s ", palette->dim, heading);
    for (int column = text_width(heading) + 4; column < PAGE_WIDTH; column++) {
        fputs("─", stdout);
    }
    printf("%s\n", palette->reset);
}

void explain_print_steps(const Walkthrough *walkthrough, const Grade *grade, bool in_full) {
    g_auto(GStrv) source = source_lines(walkthrough->key);
    g_autofree char *departure = grade ? describe_departure(grade) : NULL;
    const View view = {walkthrough, terminal_palette(stdout), source, departure,
                       in_full ? G_MAXINT : MAX_PRINTS};
    g_autofree char *last_place = NULL;
    g_autofree char *last_rule = NULL;
    for (guint i = 0; i < walkthrough->moments->len; i++) {
        const Moment *moment = walkthrough_moment(walkthrough, i);
        g_autofree char *fold = describe_fold(moment);
        char *place = describe_place(moment->step);
        char *rule = describe_rule(walkthrough, i);
        putchar('\n');
        if (fold) {
            printf("%*s… %s\n\n", INDENT, "", fold);
        }
        if (g_strcmp0(place, last_place) != 0) {
            print_heading(view.palette, place);
        }
        print_moment(&view, i, g_strcmp0(rule, last_rule) != 0 ? rule : NULL);
        g_free(last_place);
        g_free(last_rule);
        last_place = place;
        last_rule = rule;
    }
    g_autofree char *ending = describe_ending(walkthrough);
    putchar('\n');
    print_wrapped(stdout, 0, ending);
    print_departure(&view, walkthrough->moments->len);
}

void explain_print_heading(const char *heading) {
    putchar('\n');
    print_heading(terminal_palette(stdout), heading);
}
