#include "cli/key_findings.h"

#include "base/layout.h"
#include "base/terminal.h"
#include "explain/explain.h"
#include "key/lines.h"

char *ending_row(const Order *order) {
    if (order->ending != ENDING_EXIT) {
        return g_strdup(order->ending == ENDING_CRASH ? LINE_CRASHES : LINE_NEVER_ENDS);
    }
    if (order->exit_code != 0) {
        return g_strdup_printf("(exit status %d)", order->exit_code);
    }
    return order->lines[0] ? NULL : g_strdup(LINE_NOTHING);
}

char **order_rows(const Order *order) {
    guint count = g_strv_length(order->lines);
    char **rows = g_new0(char *, count + 2);
    for (guint i = 0; i < count; i++) {
        rows[i] = terminal_cell(order->lines[i]);
    }
    rows[count] = ending_row(order);
    return rows;
}

char *incomplete_key_problem(const Key *key) {
    if (key->complete) {
        return NULL;
    }
    return g_strdup_printf(
        "The key is incomplete, and grades nobody: the search stopped at its limit, after %d "
        "schedules and %u order%s. Let fewer things race at once: start fewer I/O calls together, "
        "set timers 50 ms apart, or lower the lag.",
        key->schedules, key->orders->len, plural(key->orders->len));
}

char *fragile_key_warning(const Key *key) {
    if (key->depends_on_speed) {
        return g_strdup(
            "The order depends on the machine's speed: on how long a computation takes, or on "
            "how far a chain of timers drifts. The key allows both sides. For a fixed order, "
            "hold the thread with a loop on Date.now() or with block(), and spread the timers.");
    }
    if (key->margin_ms == NO_MARGIN) {
        return NULL;
    }
    g_autoptr(Explanation) why = explanation_new();
    explain_margin(key, why);
    g_autofree char *advice = explanation_text(why);
    return g_strdup_printf("The key is fragile: a stall of %d ms allows another order. %s",
                           key->margin_ms, advice);
}

char *order_outside_key_problem(const char *witness, const GPtrArray *seen, const Key *key,
                                const char *cure) {
    enum { MOST_ROWS = 40 };
    const Order *outside = orders_first_outside(seen, key->orders);
    if (!outside) {
        return NULL;
    }
    GString *text = g_string_new(witness);
    g_string_append(text, " printed an order that the key lacks:");
    g_auto(GStrv) rows = order_rows(outside);
    for (guint i = 0; rows[i] && i <= MOST_ROWS; i++) {
        g_string_append_printf(text, "\n    %s", i < MOST_ROWS ? rows[i] : "…");
    }
    g_string_append_printf(text, "\n%s", cure);
    return g_string_free(text, FALSE);
}

char *live_order_outside_key_problem(const GPtrArray *seen, const Key *key) {
    return order_outside_key_problem(
        "A live run", seen, key,
        "DO NOT GRADE WITH THIS KEY. Either the program depends on something outside itself, or "
        "this is a fault in loopgrade: please report it, with the program.");
}
