#include "native/state.h"

NativeState native;

typedef struct Kept {
    struct Kept *next;
    const void *block;
    size_t size;
} Kept;

bool native_has_tag(const void *object, Tag tag) {
    return (uintptr_t)object % sizeof(void *) == 0 && heap_owns(object) &&
           memcmp(object, &tag, sizeof tag) == 0;
}

void native_expect_object(int line, const void *object, Tag tag) {
    static const char *const NAMES[] = {"a Timeout", "an Immediate", "a Promise",
                                        "an Emitter, a Handle or a Stream"};
    native.line = line;
    if (!native_has_tag(object, tag)) {
        native_refuse("this call needs %s, and was given %s", NAMES[tag - TAG_TIMEOUT],
                      object ? "something else" : "NULL");
    }
}

void native_expect_lasting(const void *pointer) {
    uintptr_t address = (uintptr_t)pointer;
    if (address > (uintptr_t)__builtin_frame_address(0) && address < native.stack_top) {
        native_refuse("this call is given a pointer to a local variable, which will be gone when a "
                      "callback needs it; make the variable static, or copy it with malloc or "
                      "strdup");
    }
}

void native_refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *reason = heap_vprintf(format, arguments);
    va_end(arguments);
    refuse("%s:%d: %s", native.source, native.line, reason);
}

const void *native_keep(void *block, size_t size) {
    enum { REMEMBERED = 32 }; // the latest ones; this bounds the time that each call takes
    const Kept *kept = native.kept;
    for (int count = 0; kept && count < REMEMBERED; count++, kept = kept->next) {
        if (kept->size == size && memcmp(kept->block, block, size) == 0) {
            heap_free(block);
            return kept->block;
        }
    }
    Kept *latest = heap_new(Kept);
    *latest = (Kept){native.kept, block, size};
    native.kept = latest;
    return block;
}

const char *native_keep_text(char *text) {
    return native_keep(text, strlen(text) + 1);
}

void native_flush(void) {
    runtime_write(native.runtime, native.unfinished_line, native.unfinished_size);
    heap_free(g_steal_pointer(&native.unfinished_line));
    native.unfinished_size = 0;
}

void native_write(const char *bytes, size_t size) {
    if (!native.parent_port || size == 0) {
        runtime_write(native.runtime, bytes, size);
        return;
    }
    native.unfinished_line = heap_realloc(native.unfinished_line, native.unfinished_size + size);
    memcpy(native.unfinished_line + native.unfinished_size, bytes, size);
    native.unfinished_size += size;
    if (bytes[size - 1] == '\n') {
        native_flush();
    }
}
