/* A quiz as one file: what `export` writes and `grade --keys` reads. */
#pragma once

#include "grading/quiz.h"

/* The file's text. The caller frees it. */
char *keys_file_text(const Quiz *quiz);

/* The exercises that match the globs `only` are the quiz's questions. The caller owns it. */
Quiz *keys_file_read(const char *path, const char *only, GError **error);
