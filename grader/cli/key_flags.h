/* The options of the commands that make one exercise's key: `run` and `explain`. */
#pragma once

#include "course/exercise.h"

/* As typed; each string is NULL if its option was not given. Owns its fields. */
typedef struct {
    char *lag, *node_version, *variant, *student;
    gboolean no_cache;
} KeyFlags;

void key_flags_clear(KeyFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KeyFlags, key_flags_clear)

/* Rows for an array of GOptionEntry. */
// clang-format off
#define KEY_FLAG_ENTRIES(flags)                                       \
    {"variant", 0, 0, G_OPTION_ARG_FILENAME, &(flags)->variant,       \
     "Take this variant of the exercise", "NAME"},                    \
    {"student", 0, 0, G_OPTION_ARG_STRING, &(flags)->student,         \
     "Or the one that assigned.csv gives this student", "ID"},        \
    {"lag", 0, 0, G_OPTION_ARG_STRING, &(flags)->lag,                 \
     "How far the clock may run ahead (default: 3)", "MS"},           \
    {"node-version", 0, 0, G_OPTION_ARG_STRING, &(flags)->node_version, \
     "Follow Node " NODE_VERSION_NAMES " (default: 24)", "V"},              \
    NO_CACHE_ENTRY(&(flags)->no_cache)
#define NO_CACHE_ENTRY(flag) \
    {"no-cache", 0, 0, G_OPTION_ARG_NONE, flag, "Neither read nor write the key cache", NULL}
// clang-format on

/* Opens the exercise at `path`, or its variant, with the flags in place of its own settings. Fails
 * if it has a problem. The caller owns it. */
Exercise *key_flags_open_exercise(const KeyFlags *flags, const char *path, GError **error);
