#include "support/support.h"

#include "source/comments.h"
#include "source/tokens.h"

#define JS LANGUAGE_JAVASCRIPT
#define C LANGUAGE_C

static const struct {
    Language language;
    const char *source, *bare;
} COMMENTS[] = {
    {JS, "a(); // 1\n/* 2\n 3 */ b();\n", "a();\n\nb();\n"},
    {JS, "a(); // 1\r\nb();\r\n", "a();\r\nb();\r\n"},
    {JS, "return/**/x", "return x"},
    {JS, "f('//', \"/*\", '\\'//') // x", "f('//', \"/*\", '\\'//')"},
    {JS, "`// ${ {a: 1 /* x */}.a } //` // y", "`// ${ {a: 1 }.a } //`"},
    {JS, "s.split(/[/']\\/*/) // x", "s.split(/[/']\\/*/)"},
    {JS, "a = b / 2; // x / y", "a = b / 2;"},
    {JS, "a(); // \\\nb();", "a();\nb();"},
    {C, "a(); // \\\nb();\nc('\"'); // x", "a();\n\nc('\"');"},
    {JS, "if (a) /'/.test(b); // x", "if (a) /'/.test(b);"},
    {JS, "#!/bin/node\n`${a}`/2 // x", "#!/bin/node\n`${a}`/2"},
    {C, "#if 0\nit's A\n#endif\nb();", "#if 0\n\n#endif\nb();"},
    {C, "# if (0) // x\n#ifdef X\n#else\n#endif\n/*\n#endif */\n#else\nb();\n#endif",
     "# if (0)\n\n\n\n\n\n#else\nb();\n#endif"},
    {C, "#if 1\na\n#if X\n#else\nb\n#endif\n#else\nc\n#endif",
     "#if 1\na\n#if X\n#else\nb\n#endif\n#else\n\n#endif"},
    {C, "#if 0 || X\na\n#endif", "#if 0 || X\na\n#endif"},
};

START_TEST(comments_go_and_lines_keep_their_numbers) {
    g_autofree char *bare = without_comments(COMMENTS[_i].source, COMMENTS[_i].language);
    ck_assert_str_eq(bare, COMMENTS[_i].bare);
}
END_TEST

static const struct {
    Language language;
    const char *source, *tokens;
} SPLITS[] = {
    {JS, "a!==b?.c??1e-3", "a !== b ?. c ?? 1e-3"},
    {JS, "a?.5:0xe+1", "a ? .5 : 0xe + 1"},
    {JS, "x=/[/]/g/2", "x = /[/]/g / 2"},
    {JS, "`a${`)`}`", "` a ${ ` ) ` } `"},
    {C, "p->x=a/b/'\\''", "p -> x = a / b / '\\''"},
};

START_TEST(splits) {
    g_autoptr(GArray) tokens = lex(SPLITS[_i].source, SPLITS[_i].language);
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        g_string_append_printf(all, "%s%.*s", i ? " " : "", token->length, token->text);
    }
    ck_assert_str_eq(all->str, SPLITS[_i].tokens);
}
END_TEST

static const struct {
    Language language;
    const char *source, *value;
} VALUES[] = {
    {JS, "'a\\tb\\'\\a\\\r\nc'", "a\tb'ac"},
    {JS, "\"\\xe9\\u00e9\\u{1F600}\\ud83d\\ude00\"", "éé😀😀"},
    {C, "\"\\xc3\\251\\a\"", "é\a"},
    {JS, "'open", "open"},
};

START_TEST(strings_have_values) {
    g_autoptr(GArray) tokens = lex(VALUES[_i].source, VALUES[_i].language);
    ck_assert_uint_eq(tokens->len, 1);
    g_autofree char *value = token_value(&g_array_index(tokens, Token, 0), VALUES[_i].language);
    ck_assert_str_eq(value, VALUES[_i].value);
}
END_TEST

START_TEST(any_text_is_tokens_and_space) {
    static const char *const PIECES[] = {
        "`",    "${", "}", "(",   ")", "'",  "\"", "/", "*",       "\\",      "\n",
        "\r\n", " ",  "é", "\\u", "1", "if", ".",  "[", "\n#if 0", "\n#else", "\n#endif"};
    g_autoptr(GRand) random = seeded_random(_i);
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int count = g_rand_int_range(random, 0, 16); count > 0; count--) {
            g_string_append(text, PIECES[g_rand_int_range(random, 0, G_N_ELEMENTS(PIECES))]);
        }
        g_autofree char *source = g_strdup(text->str);
        g_autoptr(GArray) tokens = lex(source, (Language)_i);
        const char *at = source;
        for (guint i = 0; i < tokens->len; i++) {
            const Token *token = &g_array_index(tokens, Token, i);
            ck_assert(token->length > 0 && token->text >= at &&
                      token->text <= at + strspn(at, " \r\n"));
            g_free(token_value(token, (Language)_i));
            at = token->text + token->length;
        }
        ck_assert_str_eq(at + strspn(at, " \r\n"), "");
        g_free(tokens_read(source, (Language)_i));
        g_free(without_comments(source, (Language)_i));
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, comments_go_and_lines_keep_their_numbers, 0, G_N_ELEMENTS(COMMENTS));
    tcase_add_loop_test(tests, splits, 0, G_N_ELEMENTS(SPLITS));
    tcase_add_loop_test(tests, strings_have_values, 0, G_N_ELEMENTS(VALUES));
    tcase_add_loop_test(tests, any_text_is_tokens_and_space, JS, C + 1);
}
