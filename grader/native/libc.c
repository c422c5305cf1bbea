/* The replacements for libc that the prelude declares. */
#include "native/state.h"

#include "native/assets/prelude.h"

/* The tag tells these from the runtime's blocks, which share the heap and must not be freed. */
typedef struct {
    Tag tag;
    size_t size;
    char bytes[];
} Block;

G_STATIC_ASSERT(offsetof(Block, bytes) % _Alignof(max_align_t) == 0);

static Block *block_of(void *bytes) {
    Block *block = (Block *)((uintptr_t)bytes - offsetof(Block, bytes));
    if (!native_has_tag(block, TAG_BLOCK)) {
        refuse("%s: it frees or resizes a pointer that is not from malloc, or is already freed. "
               "What loopgrade.h hands out needs no freeing",
               native.source);
    }
    return block;
}

/* New bytes are zeroed, so that an exercise that forgets to set them still has one behaviour. */
void *lg_realloc(void *bytes, size_t size) {
    Block *block = bytes ? block_of(bytes) : NULL;
    size_t kept = block ? MIN(block->size, size) : 0;
    block = heap_realloc(block, sizeof(Block) + MIN(size, G_MAXSSIZE));
    heap_pin(block);
    block->tag = TAG_BLOCK;
    block->size = size;
    memset(block->bytes + kept, 0, size - kept);
    return block->bytes;
}

void *lg_malloc(size_t size) {
    return lg_realloc(NULL, size);
}

void *lg_calloc(size_t count, size_t size) {
    size_t total = 0;
    return g_size_checked_mul(&total, count, size) ? lg_malloc(total) : NULL;
}

void lg_free(void *bytes) {
    if (bytes) {
        Block *block = block_of(bytes);
        block->tag = TAG_NONE;
        heap_free(block);
    }
}

char *lg_strndup(const char *text, size_t size) {
    size_t length = strnlen(text, size);
    return memcpy(lg_malloc(length + 1), text, length);
}

char *lg_strdup(const char *text) {
    return lg_strndup(text, strlen(text));
}

int lg_asprintf(char **text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *made = heap_vprintf(format, arguments);
    va_end(arguments);
    *text = lg_strdup(made);
    heap_free(made);
    return (int)strlen(*text);
}

char *lg_strtok(char *text, const char *separators) {
    return strtok_r(text, separators, &native.strtok_rest);
}

/* Standard output stays unbuffered, so that each line lands in its place. */
int lg_setvbuf(FILE *stream G_GNUC_UNUSED, char *buffer G_GNUC_UNUSED, int mode G_GNUC_UNUSED,
               size_t size G_GNUC_UNUSED) {
    return 0;
}

void lg_setbuf(FILE *stream G_GNUC_UNUSED, char *buffer G_GNUC_UNUSED) {
}

void lg_exit(int code) {
    lg_process_exit(native.line, code);
}

void lg_assert_fail(const char *test, const char *file, unsigned line,
                    const char *name G_GNUC_UNUSED) {
    refuse("%s:%u: the assertion `%s` failed, which aborts the program; to let students predict "
           "a crash, use throw_error",
           file, line, test);
}
