#include "intake/headings.h"

#include "answers/keywords.h"
#include "base/pattern.h"
#include "intake/file_name.h"
#include "intake/words.h"

enum { LONGEST_HEADING = 300 };

static Heading line_at(const char *text, int number) {
    Heading line = {.end = text + strcspn(text, "\r\n"), .number = number};
    line.start = skip_spaces(text, line.end);
    line.marks = strspn(line.start, "#");
    line.below = line.end + (line.end[0] == '\r' && line.end[1] == '\n' ? 2 : *line.end != 0);
    return line;
}

char *heading_text(const Heading *heading) {
    const char *start = skip_spaces(heading->start + heading->marks, heading->end);
    return g_strchomp(g_strndup(start, (gsize)(heading->end - start)));
}

/* What an exercise is worth says nothing of its answer: "name (2 points)". */
static void cut_points(char *text) {
    static Pattern points =
        BYTE_PATTERN("(?i) (?:[(\\[]|- )\\d+(?:[.,]\\d+)? ?(?:points?|pts?|marks?)[)\\]]?[ #]*$");
    g_auto(GStrv) found = pattern_groups(&points, text);
    text[strlen(text) - (found ? strlen(found[0]) : 0)] = '\0';
}

/* Whether `text`, beside the name of `exercise`, is at most its title. */
static bool is_remark(const Catalogue *catalogue, int exercise, const char *text) {
    return !text[strspn(text, " \t#")] || catalogue_find_title(catalogue, text) == exercise;
}

/* The one exercise that is named before or after some punctuation: "3. name", "title (name)". */
static void read_parts(const Catalogue *catalogue, const char *text, Heading *heading) {
    static const char *const BREAKS[] = {":", "(", "[", ". ", ") ", " - ", "–", "—", "："};
    bool is_explained = false;
    for (size_t i = 0; i < G_N_ELEMENTS(BREAKS); i++) {
        g_auto(GStrv) parts = g_strsplit(text, BREAKS[i], 2);
        if (!parts[0] || !parts[1]) {
            continue;
        }
        int before = catalogue_find(catalogue, parts[0]);
        int named = before != NO_EXERCISE ? before : catalogue_find(catalogue, parts[1]);
        if (named == NO_EXERCISE) {
            continue;
        }
        if (heading->exercise != NO_EXERCISE && heading->exercise != named) {
            heading->exercise = NO_EXERCISE;
            return;
        }
        heading->exercise = named;
        g_strstrip(g_strdelimit(parts[1], ")]", ' '));
        is_explained |= before == NO_EXERCISE || is_remark(catalogue, named, parts[1]) ||
                        (catalogue_find_title(catalogue, parts[0]) == named &&
                         catalogue_find_name(catalogue, parts[1]) == named);
    }
    heading->has_more = !is_explained;
}

/* An exact name, then one of `breaks`, then anything. */
static void read_leading_name(const Catalogue *catalogue, const char *text, const char *breaks,
                              Heading *heading) {
    size_t length = strcspn(text, breaks);
    g_autofree char *name = g_strndup(text, length);
    heading->exercise = catalogue_find_name(catalogue, name);
    heading->has_more =
        heading->exercise != NO_EXERCISE &&
        !is_remark(catalogue, heading->exercise, text + length + (text[length] != 0));
}

static void read_marked_heading(const Catalogue *catalogue, Heading *heading) {
    g_autofree char *text = heading_text(heading);
    g_autofree char *stem = file_stem(text);
    heading->is_exact = catalogue_find_name(catalogue, text) != NO_EXERCISE;
    if (!heading->is_exact) {
        cut_points(text);
    }
    // This goes first, since "timers: 2" is no spelling of "timers-2".
    read_leading_name(catalogue, text, heading->is_exact ? "" : ":", heading);
    if (heading->exercise == NO_EXERCISE) {
        heading->exercise = catalogue_find(catalogue, text);
    }
    if (heading->exercise == NO_EXERCISE) {
        heading->exercise = catalogue_find(catalogue, stem);
    }
    if (heading->exercise == NO_EXERCISE) {
        read_parts(catalogue, text, heading);
    }
    if (heading->exercise == NO_EXERCISE && heading->marks == 2) {
        read_leading_name(catalogue, text, " \t", heading);
    }
}

static char *bare_text(const Heading *line) {
    return g_strstrip(g_strdelimit(heading_text(line), "*`[]=:", ' '));
}

/* Without marks, only an exact name with a hyphen or the like is safely no printed line. */
static void read_bare_heading(const Catalogue *catalogue, Heading *heading) {
    g_autofree char *text = bare_text(heading);
    heading->exercise = strpbrk(text, "-_") ? catalogue_find_name(catalogue, text) : NO_EXERCISE;
}

static GArray *find_candidates(const Catalogue *catalogue, const char *text, bool bare) {
    GArray *headings = g_array_new(FALSE, FALSE, sizeof(Heading));
    for (int number = 1; *text && headings->len < MOST_HEADINGS; number++) {
        Heading heading = line_at(text, number);
        text = heading.below;
        // An answer may make a line long, but "##" begins a heading all the same.
        bool is_long = heading.end - heading.start > LONGEST_HEADING;
        heading.end = is_long
                          ? g_utf8_find_prev_char(heading.start, heading.start + LONGEST_HEADING)
                          : heading.end;
        if (bare != (heading.marks == 0) || (is_long && heading.marks != 2) ||
            skip_spaces(heading.start + heading.marks, heading.end) == heading.end) {
            continue;
        }
        (bare ? read_bare_heading : read_marked_heading)(catalogue, &heading);
        if (!bare || heading.exercise != NO_EXERCISE) {
            g_array_append_val(headings, heading);
        }
    }
    return headings;
}

/* Two marks always make a heading. One mark also begins a comment, and more begin a part of an
 * answer, so those must name an exercise that has no proper heading, or nearly name one. */
static void drop_comments(const Catalogue *catalogue, GArray *headings) {
    g_autofree bool *has_proper = g_new0(bool, (gsize)catalogue_count(catalogue) + 1);
    Heading *all = (Heading *)headings->data;
    for (guint i = 0; i < headings->len; i++) {
        if (all[i].marks == 2 && all[i].exercise != NO_EXERCISE) {
            has_proper[all[i].exercise] = true;
        }
    }
    guint kept = 0;
    size_t marks_in_use = 0;
    for (guint i = 0; i < headings->len; i++) {
        int meant = all[i].exercise;
        if (all[i].marks != 2 && all[i].marks != marks_in_use && !all[i].is_exact && kept > 0) {
            continue; // "# timers: these come last"
        }
        if (meant == NO_EXERCISE && all[i].marks != 2 && all[i].marks == marks_in_use) {
            g_autofree char *text = heading_text(&all[i]);
            meant = strpbrk(text, "-_") ? catalogue_nearest(catalogue, text) : NO_EXERCISE;
        }
        if (all[i].marks == 2 || (meant != NO_EXERCISE && !has_proper[meant])) {
            marks_in_use = all[i].marks;
            all[kept++] = all[i];
        }
    }
    g_array_set_size(headings, kept);
}

/* The exercise whose heading `line` would be, had it marks. Programs print words such as "first",
 * so only the exact name counts in the midst of an answer. */
static int named_by_line(const Catalogue *catalogue, Heading *line, bool stands_apart) {
    if (line->marks > 0 || line->start == line->end || line->end - line->start > LONGEST_HEADING) {
        return NO_EXERCISE;
    }
    g_autofree char *text = bare_text(line);
    int exact = catalogue_find_name(catalogue, text);
    line->is_exact = exact != NO_EXERCISE;
    line->is_doubtful = !(stands_apart && line->is_exact && strpbrk(text, "-_"));
    if (stands_apart) {
        return catalogue_find(catalogue, text);
    }
    return line->is_exact && (strpbrk(text, "-_") || catalogue_wants(catalogue, exact))
               ? exact
               : NO_EXERCISE;
}

/* For each exercise, whether there is text under a heading of its own. The caller frees it. */
static bool *find_answered(const Catalogue *catalogue, const GArray *headings) {
    bool *answered = g_new0(bool, (gsize)catalogue_count(catalogue) + 1);
    const Heading *all = (const Heading *)headings->data;
    for (guint i = 0; i < headings->len; i++) {
        const char *below = all[i].below;
        const char *end = i + 1 < headings->len ? all[i + 1].start : below + strlen(below);
        if (all[i].exercise != NO_EXERCISE && skip_spaces(below, end) < end) {
            answered[all[i].exercise] = true;
        }
    }
    return answered;
}

/* A name that comes twice is more likely printed, once in each order. */
static void doubt_repeats(const Catalogue *catalogue, GArray *headings) {
    g_autofree guint *counts = g_new0(guint, (gsize)catalogue_count(catalogue) + 1);
    Heading *all = (Heading *)headings->data;
    for (guint i = 0; i < headings->len; i++) {
        if (all[i].marks == 0) {
            counts[all[i].exercise]++;
        }
    }
    for (guint i = 0; i < headings->len; i++) {
        all[i].is_doubtful |= all[i].marks == 0 && counts[all[i].exercise] > 1;
    }
}

/* `marked`, and the lines among them that only name an exercise with no answer: those have lost
 * their marks, or else a program prints them. */
static GArray *with_unmarked(const Catalogue *catalogue, const char *text, GArray *marked) {
    g_autofree bool *answered = find_answered(catalogue, marked);
    if (!memchr(answered, false, (size_t)catalogue_count(catalogue))) {
        return g_array_ref(marked);
    }
    GArray *headings = g_array_new(FALSE, FALSE, sizeof(Heading));
    guint next = 0;
    bool stands_apart = true;
    bool has_text_above = true; // since the last heading
    for (int number = 1; *text && headings->len < MOST_HEADINGS; number++) {
        Heading line = line_at(text, number);
        text = line.below;
        if (next < marked->len && g_array_index(marked, Heading, next).number == number) {
            g_array_append_val(headings, g_array_index(marked, Heading, next));
            next++;
            stands_apart = has_text_above = false;
            continue;
        }
        line.exercise = named_by_line(catalogue, &line, stands_apart);
        stands_apart = line.start == line.end;
        if (line.exercise == NO_EXERCISE || answered[line.exercise]) {
            has_text_above |= !stands_apart;
            continue;
        }
        line.is_doubtful = headings->len > 0 && (line.is_doubtful || !has_text_above);
        has_text_above = false;
        g_array_append_val(headings, line);
    }
    doubt_repeats(catalogue, headings);
    return headings;
}

/* The number in `Question 2:`, or 0. The answer may begin on the same line. */
static int read_number(Heading *line) {
    static Pattern numbered =
        TEXT_PATTERN("^[#*\\s]*+([\\pL\\pM][\\pL\\pM "
                     "]{0,20}+)([0-9]{1,4}+)[*\\s]*+(?:[:：.)](?!\\d)[*\\s]*+|$)");
    g_autofree char *text = g_strndup(line->start, (gsize)(line->end - line->start));
    g_auto(GStrv) parts = pattern_groups(&numbered, text);
    if (!parts || keyword_meaning(parts[1]) != MEANS_QUESTION) {
        return 0;
    }
    const char *rest = line->start + strlen(parts[0]);
    line->below = rest < line->end ? rest : line->below;
    return (int)strtol(parts[2], NULL, 10);
}

/* NULL unless each number is that of one exercise, and comes once: otherwise the student counted
 * other exercises than those that are being graded. */
static GArray *find_numbered(const Catalogue *catalogue, const char *text) {
    g_autoptr(GArray) headings = g_array_new(FALSE, FALSE, sizeof(Heading));
    g_autofree bool *is_taken = g_new0(bool, (gsize)catalogue_count(catalogue) + 1);
    for (int row = 1; *text; row++) {
        Heading line = line_at(text, row);
        text = line.below;
        int number = read_number(&line);
        if (number == 0) {
            continue;
        }
        line.exercise = catalogue_find_number(catalogue, number);
        if (line.exercise == NO_EXERCISE || is_taken[line.exercise]) {
            return NULL;
        }
        is_taken[line.exercise] = true;
        g_array_append_val(headings, line);
    }
    return headings->len > 0 ? g_steal_pointer(&headings) : NULL;
}

static bool headings_name_an_exercise(const GArray *headings) {
    bool names = false;
    for (guint i = 0; i < headings->len; i++) {
        names |= g_array_index(headings, Heading, i).exercise != NO_EXERCISE;
    }
    return names;
}

static GArray *find_named(const Catalogue *catalogue, const char *text) {
    g_autoptr(GArray) marked = find_candidates(catalogue, text, false);
    if (marked->len == MOST_HEADINGS) {
        return g_steal_pointer(&marked);
    }
    drop_comments(catalogue, marked);
    if (marked->len > 0) {
        return with_unmarked(catalogue, text, marked);
    }
    return catalogue_only_wanted(catalogue) == NO_EXERCISE ? find_candidates(catalogue, text, true)
                                                           : g_steal_pointer(&marked);
}

GArray *headings_find(const Catalogue *catalogue, const char *text) {
    g_autoptr(GArray) named = find_named(catalogue, text);
    bool may_be_numbered = named->len < MOST_HEADINGS && !headings_name_an_exercise(named) &&
                           catalogue_only_wanted(catalogue) == NO_EXERCISE;
    GArray *numbered = may_be_numbered ? find_numbered(catalogue, text) : NULL;
    return numbered ? numbered : g_steal_pointer(&named);
}
