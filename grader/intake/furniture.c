#include "intake/furniture.h"

#include "base/pattern.h"

/* Its list of files, and that of a handout of version 1.0. */
static const char HANDOUT_LIST[] = ".loopgrade-files", OLD_HANDOUT_LIST[] = ".loopgrade-handout";

static bool is_named(const Entry *entry, const char *name) {
    return entry && g_str_equal(entry->name, name);
}

bool holds_no_answers(const Entry *folder) {
    return is_named(folder, "node_modules") ||
           (is_named(folder, "reference") && is_named(folder->parent, "solutions"));
}

bool is_furniture(const Entry *entry) {
    static Pattern furniture =
        BYTE_PATTERN("(?i)^\\.|^(?:readme|licen[cs]e|makefile|cmakelists)(?:\\.txt|\\.md)?$|"
                     "\\.(?:[cm]?js|ts|[ch]|sh|json|lock|toml|xml|ya?ml)$");
    if (entry->kind == ENTRY_FOLDER) {
        return *entry->name == '.' || entry_child(entry, "report.json");
    }
    return pattern_matches(&furniture, entry->name);
}

bool is_handout_folder(const Entry *folder) {
    // The list is hidden, and so often left behind.
    return entry_child(folder, HANDOUT_LIST) || entry_child(folder, OLD_HANDOUT_LIST) ||
           (entry_child(folder, "sheet.html") && entry_child(folder, "exercises"));
}

bool is_handed_out(const Entry *entry, bool in_handout_folder) {
    static Pattern program = BYTE_PATTERN("^exercise\\.(?:c|[cm]?js|json)$");
    if (entry->kind != ENTRY_FILE) {
        return false;
    }
    if (in_handout_folder) {
        return is_named(entry, HANDOUT_LIST) || is_named(entry, OLD_HANDOUT_LIST) ||
               is_named(entry, "README.md") || is_named(entry, "sheet.html");
    }
    return is_named(entry->parent->parent, "exercises") && pattern_matches(&program, entry->name);
}
