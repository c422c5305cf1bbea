#include "base/problem.h"

G_DEFINE_QUARK(loopgrade_problem, problem)

bool problem(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PROBLEM, 0, format, arguments));
    va_end(arguments);
    return false;
}
