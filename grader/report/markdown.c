#include "report/markdown.h"

#include "base/layout.h"
#include "base/terminal.h"

#include <stdbool.h>
#include <stdlib.h>

static void append_backticks(GString *markdown, size_t count) {
    for (; count > 0; count--) {
        g_string_append_c(markdown, '`');
    }
}

static size_t longest_backtick_run(const char *text) {
    size_t longest = 0;
    while ((text = strchr(text, '`'))) {
        size_t run = strspn(text, "`");
        longest = MAX(longest, run);
        text += run;
    }
    return longest;
}

void markdown_append_text(GString *markdown, const char *text) {
    g_autofree char *inert = terminal_text(text);
    for (const char *at = inert; *at; at++) {
        bool joins_words = *at == '-' && at > inert && g_ascii_isalnum(at[-1]);
        if (g_ascii_ispunct(*at) && !joins_words) {
            g_string_append_c(markdown, '\\');
        }
        g_string_append_c(markdown, *at);
    }
}

void markdown_append_block(GString *markdown, const char *text) {
    char *wrapped = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&wrapped, &length);
    print_wrapped(stream, 0, text);
    fclose(stream);

    size_t fence = MAX(3, longest_backtick_run(wrapped) + 1);
    append_backticks(markdown, fence);
    g_string_append_printf(markdown, "text\n%s", wrapped);
    append_backticks(markdown, fence);
    g_string_append_c(markdown, '\n');
    free(wrapped);
}
