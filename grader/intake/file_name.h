/* What the name of a file says about it. */
#pragma once

#include "intake/catalogue.h"

typedef enum {
    FILE_TEXT, // also a name with no extension
    FILE_HTML,
    FILE_ARCHIVE,
    FILE_DOCUMENT, // of Word or Writer
    FILE_SHEET,
    FILE_CODE,
    FILE_OTHER
} FileType;

/* By the last extension. `name` may be any bytes. */
FileType file_type(const char *name);

/* `name` without its extensions: "a" for "a.txt.txt" and "a.tar.gz". The caller frees it. */
char *file_stem(const char *name);

typedef struct {
    int exercise;   // the one that it is named after, or NO_EXERCISE
    bool is_bundle; // "answers.txt": it may hold several answers, under headings
    int number;     // 2 for "answers-2.txt"; 0 with no suffix; -1 with another, as in "answers (2)"
} AnswerName;

AnswerName answer_name(const Catalogue *catalogue, const char *name);

static inline bool names_an_answer(AnswerName name) {
    return name.is_bundle || name.exercise != NO_EXERCISE;
}
