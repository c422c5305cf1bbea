/* --format html: a page on the class, and one for each student. */
#include "report/format.h"
#include "report/html/class.h"
#include "report/html/student.h"

#define MAIN_PAGE "index.html"

typedef struct {
    const Report *report;
    StudentPages *student_pages;
    GString *page; // a buffer for the one being written
    GString *rows; // of the class list
} Html;

static void *html_begin(const Report *report) {
    Html *html = g_new(Html, 1);
    *html = (Html){report, student_pages_new(report), g_string_new(NULL), g_string_new(NULL)};
    return html;
}

static void write_page(Html *html, const char *path) {
    output_write(html->report->output, path, html->page->str, html->page->len);
    g_string_truncate(html->page, 0);
}

static void html_student(void *state, const Student *student) {
    Html *html = state;
    student_page(html->student_pages, html->page, student);
    if (html->report->one_student) {
        write_page(html, MAIN_PAGE);
    } else {
        g_autofree char *path = student_page_path(student->who);
        write_page(html, path);
        class_page_row(html->rows, html->report, student);
    }
}

static void html_end(void *state) {
    Html *html = state;
    if (!html->report->one_student) {
        class_page(html->page, html->report, html->rows->str);
        write_page(html, MAIN_PAGE);
    }
}

static void html_free(void *state) {
    Html *html = state;
    student_pages_free(html->student_pages);
    g_string_free(html->page, TRUE);
    g_string_free(html->rows, TRUE);
    g_free(html);
}

const Format HTML_FORMAT = {
    .name = "html",
    .file = MAIN_PAGE,
    .begin = html_begin,
    .student = html_student,
    .end = html_end,
    .free = html_free,
};
