#include "loop/output.h"

#include "loop/footprint.h"
#include "loop/state.h"
#include "loop/varying.h"

#include <string.h>

enum { MAX_LINES = 10000, MAX_MIB = 4 };

static void count_lines(Runtime *runtime, const char *bytes, size_t size) {
    Output *output = &runtime->run->output;
    bool at_start = output->size == 0 || output->text[output->size - 1] == '\n';
    for (size_t i = 0; i < size; i++) {
        if (at_start && ++output->lines > MAX_LINES) {
            refuse("it prints more than %d,000 lines. Make it end sooner, or print less",
                   MAX_LINES / 1000);
        }
        if (at_start) {
            tracer_note_line(runtime);
        }
        at_start = bytes[i] == '\n';
    }
}

void runtime_write_error(Runtime *runtime, const char *bytes, size_t size) {
    footprint_write_error(bytes, size);
    if (!runtime_is_main(runtime)) {
        runtime->thread.owner.print(runtime->thread.owner.data, true, bytes, 0);
    }
}

void runtime_write(Runtime *runtime, const char *bytes, size_t size) {
    Output *output = &runtime->run->output;
    if (size == 0) {
        return;
    }
    if (!runtime_is_main(runtime)) {
        runtime->thread.owner.print(runtime->thread.owner.data, false, bytes, size);
        return;
    }
    if (runtime->run->rule->before_print) {
        runtime->run->rule->before_print(runtime);
    }
    if (size > ((size_t)MAX_MIB << 20) - output->size) {
        refuse("it prints more than %d MiB. Make it end sooner, or print less", MAX_MIB);
    }
    if (output->size == 0) {
        runtime->clock.owes_first_print =
            runtime->timers.armed + runtime->timers.running + runtime->pool_jobs.count > 0;
    }
    count_lines(runtime, bytes, size);
    output->text = heap_realloc(output->text, output->size + size + 1);
    memcpy(output->text + output->size, bytes, size);
    output->size += size;
    output->text[output->size] = '\0';
    output->last_callback = runtime->run->tally.callbacks;
}

void output_check(const Runtime *runtime) {
    const Output *output = &runtime->run->output;
    if (output->size == 0) {
        return;
    }
    if (!g_utf8_validate_len(output->text, output->size, NULL)) {
        refuse("it prints bytes that are not text. Save it as UTF-8, and print no NUL");
    }
    if (strstr(output->text, run_folder())) {
        refuse("it prints the path of its own folder, which differs from machine to machine. "
               "Print a file's name alone");
    }
}

char **output_lines(const Runtime *runtime) {
    const Output *output = &runtime->run->output;
    char **lines = g_new0(char *, (size_t)output->lines + 1);
    const char *start = output->text;
    for (int i = 0; i < output->lines; i++) {
        const char *end = strchrnul(start, '\n');
        lines[i] = varying_blank(g_strndup(start, (size_t)(end - start)));
        start = end + 1;
    }
    return lines;
}
