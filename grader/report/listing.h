/* A list for the terminal that shows its first lines, and counts the rest. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct {
    guint most;       // lines to show
    guint count;      // of all that were added
    GPtrArray *lines; // of char *
} Listing;

Listing listing_new(guint most);
void listing_clear(Listing *listing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listing, listing_clear)

/* The line may hold users' text. */
void listing_add(Listing *listing, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints the lines, indented. `rest` names the file that has them all. */
void listing_print(const Listing *listing, FILE *stream, const char *rest);

/* Prints an empty line and a heading, which may hold users' text, on standard output. */
void print_heading(const char *format, ...) G_GNUC_PRINTF(1, 2);
