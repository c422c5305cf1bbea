#include "base/translate.h"

#include "base/catalogues.h"
#include "base/problem.h"

#include <string.h>

static const MessageCatalogue *chosen; // NULL for the source's own language
static bool is_chosen;

/* The start of a .mo file. Each table has an Entry for each message, sorted by its original. */
typedef struct {
    guint32 magic, revision, count, originals, translations;
} Header;

typedef struct {
    guint32 length, offset;
} Entry;

static Entry entry_at(const MessageCatalogue *catalogue, guint32 table, guint32 index) {
    Entry entry;
    memcpy(&entry, catalogue->bytes + table + index * sizeof entry, sizeof entry);
    return entry;
}

/* The translation's plural forms, each ended by NUL; NULL if there is none. */
static const char *look_up(const MessageCatalogue *catalogue, const char *original) {
    Header header;
    memcpy(&header, catalogue->bytes, sizeof header);
    // The empty original is the catalogue's own heading.
    for (guint32 low = 1, high = header.count; low < high;) {
        guint32 middle = (low + high) / 2;
        Entry entry = entry_at(catalogue, header.originals, middle);
        int order = strcmp(original, catalogue->bytes + entry.offset);
        if (order == 0) {
            return catalogue->bytes + entry_at(catalogue, header.translations, middle).offset;
        }
        low = order > 0 ? middle + 1 : low;
        high = order < 0 ? middle : high;
    }
    return NULL;
}

const char *translate_with(const MessageCatalogue *catalogue, const char *text) {
    const char *translation = catalogue ? look_up(catalogue, text) : NULL;
    return translation ? translation : text;
}

const char *translate(const char *text) {
    return translate_with(chosen, text);
}

const char *translate_plural(const char *one, const char *many, unsigned long count) {
    const char *form = chosen ? look_up(chosen, one) : NULL;
    if (!form) {
        return count == 1 ? one : many;
    }
    for (unsigned long skipped = chosen->form_of(count); skipped > 0; skipped--) {
        form += strlen(form) + 1;
    }
    return form;
}

/* The context keeps an answer's word apart from the same word in a sentence. */
static const char *look_up_answer_word(const MessageCatalogue *catalogue, const char *word) {
    g_autofree char *original = g_strconcat("answer\004", word, NULL);
    const char *spellings = catalogue ? look_up(catalogue, original) : NULL;
    return spellings ? spellings : word;
}

char **answer_spellings(const char *word) {
    g_autoptr(GString) all = g_string_new(word);
    for (const MessageCatalogue *catalogue = MESSAGE_CATALOGUES; catalogue->locale; catalogue++) {
        g_string_append_printf(all, "|%s", look_up_answer_word(catalogue, word));
    }
    return g_strsplit(all->str, "|", -1);
}

char *answer_word(const char *word) {
    const char *spellings = look_up_answer_word(chosen, word);
    return g_strndup(spellings, strcspn(spellings, "|"));
}

static char *normal_tag(const char *tag) {
    return g_strdelimit(g_ascii_strdown(tag, (gssize)strcspn(tag, ".@")), "_", '-');
}

int locale_fit(const char *tag, const char *locale) {
    g_autofree char *left = normal_tag(tag);
    g_autofree char *right = normal_tag(locale);
    size_t length = strcspn(left, "-");
    bool same_language = length == strcspn(right, "-") && strncmp(left, right, length) == 0;
    return same_language + g_str_equal(left, right);
}

bool locale_choose(const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(SOURCE_LOCALE);
    const MessageCatalogue *best = NULL;
    int best_fit = locale_fit(name, SOURCE_LOCALE);
    for (const MessageCatalogue *catalogue = MESSAGE_CATALOGUES; catalogue->locale; catalogue++) {
        g_string_append_printf(known, ", %s", catalogue->locale);
        int fit = locale_fit(name, catalogue->locale);
        best = fit > best_fit ? catalogue : best;
        best_fit = MAX(fit, best_fit);
    }
    if (best_fit == 0) {
        return problem(error, "there is no locale \"%s\". Choose one of: %s.", name, known->str);
    }
    chosen = best;
    is_chosen = true;
    return true;
}

bool locale_is_chosen(void) {
    return is_chosen;
}

const char *locale_name(void) {
    return chosen ? chosen->locale : SOURCE_LOCALE;
}
