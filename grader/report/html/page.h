/* What all pages share. A page is one file, and its policy forbids it to load anything. */
#pragma once

#include "grading/grade.h"

typedef struct {
    const char *title;
    const char *body;       // a template
    const char *style;      // added to the common style sheet
    const char *script;     // may be NULL
    bool is_for_instructor; // and so in English, whatever the locale
} Page;

/* Appends the whole document, with the body filled from `values`. */
void html_page(GString *out, const Page *page, const cJSON *values);

/* A list of ES modules as the one script of a page. Each comes after those that it imports, by name
 * and on one line, and all share one scope. The caller frees it. */
char *html_script(const char *const *modules);

/* The markup of a filled template, for another's {{&tag}}. The caller frees it. */
char *html_fragment(const char *template, const cJSON *values);

/* Each of these adds one value for a template. Given NULL, it adds one that is not set. */

/* A string, which is then freed. */
void html_take_text(cJSON *values, const char *name, char *text);
/* A list of the lines of `text`. */
void html_add_paragraphs(cJSON *values, const char *name, const char *text);
/* Markup: orders in the form of Grade.read_as, side by side, and cut short if need be. With
 * `comparisons`, one for each order, the first wrong lines are marked. */
void html_add_orders(cJSON *values, const char *name, const GPtrArray *orders,
                     const Comparison *comparisons);

/* Adds a number that is set only if it is above 0. */
void html_add_count(cJSON *values, const char *name, long count);
/* Adds markup: a program as a numbered, highlighted listing. */
void html_add_listing(cJSON *values, const char *name, const char *source);
/* Adds markup: the modules and data that a program uses, each under its name. `files` is of
 * KeyFile. A module has its comments, which may tell the answer. */
void html_add_files(cJSON *values, const char *name, const GPtrArray *files);
