#include "cli/explain/view.h"

#include "base/layout.h"
#include "base/terminal.h"
#include "base/translate.h"
#include "explain/walkthrough_words.h"

enum {
    INDENT = 6,
    MAX_SOURCE_LINES = 80,
    MAX_PRINTS = 24,
};

typedef enum { NO_LABEL, FROM, WHY, RACE, PRINTS, MISTAKE, CLEARS, THROWS, WAITING, LABELS } Label;

static const char *label_text(Label label) {
    static const char *const TEXTS[LABELS] = {
        /* TRANSLATORS: these head the rows that tell one step of a run. Keep them short. */
        [FROM] = N_("from"),     [WHY] = N_("why"),         [RACE] = N_("race"),
        [PRINTS] = N_("prints"), [MISTAKE] = N_("MISTAKE"), [CLEARS] = N_("clears"),
        [THROWS] = N_("throws"), [WAITING] = N_("waiting"),
    };
    return label == NO_LABEL ? "" : translate(TEXTS[label]);
}

/* What is being printed. Borrows all its fields. */
typedef struct {
    const Walkthrough *walkthrough;
    const Palette *palette;
    char **source;
    const char *departure; // or NULL
    int max_prints;
    int label_width, queue_width;
} View;

static char **source_lines(const char *text) {
    g_autofree char *source = g_strchomp(g_strdup(text));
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

static void print_listing(const char *text) {
    const Palette *palette = terminal_palette(stdout);
    g_auto(GStrv) lines = source_lines(text);
    for (int i = 0; lines[i]; i++) {
        printf("%s%4d │%s%s", palette->dim, i + 1, palette->reset, *lines[i] ? " " : "");
        print_line("", lines[i]);
    }
}

static bool is_short(const char *text) {
    g_auto(GStrv) lines = source_lines(text);
    return g_strv_length(lines) <= MAX_SOURCE_LINES;
}

static void print_conditions(const Key *key, const Order *order, bool has_orders) {
    const Palette *palette = terminal_palette(stdout);
    int version = key_version_of(key, order);
    fputs(palette->dim, stdout);
    if (lag_matters(key)) {
        printf(_("Node %1$d, a lag of %2$d ms."), version, key->lag_ms);
    } else {
        printf(_("Node %d."), version);
    }
    int index = orders_find(key->orders, order);
    if (key->orders->len == 1 && key->complete) {
        printf(" %s", _("It has one possible order."));
    } else if (index >= 0 && has_orders) {
        putchar(' ');
        printf(key->complete ? _("This is order %1$d of %2$u; --order N shows another.")
                             : _("This is order %1$d of %2$u or more; --order N shows another."),
               index + 1, key->orders->len);
    }
    printf("%s\n", palette->reset);
}

void explain_print_program(const Exercise *exercise, const Walkthrough *walkthrough) {
    const Palette *palette = terminal_palette(stdout);
    const Key *key = walkthrough->key;
    const char *title = exercise->settings->title;
    g_autofree char *heading =
        title ? g_strdup_printf("%s: %s", exercise->name, title) : g_strdup(exercise->name);
    print_line(palette->bold, heading);
    print_conditions(key, walkthrough->order, exercise->settings->ask != ASK_CODE);
    if (is_short(key->source)) {
        putchar('\n');
        print_listing(key->source);
    }
    for (guint i = 0; i < key->files->len; i++) {
        const KeyFile *file = key->files->pdata[i];
        if (file->text && is_short(file->text)) {
            putchar('\n');
            print_line(palette->bold, file->path);
            print_listing(file->text);
        }
    }
}

static void print_label(const View *view, const char *colour, Label label) {
    printf("%*s%s", INDENT, "", colour);
    print_padded(stdout, label_text(label), view->label_width);
    fputs(view->palette->reset, stdout);
}

/* Does nothing if `text` is NULL. */
static void print_remark(const View *view, const char *colour, Label label, const char *text) {
    if (text) {
        print_label(view, colour, label);
        print_wrapped(stdout, INDENT + view->label_width, text);
    }
}

static void print_code(const View *view, const TraceTask *task) {
    if (task->kind != TASK_MAIN && task->line > 0 &&
        task->line <= (int)g_strv_length(view->source)) {
        const char *line = view->source[task->line - 1];
        g_autofree char *code =
            shortened(line + strspn(line, " \t"), PAGE_WIDTH - INDENT - view->label_width - 1);
        print_label(view, view->palette->dim, FROM);
        print_line(view->palette->cyan, code);
    }
}

static void print_omitted(const View *view, Label label, int count) {
    if (count > 0) {
        print_label(view, view->palette->dim, label);
        printf(translate_plural("(%d line not shown)", "(%d lines not shown)", (guint)count),
               count);
        putchar('\n');
    }
}

static void print_output(const View *view, const Frame *frame) {
    Window shown = printed_window(view->walkthrough, frame, view->max_prints);
    int before = shown.start - frame->step->first_line;
    print_omitted(view, PRINTS, before);
    for (int i = 0; i < shown.length; i++) {
        print_label(view, view->palette->dim, before + i == 0 ? PRINTS : NO_LABEL);
        print_line(view->palette->green, view->walkthrough->order->lines[shown.start + i]);
    }
    print_omitted(view, NO_LABEL, frame->step->line_count - before - shown.length);
}

/* NULL if there are none. */
static char *join_tasks(const View *view, const TaskList *list) {
    g_auto(GStrv) labels = describe_tasks(view->walkthrough->order, list);
    return list->count > 0 ? g_strjoinv(", ", labels) : NULL;
}

static void print_queues(const View *view, const Frame *frame) {
    Label label = WAITING;
    for (Queue queue = 0; queue < QUEUES; queue++) {
        g_autofree char *tasks = join_tasks(view, &frame->waiting[queue]);
        if (tasks) {
            print_label(view, view->palette->dim, label);
            print_padded(stdout, queue_name(queue), view->queue_width);
            print_wrapped(stdout, INDENT + view->label_width + view->queue_width, tasks);
            label = NO_LABEL;
        }
    }
    print_remark(view, view->palette->dim, label, label == WAITING ? _("nothing") : NULL);
}

static void print_departure(const View *view, guint index) {
    bool is_here = (int)index == view->walkthrough->focus;
    print_remark(view, view->palette->red, MISTAKE, is_here ? view->departure : NULL);
}

static void print_frame(const View *view, guint index, bool with_rule) {
    const Palette *palette = view->palette;
    const Frame *frame = walkthrough_frame(view->walkthrough, index);
    g_autofree char *task = describe_task(frame->task);
    g_autofree char *rule = with_rule ? explanation_text(frame->why) : NULL;
    g_autofree char *race = describe_race(view->walkthrough, frame);
    g_autofree char *cleared = join_tasks(view, &frame->cleared);
    printf("%*d. ", INDENT - 2, frame->number);
    print_line(palette->bold, task);
    print_code(view, frame->task);
    print_remark(view, palette->dim, WHY, rule);
    print_remark(view, palette->yellow, RACE, race);
    print_output(view, frame);
    print_departure(view, index);
    print_remark(view, palette->dim, CLEARS, cleared);
    print_remark(view, palette->red, THROWS, frame->step->threw ? _("an exception") : NULL);
    print_queues(view, frame);
}

static void print_heading(const Palette *palette, const char *heading) {
    printf("%s── %s ", palette->dim, heading);
    for (int column = text_width(heading) + 4; column < PAGE_WIDTH; column++) {
        fputs("─", stdout);
    }
    printf("%s\n", palette->reset);
}

static bool is_used(const Walkthrough *walkthrough, Queue queue) {
    for (guint i = 0; i < walkthrough->frames->len; i++) {
        if (g_array_index(walkthrough->frames, Frame, i).waiting[queue].count > 0) {
            return true;
        }
    }
    return false;
}

/* Columns are as wide as the locale's words need. */
static void measure_columns(View *view, const Walkthrough *walkthrough) {
    enum { GAP = 2 };
    for (Label label = 0; label < LABELS; label++) {
        view->label_width = MAX(view->label_width, text_width(label_text(label)) + GAP);
    }
    for (Queue queue = 0; queue < QUEUES; queue++) {
        if (!queue_is_rare(queue) || is_used(walkthrough, queue)) {
            view->queue_width = MAX(view->queue_width, text_width(queue_name(queue)) + GAP);
        }
    }
}

void explain_print_steps(const Walkthrough *walkthrough, const Grade *grade, bool in_full) {
    g_auto(GStrv) source = source_lines(walkthrough->key->source);
    g_autofree char *departure = grade ? describe_departure(grade) : NULL;
    View view = {walkthrough, terminal_palette(stdout), source, departure,
                 .max_prints = in_full ? G_MAXINT : MAX_PRINTS};
    measure_columns(&view, walkthrough);
    const Frame *last = NULL;
    for (guint i = 0; i < walkthrough->frames->len; i++) {
        const Frame *frame = walkthrough_frame(walkthrough, i);
        g_autofree char *fold = describe_fold(frame);
        putchar('\n');
        if (fold) {
            printf("%*s… %s\n\n", INDENT, "", fold);
        }
        if (!last || !is_same_place(last->step, frame->step)) {
            g_autofree char *place = describe_place(frame->step);
            print_heading(view.palette, place);
        }
        print_frame(&view, i, !last || !explanation_equal(last->why, frame->why));
        last = frame;
    }
    g_autofree char *ending = describe_ending(walkthrough);
    putchar('\n');
    print_wrapped(stdout, 0, ending);
    print_departure(&view, walkthrough->frames->len);
}

void explain_print_heading(const char *heading) {
    putchar('\n');
    print_heading(terminal_palette(stdout), heading);
}
