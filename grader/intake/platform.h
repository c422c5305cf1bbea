/* The names that Canvas and Moodle give to students' files in a download of a whole class. */
#pragma once

#include "intake/catalogue.h"
#include "intake/submission.h"

/* Owns its fields. */
typedef struct {
    IdKind kind;
    char *id;
    char *name; // "" under anonymous marking
    bool late;
    char *file;       // what the student called it; "" for Moodle's folders
    bool is_text_box; // a page made of what was typed into the platform's editor
} PlatformName;

/* NULL if neither platform would have made this name. */
PlatformName *platform_name(const Catalogue *catalogue, const char *name, bool is_folder);
void platform_name_free(PlatformName *name);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlatformName, platform_name_free)
