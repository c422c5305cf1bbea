/* The options that say how often `run` and `check` run an exercise for real. */
#pragma once

#include "runner/runner.h"

/* Rows for an array of GOptionEntry. Each argument is the address of a string. */
// clang-format off
#define LIVE_FLAG_ENTRIES(runs, seed)                                                          \
    {"runs", 0, 0, G_OPTION_ARG_STRING, runs, "Make N live runs (default: 200 within 2 s)", "N"}, \
    {"seed", 0, 0, G_OPTION_ARG_STRING, seed, "Seed the live runs' pauses (default: 1)", "N"}
// clang-format on

/* `runs` and `seed` are as typed, or NULL. */
bool live_flags_read(const char *runs, const char *seed, LiveOptions *options, GError **error);
/* A Node that nobody asked for gets fewer runs. */
bool live_flags_read_node_runs(const char *runs, bool was_asked_for, LiveOptions *options,
                               GError **error);
