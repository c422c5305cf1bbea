#include "runner/compile.h"

#include "base/files.h"
#include "base/problem.h"
#include "native/imports.h"
#include "runner/process.h"

extern const char loopgrade_h[], loopgrade_pool_h[], loopgrade_net_h[], loopgrade_worker_h[],
    native_prelude_h[];

/* The compiler lists what it has read here, as a rule for make. */
#define RULE_FILE "includes.d"

static const char *const FLAGS[] = {
    "-shared",
    "-fPIC",
    "-pipe",
    "-O0",
    "-fsanitize-coverage=trace-pc", // see native_count_step()
    "-D_GNU_SOURCE",
    "-U_FORTIFY_SOURCE",
    "-include",
    "loopgrade-prelude.h",
    "-fdiagnostics-color=never",
    "-w", // the prelude silences the warnings that this does not
    // libc is in the process already, and linking without it takes a fraction of the time.
    "-nostdlib",
    // The exercise's own `index` or `error` is not libc's.
    "-Wl,-Bsymbolic",
    // All of its data is then one writable piece, which the search can save and restore.
    "-Wl,-z,now,-z,norelro",
    NULL,
};

static bool write_header(const char *scratch, const char *name, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(scratch, name, NULL);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, error);
}

static const char *compiler_setting(void) {
    const char *compiler = g_getenv("CC");
    return compiler && *compiler ? compiler : "cc";
}

static char **compiler_command(const char *compiler, const char *source, const char *scratch,
                               const char *object, GError **error) {
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(compiler, NULL, &words, NULL)) {
        problem(error, "CC is \"%s\", which is not a command; set it to gcc or clang", compiler);
        return NULL;
    }
    // A name that begins with one of these would be taken for options.
    g_autofree char *input = g_strconcat(strchr("-@", source[0]) ? "./" : "", source, NULL);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_addv(command, (const char **)words);
    g_strv_builder_addv(command, (const char **)FLAGS);
    g_autofree char *rule = g_build_filename(scratch, RULE_FILE, NULL);
    g_strv_builder_add_many(command, "-I", scratch, "-MD", "-MT", "it", "-MF", rule, "-o", object,
                            NULL);
    // A name that ends in .C would be taken for C++.
    g_strv_builder_add_many(command, "-x", "c", input, "-x", "none", "-lgcc", NULL);
    return g_strv_builder_end(command);
}

static bool report_failure(const char *source, const char *scratch, const char *output,
                           GError **error) {
    enum { MOST_BYTES = 4000 }; // the first errors are the ones that matter
    g_autofree char *prefix = g_strconcat(scratch, G_DIR_SEPARATOR_S, NULL);
    g_autoptr(GString) text = g_string_new(output);
    g_string_replace(text, prefix, "", 0);
    g_string_truncate(text, MOST_BYTES);
    g_autofree char *message = g_utf8_make_valid(text->str, -1);
    return problem(error, "%s does not compile:\n%s", source, g_strchomp(message));
}

bool compile_exercise(const char *folder, const char *source, const char *scratch,
                      const char *object, GError **error) {
    const char *compiler = compiler_setting();
    g_auto(GStrv) command = compiler_command(compiler, source, scratch, object, error);
    if (!command || !write_header(scratch, "loopgrade.h", loopgrade_h, error) ||
        !write_header(scratch, "loopgrade_pool.h", loopgrade_pool_h, error) ||
        !write_header(scratch, "loopgrade_net.h", loopgrade_net_h, error) ||
        !write_header(scratch, "loopgrade_worker.h", loopgrade_worker_h, error) ||
        !write_header(scratch, "loopgrade-prelude.h", native_prelude_h, error)) {
        return false;
    }
    // The compiler's own temporary files then go with the scratch folder, even if it is killed.
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", scratch, true);
    g_autoptr(GError) cause = NULL;
    g_autoptr(Process) process = process_start(
        (Launch){.argv = (const char **)command, .folder = folder, .environment = environment},
        &cause);
    if (!process) {
        return problem(error, "%s needs a C compiler; install gcc or clang, or set CC. %s", source,
                       cause->message);
    }
    if (!processes_listen(&process, 1, FOREVER, error)) {
        return false;
    }
    return process->signal == 0 && process->exit_code == 0
               ? imports_check(object, folder, source, error)
               : report_failure(source, scratch, process->err->str, error);
}

char **compile_includes(const char *scratch) {
    g_autofree char *path = g_build_filename(scratch, RULE_FILE, NULL);
    g_autofree char *rule = NULL;
    if (!g_file_get_contents(path, &rule, NULL, NULL) || !g_str_has_prefix(rule, "it:")) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    g_autoptr(GString) file = g_string_new(NULL);
    for (const char *at = rule + strlen("it:"); *at; at++) {
        bool is_escape =
            (*at == '\\' && at[1] && strchr(" #", at[1])) || g_str_has_prefix(at, "$$");
        if (is_escape || !(g_ascii_isspace(*at) || g_str_has_prefix(at, "\\\n"))) {
            at += is_escape;
            g_string_append_c(file, *at);
        } else if (file->len > 0) {
            g_strv_builder_add(files, file->str);
            g_string_truncate(file, 0);
        }
    }
    return g_strv_builder_end(files);
}

static void add_places(GString *identity, const char *folders, const char *name) {
    g_auto(GStrv) each = g_strsplit(folders ? folders : "", ":", -1);
    for (char **folder = each; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        g_autofree char *stamp = file_stamp(path);
        g_string_append(identity, stamp);
    }
}

char *compiler_identity(void) {
    static const char *const VARIABLES[] = {"CPATH", "C_INCLUDE_PATH", "COMPILER_PATH",
                                            "GCC_EXEC_PREFIX", "LIBRARY_PATH"};
    // A wrapper, such as ccache or a script, goes on to another compiler on the PATH.
    g_autofree char *command = g_strconcat(compiler_setting(), " cc gcc clang", NULL);
    GString *identity = g_string_new(command);
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(command, NULL, &words, NULL);
    for (char **word = words; word && *word; word++) {
        const char *name = *word + (g_str_has_prefix(*word, "-I") ? 2 : 0);
        add_places(identity, *name == '/' ? "/" : g_getenv("PATH"), name);
    }
    // A folder's stamp changes with a new header, which may hide another.
    for (size_t i = 0; i < G_N_ELEMENTS(VARIABLES); i++) {
        g_string_append_printf(identity, "\n%s", VARIABLES[i]);
        add_places(identity, g_getenv(VARIABLES[i]), "");
    }
    return g_string_free(identity, FALSE);
}
