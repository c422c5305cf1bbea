#include "cli/command.h"

#include "base/problem.h"
#include "base/spelling.h"
#include "base/terminal.h"
#include "base/translate.h"

#include <errno.h>
#include <stdlib.h>

/* The option that the first unknown one among the arguments was probably meant to be, or NULL. */
static const char *intended_option(const GOptionEntry *options, char *const *arguments) {
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (; options->long_name; options++) {
        g_ptr_array_add(list, (char *)options->long_name);
    }
    g_ptr_array_add(list, NULL);
    const char *const *names = (const char *const *)list->pdata;
    for (; *arguments; arguments++) {
        const char *start = *arguments + strspn(*arguments, "-");
        g_autofree char *name = g_strndup(start, strcspn(start, "="));
        if (start != *arguments && (start == *arguments + 1 || !g_strv_contains(names, name))) {
            return nearest_name(name, names);
        }
    }
    return NULL;
}

static void report_bad_option(const Usage *usage, char *const *argv, const GError *error) {
    const char *intended = g_error_matches(error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION)
                               ? intended_option(usage->options, argv)
                               : NULL;
    if (intended) {
        terminal_message("error", "%s. Did you mean --%s?", error->message, intended);
    } else {
        terminal_message("error", "%s%s See `%s --help`.", error->message,
                         g_str_has_suffix(error->message, ".") ? "" : ".", g_get_prgname());
    }
}

/* GOption leaves "--" in place when an operand after it looks like an option. */
static void drop_separator(int *argc, char **argv) {
    for (int i = 1; i < *argc; i++) {
        if (g_str_equal(argv[i], "--")) {
            memmove(&argv[i], &argv[i + 1], (size_t)(*argc - i - 1) * sizeof(char *));
            argv[--*argc] = NULL;
            return;
        }
    }
}

static void print_help(GOptionContext *context) {
    g_autofree char *text = g_option_context_get_help(context, TRUE, NULL);
    puts(g_strchomp(text));
}

bool command_parse(const Usage *usage, int *argc, char ***argv) {
    g_autofree char *name = g_strconcat("loopgrade ", (*argv)[0], NULL);
    g_set_prgname(name);
    gboolean wants_help = FALSE;
    const GOptionEntry help[] = {
        {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show this help", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(usage->operands);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_set_description(context, usage->description);
    g_option_context_set_help_enabled(context, FALSE); // GOption's own would hide a failed write
    g_option_context_add_main_entries(context, usage->options, NULL);
    g_option_context_add_main_entries(context, help, NULL);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, argc, argv, &error)) {
        report_bad_option(usage, *argv, error);
        return false;
    }
    if (wants_help) {
        print_help(context);
        exit((int)command_finish(STATUS_DONE));
    }
    drop_separator(argc, *argv);
    int operands = *argc - 1;
    if (operands < usage->min_operands || operands > usage->max_operands) {
        terminal_message("error", "too %s arguments. Usage: %s %s",
                         operands < usage->min_operands ? "few" : "many", name, usage->operands);
        return false;
    }
    return true;
}

gboolean command_choose_locale(const char *option G_GNUC_UNUSED, const char *name,
                               void *data G_GNUC_UNUSED, GError **error) {
    return locale_choose(name, error);
}

bool command_number(const char *option, const char *text, int least, int most, int *number,
                    GError **error) {
    gint64 value = *number;
    if (text && !g_ascii_string_to_signed(text, 10, least, most, &value, NULL)) {
        return problem(error, "%s takes a whole number from %d to %d, not \"%s\".", option, least,
                       most, text);
    }
    *number = (int)value;
    return true;
}

Status command_fail(const GError *error) {
    terminal_message("error", "%s", error->message);
    return STATUS_FAILED;
}

Status command_finish(Status status) {
    bool flushed = fflush(stdout) == 0;
    if (flushed && !ferror(stdout)) {
        return status;
    }
    terminal_message("error", "cannot write to standard output%s%s", flushed ? "" : ": ",
                     flushed ? "" : g_strerror(errno));
    return STATUS_FAILED;
}
