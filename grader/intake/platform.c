#include "intake/platform.h"

#include "base/pattern.h"
#include "intake/file_name.h"

void platform_name_free(PlatformName *name) {
    g_free(name->id);
    g_free(name->name);
    g_free(name->file);
    g_free(name);
}

static PlatformName *make_name(IdKind kind, const char *id, const char *name, const char *file) {
    PlatformName *made = g_new0(PlatformName, 1);
    made->kind = kind;
    made->id = g_strdup(id);
    made->name = g_strdup(name);
    made->file = g_strdup(file);
    return made;
}

/* "Jane Doe_5678_assignsubmission_file", a folder or the start of a file's name. The default team
 * has no id. */
static PlatformName *moodle_name(const char *name) {
    static Pattern pattern = BYTE_PATTERN("^(.+?)(?:_(\\d+))?_assignsubmission_([a-z]*)_?(.*)$");
    g_auto(GStrv) parts =
        strstr(name, "_assignsubmission_") ? pattern_groups(&pattern, name) : NULL;
    if (!parts) {
        return NULL;
    }
    PlatformName *made = make_name(ID_MOODLE, *parts[2] ? parts[2] : parts[1], parts[1], parts[4]);
    made->is_text_box = g_str_equal(parts[3], "onlinetext");
    return made;
}

/* Each of Canvas's patterns captures the name, the late mark, the id and the file's own name. */
static PlatformName *canvas_match(Pattern *pattern, const char *name) {
    g_auto(GStrv) parts = pattern_groups(pattern, name);
    if (!parts) {
        return NULL;
    }
    PlatformName *made = make_name(ID_CANVAS, parts[3], parts[1], parts[4]);
    made->late = *parts[2];
    return made;
}

#define LATE "(LATE_|late_)?"
#define ANONYMOUS "()" LATE "(anon_[A-Za-z0-9]+)_"

/* "doejane_LATE_1234_98765_answers.txt". A team's name may end in a number, and a file's name may
 * begin with one: the reading that leaves the name of an answer is the right one. */
static PlatformName *canvas_upload(const Catalogue *catalogue, const char *name) {
    static Pattern anonymous = BYTE_PATTERN("^" ANONYMOUS "\\d+_(.+)$");
    static Pattern person = BYTE_PATTERN("^([^ .]+?)_" LATE "(\\d+)_\\d+_(.+)$");
    static Pattern team = BYTE_PATTERN("^([^ .]+?_\\d+)_" LATE "(\\d+)_\\d+_(.+)$");

    PlatformName *made = canvas_match(&anonymous, name);
    if (made) {
        return made;
    }
    made = canvas_match(&person, name);
    if (!made || made->late || !g_ascii_isdigit(*made->file) ||
        names_an_answer(answer_name(catalogue, made->file))) {
        return made;
    }
    enum { LONGEST_TEAM_NUMBER = 2 };
    PlatformName *as_team =
        strlen(made->id) <= LONGEST_TEAM_NUMBER ? canvas_match(&team, name) : NULL;
    if (as_team) {
        platform_name_free(made);
    }
    return as_team ? as_team : made;
}

/* "doejane_1234_text.html", and the like for a link. */
static PlatformName *canvas_entry(const char *name) {
    static Pattern anonymous = BYTE_PATTERN("^" ANONYMOUS "((?:text|link)\\.html)$");
    static Pattern named =
        BYTE_PATTERN("^(?!.*_\\d{3,}_\\d+_)([^ .]+?)_" LATE "(\\d+)_((?:text|link)\\.html)$");
    if (!g_str_has_suffix(name, ".html")) {
        return NULL;
    }
    PlatformName *made = canvas_match(&anonymous, name);
    made = made ? made : canvas_match(&named, name);
    if (made) {
        made->is_text_box = g_str_equal(made->file, "text.html");
    }
    return made;
}

PlatformName *platform_name(const Catalogue *catalogue, const char *name, bool is_folder) {
    if (!strchr(name, '_')) {
        return NULL;
    }
    PlatformName *made = moodle_name(name);
    if (made || is_folder) {
        return made;
    }
    made = canvas_entry(name);
    return made ? made : canvas_upload(catalogue, name);
}
