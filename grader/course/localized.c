#include "course/localized.h"

#include "base/translate.h"

static bool is_language_tag(const char *tag) {
    return g_regex_match_simple("^[a-z]{2,3}([-_][a-z0-9]+)*$", tag, G_REGEX_CASELESS, 0);
}

bool localized_is_valid(const cJSON *value) {
    if (!cJSON_IsObject(value)) {
        return cJSON_IsString(value);
    }
    const cJSON *text = NULL;
    cJSON_ArrayForEach(text, value) {
        if (!cJSON_IsString(text) || !is_language_tag(text->string) ||
            cJSON_GetObjectItem(value, text->string) != text) {
            return false;
        }
    }
    return value->child && cJSON_GetArraySize(value) <= MAX_LANGUAGES;
}

static int fitness(const cJSON *text) {
    int fit = locale_fit(text->string, locale_name());
    return fit > 0 ? 1 + fit : locale_fit(text->string, SOURCE_LOCALE) > 0;
}

const char *localized_text(const cJSON *value) {
    const cJSON *best = value->child ? value->child : value;
    const cJSON *text = NULL;
    cJSON_ArrayForEach(text, value) {
        best = fitness(text) > fitness(best) ? text : best;
    }
    return best->valuestring;
}

char **localized_texts(const cJSON *value) {
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    if (cJSON_IsString(value)) {
        g_strv_builder_add(texts, value->valuestring);
    }
    const cJSON *text = NULL;
    cJSON_ArrayForEach(text, value) {
        g_strv_builder_add(texts, text->valuestring);
    }
    return g_strv_builder_end(texts);
}
