#include "intake/student_files.h"

#include "base/problem.h"
#include "intake/bundle.h"
#include "intake/file_name.h"
#include "intake/furniture.h"
#include "intake/html.h"
#include "intake/platform.h"
#include "intake/words.h"

enum {
    DEEPEST_FOLDER = 40,
    DEEPEST_ARCHIVE = 2,
    STRAYS_OF_A_FOLDER = 10, // with more of them and no answer, a folder is listed as one
};

typedef struct {
    Work *work;
    const Catalogue *catalogue;
    GString *text; // of the file at hand
    Unpacked unpacked;
    guint folders; // how many were entered
} Search;

/* Where a file lies. */
typedef struct {
    guint folder;                 // its number
    int depth, archives;          // how many folders and archives are around it
    int exercise;                 // the one that the folder is named after, or NO_EXERCISE
    const PlatformName *platform; // of the part that it is in, or NULL
    bool is_furniture;            // a folder around it is
} Place;

bool read_text(Entry *file, size_t limit, GString *text, GError **error) {
    if (!entry_read(file, limit, text, error)) {
        return false;
    }
    if (!g_utf8_validate_len(text->str, text->len, NULL)) {
        return problem(error, "The file is not UTF-8 text: it may be in UTF-16 or a Windows code "
                              "page, or no text at all. Save it again as UTF-8.");
    }
    if (g_str_has_prefix(text->str, "{\\rtf")) {
        return problem(error, "The file is rich text (RTF). Save it again as plain text.");
    }
    if (g_str_has_prefix(text->str, "\xEF\xBB\xBF")) {
        g_string_erase(text, 0, 3);
    }
    return true;
}

/* A file, and what is known of it before it is read. */
typedef struct {
    Entry *entry;
    const char *name; // the student's own name for it
    const char *source;
    AnswerName answer;
    FileType type;
    bool is_text_box;
} File;

static bool load(Search *search, const File *file, Place place, Response *response,
                 GError **error) {
    bool is_one_answer = file->answer.exercise != NO_EXERCISE && file->type == FILE_TEXT;
    if (file->type != FILE_TEXT && file->type != FILE_HTML) {
        return problem(error, "The file is not plain text. Hand the answer in as a .txt file.");
    }
    if (!read_text(file->entry, is_one_answer ? RESPONSE_MAX_BYTES : TEXT_MAX_BYTES, search->text,
                   error)) {
        return false;
    }
    bool has_banner = file->is_text_box && place.platform->kind == ID_CANVAS;
    if (file->type == FILE_HTML && !html_to_text(search->text, has_banner, error)) {
        return false;
    }
    response->text = search->text->str;
    response->length = search->text->len;
    return true;
}

/* "exercise.txt". */
static void offer_one_answer(Search *search, const File *file, Place place) {
    g_autoptr(GError) error = NULL;
    Offer offer = {.response.source = file->source, .claim = CLAIM_SURE};
    if (file->type == FILE_TEXT) {
        offer.series = 2 * place.folder;
        offer.revision = file->answer.revision;
    } else {
        offer.claim = CLAIM_NOT_TEXT;
    }
    if (!load(search, file, place, &offer.response, &error)) {
        offer.response.problem = error->message;
    } else if (g_str_has_prefix(offer.response.text, "##") && bundle_offer(search->work, offer)) {
        return;
    }
    work_offer(search->work, file->answer.exercise, offer);
}

/* "answers.txt", or a text box. */
static void offer_bundle(Search *search, const File *file, Place place) {
    g_autoptr(GError) error = NULL;
    Offer offer = {.response.source = file->source, .claim = CLAIM_SURE};
    if (file->type == FILE_TEXT) {
        offer.series = 2 * place.folder + 1;
        offer.revision = file->answer.revision;
    }
    if (!load(search, file, place, &offer.response, &error)) {
        offer.response.problem = error->message;
        work_offer_unknown(search->work, offer);
        return;
    }
    guint offers = search->work->offers;
    if (bundle_offer(search->work, offer)) {
        search->work->has_bundle |= search->work->offers > offers;
        return;
    }
    int exercise =
        place.exercise != NO_EXERCISE ? place.exercise : catalogue_only_wanted(search->catalogue);
    const char *text = search->text->str;
    if (exercise != NO_EXERCISE && !strstr(text, "## ")) {
        // A text box often says no more than "see the file".
        offer.claim = file->is_text_box ? CLAIM_LIKELY : CLAIM_SURE;
        work_offer(search->work, exercise, offer);
    } else if (*skip_spaces(text, text + offer.response.length)) {
        offer.response.problem = "No heading in it names an exercise. Put a line \"## NAME\" above "
                                 "each answer.";
        work_offer_unknown(search->work, offer);
    }
}

static bool is_upload(Place place) {
    return place.platform && place.depth <= (place.platform->kind == ID_MOODLE ? 1 : 0);
}

static bool may_hold_answers(const File *file, Place place) {
    return is_upload(place) || !(place.is_furniture || is_furniture(file->entry));
}

static void list_stray(Search *search, const File *file, Place place) {
    Work *work = search->work;
    g_autoptr(PlatformName) other = platform_name(search->catalogue, file->name, false);
    if (other) {
        work_stray(work, file->source,
                   "It seems to be from a download of a whole class. Give that "
                   "download itself to --solutions.");
        return;
    }
    g_autofree char *stem = file_stem(file->name);
    g_autofree char *suggestion =
        catalogue_suggestion(search->catalogue, work_lists_strays(work) ? stem : "");
    g_autofree char *reason = g_strconcat("It is named after no exercise.", suggestion, NULL);
    if (may_hold_answers(file, place)) {
        work_unplaced(
            work, place.exercise, file->source, reason,
            "Hand in plain text: answers.txt, with a line \"## NAME\" above each answer.");
    } else {
        work_stray(work, file->source, "%s", reason);
    }
}

/* "homework 3.txt" counts if it has headings, or was uploaded for the only exercise. Other text,
 * such as "hw3.md", needs headings. */
static void offer_unnamed(Search *search, const File *file, Place place) {
    g_autofree char *stem = file_stem(file->name);
    bool is_txt = g_ascii_strcasecmp(file->name + strlen(stem), ".txt") == 0;
    if (file->type != FILE_TEXT || g_ascii_strcasecmp(stem, "readme") == 0 ||
        !(is_txt || may_hold_answers(file, place))) {
        list_stray(search, file, place);
        return;
    }
    g_autoptr(GError) error = NULL;
    Offer offer = {.response.source = file->source, .claim = is_txt ? CLAIM_LIKELY : CLAIM_NOTES};
    if (!load(search, file, place, &offer.response, &error)) {
        offer.response.problem = error->message;
        if (is_upload(place)) {
            work_offer_unknown(search->work, offer);
        } else {
            list_stray(search, file, place);
        }
        return;
    }
    if (bundle_offer(search->work, offer)) {
        return;
    }
    int only = is_txt && is_upload(place) ? catalogue_only_wanted(search->catalogue) : NO_EXERCISE;
    int nearest = only == NO_EXERCISE ? only : catalogue_nearest(search->catalogue, stem);
    if (only != NO_EXERCISE && (nearest == only || nearest == NO_EXERCISE)) {
        work_offer(search->work, only, offer);
    } else {
        list_stray(search, file, place);
    }
}

static void visit(Search *search, Entry *entry, const char *name, Place place);

static void visit_children(Search *search, Entry *folder, const char *name, Place place) {
    Work *work = search->work;
    g_autofree char *source = entry_path(folder);
    g_autoptr(GError) error = NULL;
    if (place.depth > 0 && holds_no_answers(folder)) {
        work_stray(work, source, "A folder of this name is not searched for answers.");
        return;
    }
    place.archives += folder->kind != ENTRY_FOLDER;
    if (++place.depth > DEEPEST_FOLDER || place.archives > DEEPEST_ARCHIVE) {
        problem(&error,
                "It lies inside too many folders or archives. Hand in the files themselves.");
    }
    if (error || !entry_open(folder, &search->unpacked, &error)) {
        work_offer_unknown(work,
                           (Offer){.response = {.problem = error->message, .source = source}});
        return;
    }
    place.folder = ++search->folders;
    place.exercise = place.depth > 1 ? catalogue_find(search->catalogue, name) : NO_EXERCISE;
    place.is_furniture |= place.depth > 1 && is_furniture(folder);
    bool is_handout = is_handout_folder(folder);
    guint offers = work->offers;
    guint strays = work->strays;
    for (guint i = 0; i < folder->children->len; i++) {
        Entry *child = folder->children->pdata[i];
        g_autofree char *child_name = printable_name(child->name);
        if (!is_handed_out(child, is_handout)) {
            visit(search, child, child_name, place);
        }
    }
    entry_close(folder);

    guint listed = work->strays - strays;
    if (place.depth > 1 && work->offers == offers && listed > STRAYS_OF_A_FOLDER) {
        work_keep_strays(work, strays);
        work_stray(work, source, "Nothing in it is named after an exercise.");
    } else if (is_handout && work->offers == offers && listed == 0) {
        work_stray(work, source, "It is the handout, with no answer filled in.");
    }
}

static void visit(Search *search, Entry *entry, const char *name, Place place) {
    FileType type = file_type(name);
    if (entry->kind == ENTRY_FOLDER || (entry->kind == ENTRY_FILE && type == FILE_ARCHIVE)) {
        visit_children(search, entry, name, place);
        return;
    }
    g_autofree char *source = entry_path(entry);
    File file = {entry, name, source, answer_name(search->catalogue, name), type, false};
    if (catalogue_find_name(search->catalogue, name) != NO_EXERCISE) {
        file.type = FILE_TEXT; // what looks like an extension is a part of the exercise's name
    }
    file.is_text_box = place.platform && place.platform->is_text_box && type == FILE_HTML;
    bool is_all_there_is = place.depth == 0 && !place.platform;

    g_autoptr(GError) error = NULL;
    if (file.answer.exercise != NO_EXERCISE && !file.is_text_box) {
        offer_one_answer(search, &file, place);
    } else if (file.is_text_box || file.answer.is_bundle || is_all_there_is) {
        offer_bundle(search, &file, place);
    } else if (entry->kind != ENTRY_FILE && !entry_may_be_opened(entry, &error)) {
        work_stray(search->work, source, "%s", error->message);
    } else {
        offer_unnamed(search, &file, place);
    }
}

void student_files_offer(Work *work, Entry *const *parts, guint count) {
    g_autoptr(GString) text = g_string_new(NULL);
    Search search = {
        .work = work,
        .catalogue = work->class->catalogue,
        .text = text,
        .folders = 1,
    };
    for (guint i = 0; i < count; i++) {
        g_autofree char *base = g_path_get_basename(parts[i]->name);
        g_autofree char *name = printable_name(base);
        g_autoptr(PlatformName) platform =
            platform_name(search.catalogue, name, parts[i]->kind == ENTRY_FOLDER);
        Place place = {.folder = 1, .exercise = NO_EXERCISE, .platform = platform};
        if (!platform || !entry_name_is_litter(platform->file)) {
            visit(&search, parts[i], platform ? platform->file : name, place);
        }
    }
}
