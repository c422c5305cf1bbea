#include "report/listing.h"

#include "base/terminal.h"
#include "report/text.h"

Listing listing_new(guint most) {
    return (Listing){.most = most, .lines = g_ptr_array_new_with_free_func(g_free)};
}

void listing_clear(Listing *listing) {
    g_ptr_array_unref(listing->lines);
}

void listing_add(Listing *listing, const char *format, ...) {
    enum { LINE_CHARACTERS = 400 };
    if (listing->count++ >= listing->most) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *inert = terminal_text(line);
    g_ptr_array_add(listing->lines, shortened(inert, LINE_CHARACTERS));
}

void listing_print(const Listing *listing, FILE *stream, const char *rest) {
    for (guint i = 0; i < listing->lines->len; i++) {
        fputs("  - ", stream);
        print_wrapped(stream, 4, listing->lines->pdata[i]);
    }
    if (listing->count > listing->lines->len) {
        fprintf(stream, "  and %u more, in %s\n", listing->count - listing->lines->len, rest);
    }
}

void print_heading(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *heading = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *inert = terminal_text(heading);
    const Palette *palette = terminal_palette(stdout);
    printf("\n%s%s%s\n", palette->bold, inert, palette->reset);
}
