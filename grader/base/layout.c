#include "base/layout.h"

#include "base/terminal.h"

int text_width(const char *text) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

void print_padded(FILE *stream, const char *text, int width) {
    fprintf(stream, "%s%*s", text, MAX(0, width - text_width(text)), "");
}

static void print_paragraph(FILE *stream, int indent, const char *paragraph) {
    g_auto(GStrv) words = g_strsplit(paragraph, " ", -1);
    int column = indent;
    for (char **word = words; *word; word++) {
        g_autofree char *inert = terminal_text(*word); // any word may come to start a line
        int width = text_width(inert);
        if (column > indent && column + 1 + width > PAGE_WIDTH) {
            fprintf(stream, "\n%*s", indent, "");
            column = indent;
        } else if (word != words) {
            fputc(' ', stream);
            column++;
        }
        fputs(inert, stream);
        column += width;
    }
    fputc('\n', stream);
}

void print_wrapped(FILE *stream, int indent, const char *text) {
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) paragraphs = g_strsplit(trimmed, "\n", -1);
    print_paragraph(stream, indent, paragraphs[0] ? paragraphs[0] : "");
    for (guint i = 1; paragraphs[0] && paragraphs[i]; i++) {
        fprintf(stream, "%*s", *paragraphs[i] ? indent : 0, "");
        print_paragraph(stream, indent, paragraphs[i]);
    }
}

char *shortened(const char *text, long characters) {
    const char *end = text;
    for (; *end && characters > 0; characters--) {
        end = g_utf8_next_char(end);
    }
    return g_strdup_printf("%.*s%s", (int)(end - text), text, *end ? "…" : "");
}
