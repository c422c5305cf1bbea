#include "generate/writers.h"

#include <string.h>

typedef struct {
    bool is_module;
    GString *listeners, *functions;
} Writer;

static void write_body(Writer *writer, GString *out, Sketch *parent, int indent);

static void write_print(GString *out, Sketch *print) {
    g_autofree char *placeholder = placeholder_of_print(print);
    g_string_append_printf(out, "console.log('%s')", placeholder);
}

static void write_callback(Writer *writer, GString *out, Sketch *statement, int indent) {
    g_string_append(out, "() => ");
    if (sketch_only_prints(statement)) {
        write_print(out, statement->children);
        return;
    }
    g_string_append(out, "{\n");
    write_body(writer, out, statement, indent + 2);
    g_string_append_printf(out, "%*s}", indent, "");
}

static bool has_link(const Sketch *statement) {
    return statement->next && form_of(statement->next) == FORM_THEN;
}

/* A chain of two or more links has a line for each. */
static void write_then(Writer *writer, GString *out, Sketch *link, int indent) {
    bool is_first =
        form_of(link) == FORM_PROMISE || (link->prev && !strchr("p+", (int)form_of(link->prev)));
    bool is_alone = is_first && !has_link(link);
    indent += is_alone ? 0 : 2;
    g_string_append_printf(out, "%s%*s.then(", is_alone ? "" : "\n", is_alone ? 0 : indent, "");
    write_callback(writer, out, link, indent);
    g_string_append_c(out, ')');
}

static void write_emit(Writer *writer, GString *out, Sketch *emit) {
    g_autoptr(GString) listener = g_string_new(NULL);
    write_callback(writer, listener, emit, 0);
    g_string_append_printf(writer->listeners, "door.on('%s', %s);\n", sketch_event(emit),
                           listener->str);
    g_string_append_printf(out, "door.emit('%s')", sketch_event(emit));
}

static void write_async(Writer *writer, GString *out, Sketch *call) {
    const char *name = sketch_rank(call) == 0 ? "load" : "save";
    g_autoptr(GString) body = g_string_new(NULL);
    write_body(writer, body, call, 2);
    g_string_append_printf(writer->functions, "async function %s() {\n%s}\n\n", name, body->str);
    g_string_append_printf(out, "%s()", name);
}

static void write_call(Writer *writer, GString *out, Sketch *call, int indent) {
    Form form = form_of(call);
    bool is_timeout = g_ascii_isdigit(form);
    if (form == FORM_READ || form == FORM_STAT) {
        g_string_append_printf(out, "fs.%s(%s, ", form == FORM_READ ? "readFile" : "stat",
                               writer->is_module ? "import.meta.filename" : "__filename");
    } else {
        g_string_append(out, is_timeout          ? "setTimeout("
                             : form == FORM_TICK ? "process.nextTick("
                             : form == FORM_JOB  ? "queueMicrotask("
                                                 : "setImmediate(");
    }
    write_callback(writer, out, call, indent);
    if (is_timeout) {
        g_string_append_printf(out, ", %d", sketch_delay_ms(call));
    }
    g_string_append_c(out, ')');
}

static void write_expression(Writer *writer, GString *out, Sketch *statement, int indent) {
    switch (form_of(statement)) {
    case FORM_PRINT:
        write_print(out, statement);
        break;
    case FORM_AWAIT:
        g_string_append(out, "await Promise.resolve()");
        break;
    case FORM_PROMISE:
        g_string_append(out, "Promise.resolve()");
        write_then(writer, out, statement, indent);
        break;
    case FORM_THEN:
        write_then(writer, out, statement, indent);
        break;
    case FORM_EXECUTOR:
        g_string_append(out, "new Promise(resolve => {\n");
        write_body(writer, out, statement, indent + 2);
        g_string_append_printf(out, "%*s  resolve();\n%*s})", indent, "", indent, "");
        break;
    case FORM_EMIT:
        write_emit(writer, out, statement);
        break;
    case FORM_ASYNC:
        write_async(writer, out, statement);
        break;
    default:
        write_call(writer, out, statement, indent);
    }
}

/* At the top, a statement of several lines is set off by blank ones. */
static void write_body(Writer *writer, GString *out, Sketch *parent, int indent) {
    bool was_long = false;
    for (Sketch *statement = parent->children; statement; statement = statement->next) {
        bool is_first = !statement->prev;
        g_autoptr(GString) text = g_string_new(NULL);
        write_expression(writer, text, statement, indent);
        while (has_link(statement)) {
            statement = statement->next;
            write_expression(writer, text, statement, indent);
        }
        bool is_long = strchr(text->str, '\n');
        bool is_set_off = indent == 0 && !is_first && (is_long || was_long);
        g_string_append_printf(out, "%s%*s%s;\n", is_set_off ? "\n" : "", indent, "", text->str);
        was_long = is_long;
    }
}

static void write_import(GString *out, bool is_module, const char *name, const char *module) {
    g_string_append_printf(
        out, is_module ? "import %s from 'node:%s';\n" : "const %s = require('node:%s');\n", name,
        module);
}

char *sketch_in_javascript(Sketch *sketch, bool is_module) {
    g_autoptr(GString) listeners = g_string_new(NULL);
    g_autoptr(GString) functions = g_string_new(NULL);
    g_autoptr(GString) script = g_string_new(NULL);
    write_body(&(Writer){is_module, listeners, functions}, script, sketch, 0);

    GString *out = g_string_new(NULL);
    if (listeners->len > 0) {
        write_import(out, is_module, "EventEmitter", "events");
    }
    if (sketch_count(sketch, "rs") > 0) {
        write_import(out, is_module, "fs", "fs");
    }
    g_string_append(out, out->len > 0 ? "\n" : "");
    if (listeners->len > 0) {
        g_string_append_printf(out, "const door = new EventEmitter();\n%s\n", listeners->str);
    }
    g_string_append_printf(out, "%s%s", functions->str, script->str);
    return g_string_free(out, FALSE);
}
