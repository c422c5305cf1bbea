/* Printing, the clock, and the two queues. */
#include "native/callbacks.h"

static void print_line(const char *text) {
    native_write(text, strlen(text));
    native_write("\n", 1);
}

/* The compiler has an exercise call this at each branch, so that a long loop takes time. */
void native_count_step(void) __asm__("__sanitizer_cov_trace_pc");
void native_count_step(void) {
    runtime_count(native.runtime, EFFORT_STEP, 1);
}

void lg_at(int line) {
    native.line = line;
}

void lg_say(void *text) {
    native_expect_given(native.line, text, "the text for say");
    print_line(text);
}

void lg_console_log(int line, const char *format, ...) {
    native_expect_given(line, format, "the format");
    va_list arguments;
    va_start(arguments, format);
    char *text = heap_vprintf(format, arguments);
    va_end(arguments);
    print_line(text);
    heap_free(text);
}

void lg_block(int line, long long ms) {
    native.line = line;
    if (ms > G_MAXINT32) {
        native_refuse("block can hold the thread for at most %d ms", G_MAXINT32);
    }
    if (ms > 0) {
        runtime_work(native.runtime, ms);
    }
}

long long lg_date_now(int line) {
    native.line = line;
    return runtime_date_now(native.runtime);
}

void lg_next_tick(int line, lg_callback *callback, const void *arg) {
    Closure closure = closure_of_callback(line, callback, arg);
    runtime_next_tick(native.runtime, closure_callback(closure, NULL));
}

void lg_queue_microtask(int line, lg_callback *callback, const void *arg) {
    Closure closure = closure_of_callback(line, callback, arg);
    runtime_queue_job(native.runtime, "queueMicrotask", closure_callback(closure, NULL));
}
