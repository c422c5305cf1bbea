/* GitHub Actions' annotations: lines that the runner takes from a step's output. */
#pragma once

#include "report/report.h"

typedef enum { ANNOTATION_ERROR, ANNOTATION_WARNING, ANNOTATION_LEVELS } AnnotationLevel;

typedef struct {
    GString *lines; // owned
    int counts[ANNOTATION_LEVELS];
} Annotations;

/* Adds one, unless GitHub would show no more of that level. `source` is as in a Response, or NULL.
 */
void annotate(Annotations *annotations, const Report *report, AnnotationLevel level,
              const char *title, const char *source, const char *message);
