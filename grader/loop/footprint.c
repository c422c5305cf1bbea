#include "loop/footprint.h"

#include <stdlib.h>
#include <string.h>

/* A program that never ends may write and name things without end. */
enum { MOST_TEXTS = 10000, LONGEST_LINE = 4096 };

static GHashTable *error_lines, *files;
static char line[LONGEST_LINE];
static size_t line_size;

static void add(GHashTable **set, const char *text, size_t size) {
    if (!*set) {
        *set = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    if (size > 0 && g_hash_table_size(*set) < MOST_TEXTS) {
        g_hash_table_add(*set, g_utf8_make_valid(text, (gssize)size));
    }
}

void footprint_end_line(void) {
    add(&error_lines, line, line_size);
    line_size = 0;
}

void footprint_write_error(const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n') {
            footprint_end_line();
        } else if (line_size < sizeof line) {
            line[line_size++] = bytes[i];
        }
    }
}

void footprint_note_file(const char *path) {
    add(&files, path, strlen(path));
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static char **sorted_copy(GHashTable *set) {
    if (!set) {
        return g_new0(char *, 1);
    }
    guint count = 0;
    g_autofree gpointer *texts = g_hash_table_get_keys_as_array(set, &count);
    qsort(texts, count, sizeof *texts, compare_texts);
    return g_strdupv((char **)texts);
}

char **footprint_error_lines(void) {
    return sorted_copy(error_lines);
}

char **footprint_files(void) {
    return sorted_copy(files);
}
