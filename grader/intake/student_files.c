#include "intake/student_files.h"

#include "base/problem.h"
#include "base/translate.h"
#include "intake/answer_sheet.h"
#include "intake/bundle.h"
#include "intake/code_files.h"
#include "intake/file_name.h"
#include "intake/furniture.h"
#include "intake/html.h"
#include "intake/office/document.h"
#include "intake/paper.h"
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
    bool has_attempts; // the platform numbered the parts, and not all alike
} Search;

/* Where a file lies. */
typedef struct {
    const Part *part;
    int depth, archives; // how many folders and archives are around it
    int exercise;        // the one that the folder is named after, or NO_EXERCISE
    bool is_furniture;   // a folder around it is
    bool is_in_exercise; // a folder around it is named after one
} Place;

/* A file, and what is known of it before it is read. */
typedef struct {
    Entry *entry;
    const char *name; // the student's own name for it
    const char *source;
    AnswerName answer;
    FileType type;
    bool is_text_box;
} File;

static bool read_file(const File *file, Place place, GString *text, GError **error) {
    switch (file->type) {
    case FILE_TEXT:
        return entry_read_text(
            file->entry, file->answer.exercise != NO_EXERCISE ? RESPONSE_MAX_BYTES : TEXT_MAX_BYTES,
            text, error);
    case FILE_HTML:
        if (!entry_read_text(file->entry, TEXT_MAX_BYTES, text, error)) {
            return false;
        }
        if (file->is_text_box && place.part->platform->unwrap_text_box) {
            place.part->platform->unwrap_text_box(text);
        }
        return html_to_text(text, error);
    case FILE_DOCUMENT:
        return document_read(file->entry, text, error);
    case FILE_CODE:
        return problem(error, _("The file is a program, and the answer is what the program prints. "
                                "Hand in those lines as a .txt file."));
    default:
        return problem(error, _("A file of this kind is not read. Hand the answer in as a .txt, "
                                ".docx or .odt file."));
    }
}

/* Only the platform's own numbers say that one file replaces another. */
static Offer offer_of(const Search *search, const File *file, Place place) {
    const Part *part = place.part;
    Offer offer = {.response.source = file->source,
                   .claim = CLAIM_SURE,
                   .is_second_version = names_an_answer(file->answer) && file->answer.number != 0};
    if (search->has_attempts && part->label && part->label->attempt) {
        offer.series = 1;
        offer.revision = part->label->attempt;
    } else if (part->label && part->platform->numbers_uploads && place.depth == 0 &&
               file->type == FILE_TEXT && names_an_answer(file->answer) &&
               file->answer.number >= 0) {
        offer.series = file->answer.is_bundle ? 1 : 2;
        offer.revision = file->answer.number;
    }
    return offer;
}

/* The offer has the text, or else the problem. Either lasts until the next load. */
static Offer load(Search *search, const File *file, Place place) {
    g_autoptr(GError) error = NULL;
    Offer offer = offer_of(search, file, place);
    if (read_file(file, place, search->text, &error)) {
        offer.response.text = search->text->str;
        offer.response.length = search->text->len;
    } else {
        offer.response.problem = g_string_assign(search->text, error->message)->str;
    }
    return offer;
}

/* "exercise.txt". */
static void offer_one_answer(Search *search, const File *file, Place place) {
    Offer offer = load(search, file, place);
    if (file->type != FILE_TEXT && file->type != FILE_DOCUMENT) {
        offer.claim = CLAIM_WEAK;
    }
    const char *text = offer.response.text;
    if (!text || !(g_str_has_prefix(text, "##") || is_answer_sheet(text)) ||
        !bundle_offer(search->work, offer)) {
        work_offer(search->work, file->answer.exercise, offer);
    }
}

/* "answers.txt", or a text box. */
static void offer_bundle(Search *search, const File *file, Place place) {
    Offer offer = load(search, file, place);
    const char *text = offer.response.text;
    if (text &&
        (!*skip_spaces(text, text + offer.response.length) || bundle_offer(search->work, offer))) {
        return;
    }
    int exercise =
        place.exercise != NO_EXERCISE ? place.exercise : catalogue_only_wanted(search->catalogue);
    if (text && exercise != NO_EXERCISE && !strstr(text, "## ")) {
        if (file->is_text_box && strchr(text, '\n') == strrchr(text, '\n')) {
            offer.claim = CLAIM_WEAK;
        }
        work_offer(search->work, exercise, offer);
        return;
    }
    if (text) {
        offer.response.problem =
            _("No heading in it names an exercise. Put a line \"## NAME\" above each answer.");
    }
    work_offer_unknown(search->work, offer);
}

static bool is_upload(Place place) {
    return place.part->label && place.depth == (place.part->entry->kind == ENTRY_FOLDER);
}

static bool may_hold_answers(const File *file, Place place) {
    return is_upload(place) || !(place.is_furniture || is_furniture(file->entry));
}

static void list_stray(Search *search, const File *file, Place place) {
    Work *work = search->work;
    g_autofree char *stem = file_stem(file->name);
    g_autofree char *suggestion =
        catalogue_suggestion(search->catalogue, work_lists_strays(work) ? stem : "");
    g_autofree char *reason =
        place.depth > 0 && platform_of_entry(file->entry)
            ? g_strdup("It seems to be from a download of a whole class. Give that download "
                       "itself to --solutions.")
            : g_strconcat(_("It is named after no exercise."), suggestion, NULL);
    if (may_hold_answers(file, place)) {
        work_unplaced(
            work, place.exercise, offer_of(search, file, place), reason,
            _("Hand in plain text: answers.txt, with a line \"## NAME\" above each answer."));
    } else {
        work_stray(work, file->source, "%s", reason);
    }
}

/* "homework 3.txt" counts if it has headings, or was uploaded for the only exercise. */
static void offer_unnamed(Search *search, const File *file, Place place) {
    g_autofree char *stem = file_stem(file->name);
    bool is_text = file->type == FILE_TEXT || file->type == FILE_DOCUMENT;
    if (!is_text || g_ascii_strcasecmp(stem, "readme") == 0 || !may_hold_answers(file, place) ||
        (place.depth > 0 && platform_of_entry(file->entry))) {
        list_stray(search, file, place);
        return;
    }
    Offer offer = load(search, file, place);
    if (offer.response.problem) {
        work_offer_unknown(search->work, offer);
        return;
    }
    if (bundle_offer(search->work, offer)) {
        return;
    }
    if (catalogue_has_papers(search->catalogue) && is_paper_field(stem)) {
        g_autofree char *paper = paper_in_field(offer.response.text);
        work_name_paper(search->work, paper);
        return;
    }
    int only = is_upload(place) ? catalogue_only_wanted(search->catalogue) : NO_EXERCISE;
    int nearest = only == NO_EXERCISE ? only : catalogue_nearest(search->catalogue, stem);
    if (only != NO_EXERCISE && (nearest == only || nearest == NO_EXERCISE)) {
        work_offer(search->work, only, offer);
    } else {
        list_stray(search, file, place);
    }
}

/* Code */

/* A file that came with a code exercise, and is as it was. */
static bool is_as_given(Search *search, const File *file) {
    return (file->type == FILE_CODE || file->type == FILE_TEXT) &&
           entry_read_text(file->entry, RESPONSE_MAX_BYTES, search->text, NULL) &&
           catalogue_was_given(search->catalogue, search->text->str, search->text->len);
}

/* A starter that was left in its place is no answer. Elsewhere it is one, if there is no other. */
static void offer_program(Search *search, File file, Place place, CodeClaim claimed) {
    bool is_javascript = is_javascript_file(file.name);
    bool is_starter = is_javascript && !claimed.is_named_after_it && is_as_given(search, &file);
    if (is_starter && file.entry->parent && is_handed_out(file.entry, false)) {
        return;
    }
    file.type = FILE_TEXT;
    file.answer.exercise = claimed.exercise;
    Offer offer = load(search, &file, place);
    offer.is_program = true;
    offer.claim = is_starter || !is_javascript ? CLAIM_WEAK : claimed.claim;
    if (!is_javascript) {
        offer.response.problem = _("Hand-ins are JavaScript only: a C program is not run, since "
                                   "native code could forge its own result.");
    }
    work_offer(search->work, claimed.exercise, offer);
}

/* Whether it has dealt with the file: as a program, or as something that came along with one. */
static bool take_as_code(Search *search, const File *file, Place place) {
    const Catalogue *catalogue = search->catalogue;
    bool is_program = file->type == FILE_CODE || is_javascript_file(file->name);
    CodeFile described = {file->entry, file->name, is_upload(place) || place.depth == 0};
    CodeClaim claimed =
        is_program ? code_claim(catalogue, described) : (CodeClaim){.claim = CLAIM_NONE};
    if (claimed.claim == CLAIM_SURE) {
        offer_program(search, *file, place, claimed);
        return true;
    }
    if (names_an_answer(file->answer) && !(is_program && file->answer.is_bundle)) {
        return false;
    }
    bool is_beside_starter = catalogue_takes_code(catalogue, place.exercise);
    if ((is_beside_starter && !is_program) || is_as_given(search, file)) {
        return true;
    }
    if (claimed.claim == CLAIM_WEAK) {
        offer_program(search, *file, place, claimed);
        return true;
    }
    bool is_astray = is_program && !place.is_furniture && *file->name != '.' &&
                     !strstr(file->name, ".config.") &&
                     (is_beside_starter || !place.is_in_exercise);
    if (is_astray) {
        work_unplaced(search->work, place.exercise, offer_of(search, file, place),
                      _("It is named after no exercise."),
                      _("Name a program after its exercise, as NAME.js."));
    }
    return is_astray;
}

static void visit(Search *search, Entry *entry, const char *name, Place place);

static void visit_children(Search *search, Entry *folder, const char *name, Place place) {
    Work *work = search->work;
    g_autofree char *source = entry_path(folder);
    g_autoptr(GError) error = NULL;
    if (place.depth > 0 && holds_no_answers(folder)) {
        work_stray(work, source, _("A folder of this name is not searched for answers."));
        return;
    }
    place.archives += folder->kind != ENTRY_FOLDER;
    if (++place.depth > DEEPEST_FOLDER || place.archives > DEEPEST_ARCHIVE) {
        problem(&error,
                _("It lies inside too many folders or archives. Hand in the files themselves."));
    }
    if (error || !entry_open(folder, &search->unpacked, &error)) {
        Offer offer = offer_of(search, &(File){.source = source, .type = FILE_ARCHIVE}, place);
        offer.response.problem = error->message;
        work_offer_unknown(work, offer);
        return;
    }
    place.exercise = place.depth > 1 ? catalogue_find(search->catalogue, name) : NO_EXERCISE;
    place.is_in_exercise |= place.exercise != NO_EXERCISE;
    place.is_furniture |= place.depth > 1 && is_furniture(folder);
    bool is_handout = is_handout_folder(folder);
    guint offers = work->offers;
    guint strays = work->strays;
    for (guint i = 0; i < folder->children->len; i++) {
        Entry *child = folder->children->pdata[i];
        g_autofree char *child_name = printable_name(child->name);
        if (catalogue_takes_code(search->catalogue, place.exercise) ||
            !is_handed_out(child, is_handout)) {
            visit(search, child, child_name, place);
        }
    }
    entry_close(folder);

    guint listed = work->strays - strays;
    if (place.depth > 1 && work->offers == offers && listed > STRAYS_OF_A_FOLDER) {
        work_keep_strays(work, strays);
        work_stray(work, source, _("Nothing in it is named after an exercise."));
    } else if (is_handout && work->offers == offers && listed == 0) {
        work_stray(work, source, _("It is the handout, with no answer filled in."));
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
    file.is_text_box = place.part->label && place.part->label->is_text_box && type == FILE_HTML;
    if (catalogue_wants_code(search->catalogue) && take_as_code(search, &file, place)) {
        return;
    }
    bool is_all_there_is = place.depth == 0 && !place.part->label;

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

void student_files_offer(Work *work, const Part *parts, guint count) {
    g_autoptr(GString) text = g_string_new(NULL);
    Search search = {.work = work, .catalogue = work->class->catalogue, .text = text};
    for (guint i = 1; i < count && parts[0].label; i++) {
        search.has_attempts |= parts[i].label->attempt != parts[0].label->attempt;
    }
    for (const Part *part = parts; part < parts + count; part++) {
        g_autofree char *base = g_path_get_basename(part->entry->name);
        g_autofree char *name = printable_name(part->label ? part->label->file : base);
        if (!part->label || !entry_name_is_litter(name)) {
            visit(&search, part->entry, name, (Place){.part = part, .exercise = NO_EXERCISE});
        }
    }
}
