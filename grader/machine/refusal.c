#include "machine/refusal.h"

#include <stdio.h>

static void (*end_run)(void);
static char reason[2000];

void refusal_set_handler(void (*handler)(void)) {
    end_run = handler;
}

void refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    end_run();
    g_error("refused outside a run: %s", reason);
}

void refuse_if_running(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (end_run) {
        end_run();
    }
}

const char *run_refusal(void) {
    return reason;
}
