#include "cli/handout/comments.h"

#include <glib.h>

typedef struct {
    const char *at;
    GString *out;
    bool is_javascript;
    GString *braces; // those that are open: '{', or '$' for a substitution in a template string
} Scanner;

static void copy(Scanner *scanner) {
    if (*scanner->at) {
        g_string_append_c(scanner->out, *scanner->at++);
    }
}

/* Copies a character, or a backslash with what it escapes. */
static void copy_escaped(Scanner *scanner) {
    if (*scanner->at == '\\') {
        copy(scanner);
        if (g_str_has_prefix(scanner->at, "\r\n")) {
            copy(scanner);
        }
    }
    copy(scanner);
}

/* A string, a character constant or a regular expression. None runs past the end of its line. */
static void copy_quoted(Scanner *scanner) {
    char quote = *scanner->at;
    bool in_class = false;
    copy(scanner);
    while (*scanner->at && *scanner->at != '\n' && (*scanner->at != quote || in_class)) {
        in_class = quote == '/' && (*scanner->at == '[' || (in_class && *scanner->at != ']'));
        copy_escaped(scanner);
    }
    copy(scanner);
}

/* From a backtick or the end of a substitution, to the next of either. */
static void copy_template(Scanner *scanner) {
    copy(scanner);
    while (*scanner->at && *scanner->at != '`' && !g_str_has_prefix(scanner->at, "${")) {
        copy_escaped(scanner);
    }
    if (*scanner->at == '$') {
        g_string_append_c(scanner->braces, '$');
        copy(scanner);
    }
    copy(scanner);
}

static void copy_brace(Scanner *scanner) {
    GString *braces = scanner->braces;
    bool ends_substitution = false;
    if (*scanner->at == '{') {
        g_string_append_c(braces, '{');
    } else if (braces->len > 0) {
        ends_substitution = braces->str[braces->len - 1] == '$';
        g_string_truncate(braces, braces->len - 1);
    }
    if (ends_substitution) {
        copy_template(scanner);
    } else {
        copy(scanner);
    }
}

static bool is_in_word(char character) {
    return g_ascii_isalnum(character) || character == '_' || character == '$' ||
           (guchar)character >= 0x80;
}

/* Whether a slash after `code` opens a regular expression: it does unless it follows a value. */
static bool expects_value(const GString *code) {
    static const char *const keywords[] = {"await",  "case",   "else",  "in", "of",
                                           "return", "typeof", "yield", NULL};
    size_t end = code->len;
    while (end > 0 && g_ascii_isspace(code->str[end - 1])) {
        end--;
    }
    size_t start = end;
    while (start > 0 && is_in_word(code->str[start - 1])) {
        start--;
    }
    if (start < end) {
        g_autofree char *word = g_strndup(code->str + start, end - start);
        return g_strv_contains(keywords, word);
    }
    const char *last = code->str + end;
    bool is_increment = end >= 2 && strchr("+-", last[-1]) && last[-2] == last[-1];
    return end == 0 || (!strchr(")]'\"`", last[-1]) && !is_increment);
}

static const char *end_of_comment(const Scanner *scanner) {
    const char *end = scanner->at + 2;
    if (scanner->at[1] == '*') {
        end = strstr(end, "*/");
        return end ? end + 2 : strchr(scanner->at, '\0');
    }
    end += strcspn(end, "\r\n");
    while (!scanner->is_javascript && *end && end[-1] == '\\') { // C joins the next line on
        end += g_str_has_prefix(end, "\r\n") ? 2 : 1;
        end += strcspn(end, "\r\n");
    }
    return end;
}

static void trim_line(GString *out) {
    while (out->len > 0 && strchr(" \t", out->str[out->len - 1])) {
        g_string_truncate(out, out->len - 1);
    }
}

static void skip_comment(Scanner *scanner) {
    GString *out = scanner->out;
    for (const char *end = end_of_comment(scanner); scanner->at < end; scanner->at++) {
        if (*scanner->at == '\r' || *scanner->at == '\n') {
            trim_line(out);
            g_string_append_c(out, *scanner->at);
        }
    }
    scanner->at += strspn(scanner->at, " \t");
    if (strchr("\r\n", *scanner->at)) {
        trim_line(out);
    } else if (out->len > 0 && !g_ascii_isspace(out->str[out->len - 1])) {
        g_string_append_c(out, ' ');
    }
}

char *without_comments(const char *source, bool is_javascript) {
    g_autoptr(GString) braces = g_string_new(NULL);
    Scanner scanner = {source, g_string_new(NULL), is_javascript, braces};
    while (*scanner.at) {
        char next = *scanner.at;
        if (g_str_has_prefix(scanner.at, "//") || g_str_has_prefix(scanner.at, "/*")) {
            skip_comment(&scanner);
        } else if (next == '"' || next == '\'' ||
                   (is_javascript && next == '/' && expects_value(scanner.out))) {
            copy_quoted(&scanner);
        } else if (is_javascript && next == '`') {
            copy_template(&scanner);
        } else if (next == '{' || next == '}') {
            copy_brace(&scanner);
        } else {
            copy(&scanner);
        }
    }
    return g_string_free(scanner.out, FALSE);
}
