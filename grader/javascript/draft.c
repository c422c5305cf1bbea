#include "javascript/draft.h"

#include "machine/heap.h"

Edit *edit_of(Draft *draft, const Token *token) {
    return &draft->edits[token - draft->tokens];
}

void put_before(Draft *draft, const Token *token, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Edit *edit = edit_of(draft, token);
    g_autofree char *old = edit->before;
    edit->before = g_strconcat(old ? old : "", text, NULL);
}

void put_after(Draft *draft, const Token *token, const char *text) {
    Edit *edit = edit_of(draft, token);
    g_autofree char *old = edit->after;
    edit->after = g_strconcat(text, old, NULL);
}

char *draft_finish(const Draft *draft) {
    g_autoptr(GString) text = g_string_new("");
    const Token *token = draft->tokens;
    do {
        const char *gap = token->text + token->length;
        const Edit *edit = &draft->edits[++token - draft->tokens];
        g_string_append_len(text, gap, token->text - gap);
        g_string_append_printf(text, "%s%.*s%s", edit->before ? edit->before : "",
                               edit->dropped ? 0 : token->length, token->text,
                               edit->after ? edit->after : "");
        g_free(edit->before);
        g_free(edit->after);
    } while (token->kind != TOKEN_EDGE);
    return heap_copy(text->str, text->len);
}
