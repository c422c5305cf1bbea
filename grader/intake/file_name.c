#include "intake/file_name.h"

#include "base/pattern.h"
#include "intake/words.h"

#include <stdlib.h>

static const struct {
    const char *extension;
    FileType type;
} EXTENSIONS[] = {
    {"txt", FILE_TEXT},     {"text", FILE_TEXT},   {"md", FILE_TEXT},     {"out", FILE_TEXT},
    {"html", FILE_HTML},    {"htm", FILE_HTML},    {"zip", FILE_ARCHIVE}, {"tar", FILE_ARCHIVE},
    {"tgz", FILE_ARCHIVE},  {"gz", FILE_ARCHIVE},  {"bz2", FILE_ARCHIVE}, {"xz", FILE_ARCHIVE},
    {"zst", FILE_ARCHIVE},  {"7z", FILE_ARCHIVE},  {"rar", FILE_ARCHIVE}, {"csv", FILE_SHEET},
    {"tsv", FILE_SHEET},    {"xlsx", FILE_SHEET},  {"xls", FILE_OTHER},   {"numbers", FILE_OTHER},
    {"ods", FILE_SHEET},    {"rtf", FILE_OTHER},   {"doc", FILE_OTHER},   {"docx", FILE_DOCUMENT},
    {"odt", FILE_DOCUMENT}, {"pages", FILE_OTHER}, {"pdf", FILE_OTHER},   {"png", FILE_OTHER},
    {"jpg", FILE_OTHER},    {"jpeg", FILE_OTHER},  {"heic", FILE_OTHER},  {"js", FILE_CODE},
    {"mjs", FILE_CODE},     {"cjs", FILE_CODE},    {"c", FILE_CODE},
};

static const FileType *known_type(const char *extension) {
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        if (g_ascii_strcasecmp(extension, EXTENSIONS[i].extension) == 0) {
            return &EXTENSIONS[i].type;
        }
    }
    return NULL;
}

FileType file_type(const char *name) {
    const char *dot = strrchr(name, '.');
    if (!dot) {
        return FILE_TEXT;
    }
    const FileType *type = known_type(dot + 1);
    return type ? *type : FILE_OTHER;
}

static bool cut_extension(char *name) {
    char *dot = strrchr(name, '.');
    if (!dot || dot == name || !known_type(dot + 1)) {
        return false;
    }
    *dot = '\0';
    return true;
}

char *file_stem(const char *name) {
    char *stem = g_strdup(name);
    while (cut_extension(stem)) {
    }
    return stem;
}

static AnswerName named_by(const Catalogue *catalogue, const char *stem) {
    static const char *const BUNDLES[] = {"answers",   "answer",   "predictions", "prediction",
                                          "solutions", "solution", NULL};
    AnswerName name = {.exercise = catalogue_find(catalogue, stem)};
    if (name.exercise == NO_EXERCISE) {
        g_autofree char *key = words_key(stem);
        name.is_bundle = g_strv_contains(BUNDLES, key);
    }
    return name;
}

/* `suffix` captures what comes before it, and its number if that follows a hyphen. */
static AnswerName named_before(const Catalogue *catalogue, const char *stem, Pattern *suffix) {
    g_auto(GStrv) parts = pattern_groups(suffix, stem);
    if (!parts) {
        return (AnswerName){.exercise = NO_EXERCISE};
    }
    g_autofree char *base = file_stem(parts[1]);
    AnswerName name = named_by(catalogue, base);
    name.number = *parts[2] ? (int)strtol(parts[2], NULL, 10) : -1;
    return name;
}

AnswerName answer_name(const Catalogue *catalogue, const char *name) {
    static Pattern copied =
        BYTE_PATTERN("(?i)^(.+?)(?: ?\\(\\d{1,3}\\)| (?:- )?copy ?\\d{0,3})()$");
    static Pattern numbered = BYTE_PATTERN("(?i)^(.+)(?:-(\\d\\d?)|[-_ ]v?\\d\\d?)$");

    g_autofree char *stem = g_strdup(name);
    do {
        int exercise = catalogue_find_name(catalogue, stem);
        if (exercise != NO_EXERCISE) {
            return (AnswerName){.exercise = exercise};
        }
    } while (cut_extension(stem));

    // Beside an exercise "timers-2", "timers (2)" is a copy of "timers", but "Timers-2" is not.
    AnswerName found = named_before(catalogue, stem, &copied);
    if (!names_an_answer(found)) {
        found = named_by(catalogue, stem);
    }
    if (!names_an_answer(found)) {
        found = named_before(catalogue, stem, &numbered);
    }
    return found;
}
