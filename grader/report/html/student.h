/* One student's page. It says nothing of any other student, and links to no other file. */
#pragma once

#include "report/report.h"

/* Writes the pages of a class, and keeps what they have in common. */
typedef struct StudentPages StudentPages;

/* Borrows `report`. */
StudentPages *student_pages_new(const Report *report);
void student_pages_free(StudentPages *pages);

/* Appends the whole document. */
void student_page(StudentPages *pages, GString *out, const Student *student);

/* Where the page goes, relative to the class's. The caller frees it. */
char *student_page_path(const Identity *who);
