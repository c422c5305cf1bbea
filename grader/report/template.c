#include "report/template.h"

#include "base/translate.h"
#include "base/visible.h"

typedef struct Scope {
    const cJSON *values;
    const struct Scope *outer;
    const char *template;
    bool is_html;
} Scope;

typedef struct {
    char sigil; // or 0
    char name[32];
    const char *start, *end;
} Tag;

static void append_escaped(GString *out, const char *text, gssize length) {
    g_autofree char *visible = visible_text(text, length);
    g_autofree char *escaped = g_markup_escape_text(visible, -1);
    g_string_append(out, escaped);
}

static void append_prose(GString *out, const char *text) {
    const char *open = NULL;
    const char *close = NULL;
    while ((open = strchr(text, '`')) && (close = strchr(open + 1, '`'))) {
        append_escaped(out, text, open - text);
        g_string_append(out, "<code>");
        append_escaped(out, open + 1, close - open - 1);
        g_string_append(out, "</code>");
        text = close + 1;
    }
    append_escaped(out, text, -1);
}

static void append_value(GString *out, const cJSON *value, char sigil, bool is_html) {
    const char *text = cJSON_GetStringValue(value);
    if (cJSON_IsNumber(value)) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(out, g_ascii_formatd(digits, sizeof digits, "%.12g", value->valuedouble));
    } else if (text && (!is_html || sigil == '&')) {
        g_string_append(out, text);
    } else if (text && sigil == '`') {
        append_prose(out, text);
    } else if (text) {
        append_escaped(out, text, -1);
    }
}

static const cJSON *look_up(const Scope *scope, const char *name) {
    const cJSON *value = g_str_equal(name, ".") ? scope->values : NULL;
    for (; scope && !value; scope = scope->outer) {
        value = json_field(scope->values, name);
    }
    return value;
}

static bool is_set(const cJSON *value) {
    if (cJSON_IsString(value)) {
        return *value->valuestring;
    }
    if (cJSON_IsArray(value)) {
        return value->child;
    }
    return value && !cJSON_IsFalse(value) && !cJSON_IsNull(value);
}

/* Finds the first tag from `at` on. A section's tag on a line of its own takes the line with it,
 * unless that is the template's first. */
static bool find_tag(const char *at, const Scope *scope, Tag *tag) {
    tag->start = strstr(at, "{{");
    if (!tag->start) {
        return false;
    }
    const char *name = tag->start + 2;
    tag->sigil = (char)(strchr("`&#^/_", *name) ? *name++ : 0);
    const char *close = strstr(name, "}}");
    g_assert(close && close - name < (ptrdiff_t)sizeof tag->name);
    *(char *)mempcpy(tag->name, name, (size_t)(close - name)) = '\0';
    tag->end = close + 2;

    bool is_section = tag->sigil && strchr("#^/", tag->sigil);
    if (is_section && *tag->end == '\n' && tag->start > scope->template && tag->start[-1] == '\n') {
        tag->end++;
    }
    return true;
}

static const char *fill(GString *out, const char *at, const Scope *scope);

static const char *skip_section(const Tag *opening, const Scope *scope) {
    Tag tag = *opening;
    while (tag.sigil != '/' || !g_str_equal(tag.name, opening->name)) {
        if (!find_tag(tag.end, scope, &tag)) {
            g_assert_not_reached();
        }
    }
    return tag.end;
}

static const char *fill_section(GString *out, const Tag *tag, const Scope *scope) {
    const cJSON *value = look_up(scope, tag->name);
    if (is_set(value) != (tag->sigil == '#')) {
        return skip_section(tag, scope);
    }
    if (tag->sigil == '^') {
        return fill(out, tag->end, scope);
    }
    if (!cJSON_IsArray(value)) {
        return fill(out, tag->end, &(Scope){value, scope, scope->template, scope->is_html});
    }
    const char *end = NULL;
    for (const cJSON *item = value->child; item; item = item->next) {
        end = fill(out, tag->end, &(Scope){item, scope, scope->template, scope->is_html});
    }
    return end;
}

static const char *fill_translated(GString *out, const Tag *tag, const Scope *scope) {
    static const char CLOSE[] = "{{/_}}";
    const char *end = strstr(tag->end, CLOSE);
    g_assert(end);
    g_autofree char *text = g_strndup(tag->end, (gsize)(end - tag->end));
    g_auto(GStrv) forms = *tag->name ? g_strsplit(text, "{{|}}", 2) : NULL;
    const cJSON *count = forms ? look_up(scope, tag->name) : NULL;
    Scope inner = *scope;
    inner.template = forms
                         ? translate_plural(forms[0], forms[1], count ? (guint)count->valueint : 0)
                         : translate(text);
    fill(out, inner.template, &inner);
    return end + strlen(CLOSE);
}

/* Fills up to the end of the current section or of the template, and returns what follows. */
static const char *fill(GString *out, const char *at, const Scope *scope) {
    Tag tag;
    while (find_tag(at, scope, &tag)) {
        g_string_append_len(out, at, tag.start - at);
        if (tag.sigil == '/') {
            return tag.end;
        }
        if (tag.sigil == '#' || tag.sigil == '^') {
            at = fill_section(out, &tag, scope);
        } else if (tag.sigil == '_') {
            at = fill_translated(out, &tag, scope);
        } else {
            append_value(out, look_up(scope, tag.name), tag.sigil, scope->is_html);
            at = tag.end;
        }
    }
    g_string_append(out, at);
    return "";
}

void template_html(GString *out, const char *template, const cJSON *values) {
    fill(out, template, &(Scope){.values = values, .template = template, .is_html = true});
}

void template_text(GString *out, const char *template, const cJSON *values) {
    fill(out, template, &(Scope){.values = values, .template = template});
}
