#include "intake/words.h"

#include "base/pattern.h"

/* No name is longer, and normalizing a long run of accents takes quadratic time. */
enum { LONGEST_NAME = 1000 };

static char *normalized(const char *text, GNormalizeMode mode) {
    if (g_str_is_ascii(text) || strlen(text) > LONGEST_NAME) {
        return g_strdup(text);
    }
    return g_utf8_normalize(text, -1, mode);
}

static char *in_one_case(const char *text) {
    g_autofree char *plain = normalized(text, G_NORMALIZE_NFKC);
    return g_str_is_ascii(plain) ? g_ascii_strdown(plain, -1) : g_utf8_casefold(plain, -1);
}

typedef enum { GAP, LETTER, DIGIT } CharacterKind;

static CharacterKind kind_at(const char *text) {
    gunichar character = g_utf8_get_char(text);
    if (g_ascii_isdigit(*text)) {
        return DIGIT;
    }
    return g_unichar_isalnum(character) || g_unichar_ismark(character) ? LETTER : GAP;
}

char **words_of(const char *text) {
    g_autofree char *folded = in_one_case(text);
    GPtrArray *words = g_ptr_array_new();
    for (const char *end = folded; *end;) {
        const char *start = end;
        CharacterKind kind = kind_at(start);
        while (*end && kind_at(end) == kind) {
            end = g_utf8_next_char(end);
        }
        while (*start == '0' && start + 1 < end) {
            start++;
        }
        if (kind != GAP) {
            g_ptr_array_add(words, g_strndup(start, (gsize)(end - start)));
        }
    }
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, FALSE);
}

char *words_key(const char *text) {
    g_auto(GStrv) words = words_of(text);
    GString *key = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        if (word > words && is_number(word[-1]) && is_number(*word)) {
            g_string_append_c(key, ' ');
        }
        g_string_append(key, *word);
    }
    return g_string_free(key, FALSE);
}

bool name_includes(const char *name, const char *part) {
    g_autofree char *key = words_key(name);
    g_auto(GStrv) words = words_of(part);
    char **word = words;
    while (*word && strstr(key, *word)) {
        word++;
    }
    return !*word;
}

char *id_key(const char *id) {
    g_autofree char *tidy = tidy_text(id);
    g_autofree char *key = in_one_case(tidy);

    // A spreadsheet that takes an id for a number drops its leading zeros, and may add ".0".
    size_t digits = strspn(key, "0123456789");
    if (digits > 0 && (!key[digits] || g_str_equal(key + digits, ".0"))) {
        size_t zeros = MIN(strspn(key, "0"), digits - 1);
        return g_strndup(key + zeros, digits - zeros);
    }
    return g_steal_pointer(&key);
}

static bool is_space_at(const char *text) {
    enum { ZERO_WIDTH_SPACE = 0x200B, BYTE_ORDER_MARK = 0xFEFF };
    gunichar character = g_utf8_get_char(text);
    return g_unichar_isspace(character) || character == ZERO_WIDTH_SPACE ||
           character == BYTE_ORDER_MARK;
}

const char *skip_spaces(const char *text, const char *end) {
    while (text < end && is_space_at(text)) {
        text = g_utf8_next_char(text);
    }
    return text;
}

char *tidy_text(const char *text) {
    const char *end = text + strlen(text);
    const char *start = skip_spaces(text, end);
    while (end > start && is_space_at(g_utf8_prev_char(end))) {
        end = g_utf8_prev_char(end);
    }
    g_autofree char *trimmed = g_strndup(start, (gsize)(end - start));
    return normalized(trimmed, G_NORMALIZE_NFC);
}

char *printable_name(const char *name) {
    GString *text = g_string_new(NULL);
    for (const char *bad = NULL; !g_utf8_validate(name, -1, &bad); name = bad + 1) {
        g_string_append_len(text, name, bad - name);
        g_string_append_printf(text, "\\x%02X", (guchar)*bad);
    }
    return g_string_free(g_string_append(text, name), FALSE);
}

bool is_number(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

bool is_email(const char *text) {
    const char *at = strchr(text, '@');
    return at && at > text && strchr(at, '.') && !strpbrk(text, " \t\r\n");
}

bool read_decimal(const char *text, double *value) {
    // "1,250" could be either of two numbers.
    static Pattern decimal = BYTE_PATTERN("^\\+?(?![1-9]\\d*,\\d{3}$)"
                                          "(?:\\d{1,9}(?:[.,]\\d*)?|[.,]\\d+)(?:[eE][-+]0?\\d)?$");
    static Pattern grouped = BYTE_PATTERN("^(\\d{1,3})([., ])(\\d{3}(?!\\2)[.,]\\d+)$");
    g_autofree char *written = normalized(text, G_NORMALIZE_NFKC);
    g_auto(GStrv) groups = pattern_groups(&grouped, written);
    g_autofree char *plain = groups ? g_strconcat(groups[1], groups[3], NULL) : g_strdup(written);
    if (!pattern_matches(&decimal, plain)) {
        return false;
    }
    *value = g_ascii_strtod(g_strdelimit(plain, ",", '.'), NULL);
    return true;
}

bool is_decimal(const char *text) {
    return read_decimal(text, &(double){0});
}
