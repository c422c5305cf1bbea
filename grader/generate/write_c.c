#include "generate/writers.h"

typedef struct {
    GString *functions, *listeners;
    GHashTable *names; // how many functions have each stem
} Writer;

static const struct {
    Form form;
    const char *stem; // of its callback's name
    const char *call; // up to the callback
} CALLS[] = {
    {FORM_TICK, "on_tick", "next_tick("},
    {FORM_JOB, "on_microtask", "queue_microtask("},
    {FORM_PROMISE, "on_resolved", "promise_then(promise_resolve(NULL), "},
    {FORM_THEN, "on_resolved", "promise_then(chain, "},
    {FORM_TIMEOUT, "on_timeout", "set_timeout("},
    {FORM_TIMEOUT_100, "on_timeout", "set_timeout("},
    {FORM_TIMEOUT_200, "on_timeout", "set_timeout("},
    {FORM_IMMEDIATE, "on_immediate", "set_immediate("},
    {FORM_READ, "on_read", "fs_read_file(__FILE__, "},
    {FORM_STAT, "on_stat", "fs_stat(__FILE__, "},
    {FORM_EMIT, "on_event", "emitter_on(door, "},
};

static void write_body(Writer *writer, GString *out, Sketch *parent);

/* A function and its argument. The caller frees it. */
static char *callback_of(Writer *writer, Sketch *statement, const char *stem) {
    if (sketch_only_prints(statement)) {
        g_autofree char *placeholder = placeholder_of_print(statement->children);
        return g_strdup_printf("say, \"%s\"", placeholder);
    }
    g_autoptr(GString) body = g_string_new(NULL);
    write_body(writer, body, statement);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(writer->names, stem)) + 1;
    g_hash_table_insert(writer->names, (void *)stem, GINT_TO_POINTER(count));
    g_autofree char *name = count > 1 ? g_strdup_printf("%s_%d", stem, count) : g_strdup(stem);
    g_string_append_printf(writer->functions, "static void %s(void *arg) {\n%s}\n\n", name,
                           body->str);
    return g_strconcat(name, ", NULL", NULL);
}

static void write_call(Writer *writer, GString *out, Sketch *statement) {
    size_t row = 0;
    while (CALLS[row].form != form_of(statement)) {
        row++;
    }
    g_autofree char *callback = callback_of(writer, statement, CALLS[row].stem);
    if (form_of(statement) == FORM_EMIT) {
        g_string_append_printf(writer->listeners, "    %s\"%s\", %s);\n", CALLS[row].call,
                               sketch_event(statement), callback);
        g_string_append_printf(out, "emitter_emit(door, \"%s\", NULL)", sketch_event(statement));
    } else if (g_ascii_isdigit(form_of(statement))) {
        g_string_append_printf(out, "%s%s, %d)", CALLS[row].call, callback,
                               sketch_delay_ms(statement));
    } else {
        g_string_append_printf(out, "%s%s)", CALLS[row].call, callback);
    }
}

static void write_body(Writer *writer, GString *out, Sketch *parent) {
    bool has_chain = false;
    for (Sketch *statement = parent->children; statement; statement = statement->next) {
        g_string_append(out, "    ");
        if (statement->next && form_of(statement->next) == FORM_THEN) {
            g_string_append(out, has_chain ? "chain = " : "Promise *chain = ");
            has_chain = true;
        }
        if (form_of(statement) == FORM_PRINT) {
            g_autofree char *placeholder = placeholder_of_print(statement);
            g_string_append_printf(out, "say(\"%s\")", placeholder);
        } else {
            write_call(writer, out, statement);
        }
        g_string_append(out, ";\n");
    }
}

char *sketch_in_c(Sketch *sketch) {
    g_autoptr(GString) functions = g_string_new(NULL);
    g_autoptr(GString) listeners = g_string_new(NULL);
    g_autoptr(GString) script = g_string_new(NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    write_body(&(Writer){functions, listeners, names}, script, sketch);
    bool has_door = listeners->len > 0;
    if (has_door) {
        g_string_append_c(g_string_prepend(listeners, "    door = emitter_new();\n"), '\n');
    }
    return g_strdup_printf("#include <loopgrade.h>\n\n%s%svoid exercise(void) {\n%s%s}\n",
                           has_door ? "static Emitter *door;\n\n" : "", functions->str,
                           listeners->str, script->str);
}
