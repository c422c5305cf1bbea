#include "support/support.h"

#include "base/terminal.h"

static const struct {
    const char *text, *inert;
} TEXTS[] = {
    {"plain, é and 输出", "plain, é and 输出"},
    {"\033[2Ja\rb\nc", "\\x1b[2Ja\\x0db\\x0ac"},
    {"  ::error::x", "  : :error::x"},
    {"a ##[error]", "a # #[error]"},
    {"std::vector", "std::vector"},
    {"bad \xff", "bad \uFFFD"},
};

START_TEST(text_stays_text) {
    g_autofree char *inert = terminal_text(TEXTS[_i].text);
    ck_assert_str_eq(inert, TEXTS[_i].inert);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, text_stays_text, 0, G_N_ELEMENTS(TEXTS));
}
