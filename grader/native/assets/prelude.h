/* Read before every exercise. The search goes back to an earlier point of a run by copying the
 * run's heap, so the parts of libc that keep state are replaced by ones that keep it there. */
#include <stdio.h>

void *lg_malloc(size_t size);
void *lg_calloc(size_t count, size_t size);
void *lg_realloc(void *bytes, size_t size);
void lg_free(void *bytes);
char *lg_strdup(const char *text);
char *lg_strndup(const char *text, size_t size);
int lg_asprintf(char **text, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *lg_strtok(char *text, const char *separators);
int lg_setvbuf(FILE *stream, char *buffer, int mode, size_t size);
void lg_setbuf(FILE *stream, char *buffer);
_Noreturn void lg_exit(int code);
_Noreturn void lg_assert_fail(const char *test, const char *file, unsigned line, const char *name);

#ifndef LG_IMPLEMENTATION
#define malloc lg_malloc
#define calloc lg_calloc
#define realloc lg_realloc
#define free lg_free
#define strdup lg_strdup
#define strndup lg_strndup
#define asprintf lg_asprintf
#define strtok lg_strtok
#define setvbuf lg_setvbuf
#define setbuf lg_setbuf
#define exit lg_exit
#define __assert_fail lg_assert_fail

// Printed, these would put the moment of compiling into the key.
#pragma GCC poison __DATE__ __TIME__ __TIMESTAMP__

// A warning never fails an exercise, not even one that newer compilers count as an error. As
// flags, those that a compiler does not know would add a note to each of its real errors.
#pragma GCC diagnostic ignored "-Wdeclaration-missing-parameter-type"
#pragma GCC diagnostic ignored "-Wimplicit-function-declaration"
#pragma GCC diagnostic ignored "-Wimplicit-int"
#pragma GCC diagnostic ignored "-Wincompatible-pointer-types"
#pragma GCC diagnostic ignored "-Wint-conversion"
#pragma GCC diagnostic ignored "-Wreturn-mismatch"
#pragma GCC diagnostic ignored "-Wreturn-type"
#endif
