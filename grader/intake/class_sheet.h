/* A class's answers in a response sheet: a row for each attempt, a column for each exercise. */
#pragma once

#include "intake/sheet.h"
#include "intake/work.h"

typedef struct ClassSheet ClassSheet;

/* Adds the students of `owned_sheet`, read with is_response_heading, to the class. */
ClassSheet *class_sheet_list(Class *class, Sheet *owned_sheet, GError **error);
void class_sheet_free(ClassSheet *responses);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassSheet, class_sheet_free)

/* Offers the answers of work's member. */
void class_sheet_offer(const ClassSheet *responses, Work *work);
