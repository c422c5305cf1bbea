/* Trying every option of every choice, depth first, without running anything twice: a fork saves
 * the run's heap and the stack, and returns once for each option. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Owns its fields. What must outlast a return to a fork lives here, or in other memory that is
 * neither the run's heap nor the stack below branches_explore(). */
typedef struct {
    char *stack_base;
    GPtrArray *forks; // on the way to the present run, innermost last
    gint64 untried;   // options, in all the forks
    bool stopped;     // set this to give up on them
} Branches;

/* Calls `run`. Each time that it returns, goes back to the latest fork that has an option left. */
void branches_explore(Branches *branches, void (*run)(void *data), void *data);

/* Returns 0, then 1, and so on up to count - 1. `count` is at least 2. */
int branches_fork(Branches *branches, int count);
