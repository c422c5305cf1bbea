#include "report/html/page.h"

#include "base/translate.h"
#include "course/exercise.h"
#include "key/lines.h"
#include "report/template.h"
#include "report/text.h"

extern const char report_page_html[], report_page_css[], report_listing_html[], report_files_html[],
    report_orders_html[];

enum { SHA256_BYTES = 32, MAX_ORDERS = 6, MAX_LINES = 40, MAX_LINE_CHARACTERS = 160 };

/* The policy lets only the script with this hash run, whatever else might get into the page. */
static char *script_hash(const char *script) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)script, -1);
    guint8 digest[SHA256_BYTES];
    gsize length = sizeof digest;
    g_checksum_get_digest(checksum, digest, &length);
    return g_base64_encode(digest, length);
}

char *html_script(const char *const *modules) {
    g_autofree char *joined = g_strjoinv("\n", (char **)modules);
    g_autoptr(GRegex) imports = g_regex_new("^import .*\n", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(imports, joined, -1, 0, "", 0, NULL);
}

char *html_fragment(const char *template, const cJSON *values) {
    GString *markup = g_string_new(NULL);
    template_html(markup, template, values);
    return g_string_free(markup, FALSE);
}

void html_page(GString *out, const Page *page, const cJSON *values) {
    g_autofree char *body = html_fragment(page->body, values);
    g_autoptr(cJSON) frame = cJSON_CreateObject();
    cJSON_AddStringToObject(frame, "title", page->title);
    cJSON_AddStringToObject(frame, "locale",
                            page->is_for_instructor ? SOURCE_LOCALE : locale_name());
    cJSON_AddStringToObject(frame, "version", LOOPGRADE_VERSION);
    cJSON_AddItemToObject(frame, "common_style", cJSON_CreateStringReference(report_page_css));
    cJSON_AddItemToObject(frame, "style", cJSON_CreateStringReference(page->style));
    cJSON_AddItemToObject(frame, "body", cJSON_CreateStringReference(body));
    if (page->script) {
        cJSON_AddItemToObject(frame, "script", cJSON_CreateStringReference(page->script));
        html_take_text(frame, "script_hash", script_hash(page->script));
    }
    template_html(out, report_page_html, frame);
}

/* Colour is only a help to the eye, so each line is looked at alone. */
static void add_tokens(cJSON *tokens, const GRegex *pattern, const char *line) {
    static const char *const classes[] = {"comment", "string", "keyword"};
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0;
    for (g_regex_match(pattern, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        cJSON *token = json_append_object(tokens);
        int start = 0;
        int end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        html_take_text(token, "before", g_strndup(line + done, (gsize)(start - done)));
        html_take_text(token, "text", g_match_info_fetch(match, 0));
        cJSON_AddStringToObject(token, "class", classes[g_match_info_get_match_count(match) - 2]);
        done = end;
    }
    cJSON_AddStringToObject(json_append_object(tokens), "before", line + done);
}

void html_add_listing(cJSON *values, const char *name, const char *source) {
    g_autoptr(GRegex) pattern = g_regex_new(
        "(//.*|/\\*.*?\\*/)|(\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'|`[^`]*+`)|"
        "\\b(?<!\\.)(async|await|break|catch|class|const|else|export|finally|for|from|function|if|"
        "import|int|let|new|return|static|throw|try|var|void|while|yield)\\b",
        0, 0, NULL);
    g_autofree char *valid = g_strchomp(g_utf8_make_valid(source, -1));
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    g_autoptr(cJSON) listing = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(listing, "lines");
    for (char **line = lines; *line; line++) {
        add_tokens(cJSON_AddArrayToObject(json_append_object(list), "tokens"), pattern,
                   g_strchomp(*line));
    }
    html_take_text(values, name, html_fragment(report_listing_html, listing));
}

void html_add_files(cJSON *values, const char *name, const GPtrArray *files) {
    g_autoptr(cJSON) whole = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(whole, "files");
    for (guint i = 0; files && i < files->len; i++) {
        const KeyFile *file = files->pdata[i];
        if (g_str_equal(file->path, ".")) {
            continue;
        }
        cJSON *item = json_append_object(list);
        cJSON_AddStringToObject(item, "path", file->path);
        cJSON_AddBoolToObject(item, "is_empty", file->text && !*file->text);
        if (file->text && is_code_name(file->path)) {
            html_add_listing(item, "listing", file->text);
        } else if (file->text) {
            g_autoptr(GString) text = g_string_new(file->text);
            g_string_replace(text, "\r\n", "\n", 0);
            cJSON_AddStringToObject(item, "data", text->str);
        }
    }
    html_take_text(values, name, list->child ? html_fragment(report_files_html, whole) : NULL);
}

void html_take_text(cJSON *values, const char *name, char *text) {
    cJSON_AddStringToObject(values, name, text ? text : "");
    g_free(text);
}

void html_add_count(cJSON *values, const char *name, long count) {
    cJSON_AddItemToObject(values, name,
                          count > 0 ? cJSON_CreateNumber((double)count) : cJSON_CreateFalse());
}

void html_add_paragraphs(cJSON *values, const char *name, const char *text) {
    cJSON *list = cJSON_AddArrayToObject(values, name);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        if (*g_strstrip(*line)) {
            cJSON_AddItemToArray(list, cJSON_CreateString(*line));
        }
    }
}

static void add_order(cJSON *order, char **lines, int first_wrong) {
    cJSON *list = cJSON_AddArrayToObject(order, "lines");
    guint count = g_strv_length(lines);
    for (guint i = 0; i < MIN(count, MAX_LINES); i++) {
        cJSON *line = json_append_object(list);
        html_take_text(line, "text", line_as_shown(lines[i], MAX_LINE_CHARACTERS));
        cJSON_AddBoolToObject(line, "is_wrong", (int)i == first_wrong);
    }
    html_add_count(order, "more_lines", (long)count - MAX_LINES);
}

void html_add_orders(cJSON *values, const char *name, const GPtrArray *orders,
                     const Comparison *comparisons) {
    char *markup = NULL;
    if (orders && orders->len > 0) {
        g_autoptr(cJSON) whole = cJSON_CreateObject();
        cJSON *list = cJSON_AddArrayToObject(whole, "orders");
        for (guint i = 0; i < MIN(orders->len, MAX_ORDERS); i++) {
            add_order(json_append_object(list), orders->pdata[i],
                      comparisons ? comparisons[i].first_wrong : -1);
        }
        html_add_count(whole, "more_orders", (long)orders->len - MAX_ORDERS);
        markup = html_fragment(report_orders_html, whole);
    }
    html_take_text(values, name, markup);
}
