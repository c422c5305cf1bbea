#include "report/json/text.h"

void json_text_string(GString *json, const char *text) {
    if (!text) {
        g_string_append(json, "null");
        return;
    }
    g_string_append_c(json, '"');
    while (*text) {
        gssize plain = 0;
        while ((guchar)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\' &&
               text[plain] != '\x7f') {
            plain++;
        }
        g_string_append_len(json, text, plain);
        text += plain;
        if (*text == '"' || *text == '\\' || *text == '\n') {
            g_string_append_c(json, '\\');
            g_string_append_c(json, *text == '\n' ? 'n' : *text);
            text++;
        } else if (*text) {
            g_string_append_printf(json, "\\u%04x", *text++);
        }
    }
    g_string_append_c(json, '"');
}

void json_text_strings(GString *json, char *const *strings) {
    g_string_append_c(json, '[');
    for (char *const *each = strings; *each; each++) {
        if (each != strings) {
            g_string_append_c(json, ',');
        }
        json_text_string(json, *each);
    }
    g_string_append_c(json, ']');
}

void json_text_orders(GString *json, const GPtrArray *orders) {
    g_string_append_c(json, '[');
    for (guint i = 0; i < orders->len; i++) {
        if (i > 0) {
            g_string_append_c(json, ',');
        }
        json_text_strings(json, orders->pdata[i]);
    }
    g_string_append_c(json, ']');
}

void json_text_field(GString *json, const char *name) {
    g_string_append_c(json, ',');
    g_string_append_c(json, '"');
    g_string_append(json, name);
    g_string_append_c(json, '"');
    g_string_append_c(json, ':');
}

void json_text_string_field(GString *json, const char *name, const char *text) {
    json_text_field(json, name);
    json_text_string(json, text);
}

void json_text_raw_field(GString *json, const char *name, const char *value) {
    json_text_field(json, name);
    g_string_append(json, value);
}
