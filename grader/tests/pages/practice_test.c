/* The practice command, and what its page holds. tour_test.c uses the page. */
#include "support/support.h"

#include "pages/course.h"
#include "practice/offer.h"

#include <stdio.h>

static char *write_site(void) {
    g_autoptr(Result) result = loopgrade("practice");
    assert_status(result, 0);
    assert_contains(result->out, "It holds the answers");
    return read_file("practice/index.html");
}

START_TEST(the_site_is_one_page_that_loads_nothing) {
    write_course();
    g_autofree char *page = write_site();
    assert_in_order(page, "default-src 'none'", "Three &lt;queues&gt;", QUEUES_EXPLANATION);
    assert_lacks(page, QUEUES_COMMENT);
    assert_lacks(page, "\nimport ");
    g_autofree char *again = write_site();
    ck_assert(g_str_equal(page, again));

    g_autoptr(Result) result = loopgrade("practice", "--keep-comments", "--only", "queues");
    assert_contains(result->out, ": 1 exercise.");
    g_autofree char *commented = read_file("practice/index.html");
    assert_contains(commented, QUEUES_COMMENT);
}
END_TEST

START_TEST(printed_markup_stays_text) {
    write_exercise("markup", "void exercise(void) { say(\"</script><!--<b>\"); }\n");
    g_autofree char *page = write_site();
    assert_lacks(page, "<!--");
}
END_TEST

START_TEST(somebody_elses_page_is_kept) {
    write_course();
    write_file("site/index.html", "my home page");
    g_autoptr(Result) result = loopgrade("practice", "--out", "site");
    g_autoptr(Result) found = run("grep", "-rl", "my home page", "site");
    assert_status(found, 0);
    assert_contains(result->err, "index.html");
}
END_TEST

START_TEST(what_cannot_be_practised_is_named) {
    write_course();
    write_file("exercises/race/exercise.json", "{\"void\": true}");
    write_exercise("broken", "void exercise(void) { oops }\n");
    write_exercise("long", "void exercise(void) {\n"
                           "    for (int i = 0; i < 101; i++) console_log(\"%d\", i);\n"
                           "}\n");
    g_autoptr(Result) result = loopgrade("practice");
    assert_status(result, 1);
    assert_in_order(result->err, "race is left out: it is void", "broken is left out",
                    "long is left out");
    assert_contains(result->out, "1 exercise; 2 left out");

    g_autoptr(Result) none = loopgrade("practice", "--only", "race");
    assert_status(none, 2);
    g_autoptr(Result) slip = loopgrade("practice", "--only", "queues,rase");
    assert_status(slip, 2);
    assert_contains(slip->err, "\"rase\" matches no exercise");
}
END_TEST

static void write_pets(void) {
    write_exercise("pets/variants/a", "void exercise(void) { say(\"aardvark\"); }\n");
    write_exercise("pets/variants/b", "void exercise(void) { say(\"bison\"); }\n");
    write_exercise("pets/variants/c", "void exercise(void) { say(\"coyote\"); }\n");
}

START_TEST(only_the_first_variants_are_published) {
    write_pets();
    g_autoptr(Result) result = loopgrade("practice", "--variants", "2");
    assert_status(result, 0);
    assert_in_order(result->out, "1 exercise.", "2 variants");
    g_autofree char *page = read_file("practice/index.html");
    assert_in_order(page, "aardvark", "bison");
    assert_lacks(page, "coyote");
}
END_TEST

START_TEST(a_dealt_variant_is_never_published) {
    write_pets();
    write_file("assigned.csv", "student,exercise,variant\ns1,pets,a\n");
    write_file("papers.csv", "paper,exercise,variant\nA,pets,c\n");
    g_autofree char *page = write_site();
    assert_contains(page, "bison");
    assert_lacks(page, "aardvark");
    assert_lacks(page, "coyote");

    write_file("papers.csv", "paper,exercise,variant\nA,pets,c\nB,pets,b\n");
    g_autoptr(Result) none = loopgrade("practice");
    assert_status(none, 2);
    assert_contains(none->err, "all its variants are dealt");
}
END_TEST

START_TEST(a_published_variant_is_never_dealt) {
    write_pets();
    write_file("published.txt", "\uFEFFpets/variants/b \r\n\r\n");
    g_autoptr(Result) one = loopgrade("practice", "--variants", "1");
    g_autofree char *page = read_file("practice/index.html");
    assert_lacks(page, "aardvark");
    g_autoptr(Result) two = loopgrade("practice", "--variants", "2");
    g_autoptr(Result) dealt = loopgrade("handout", "--versions", "2");
    assert_status(dealt, 0);
    assert_contains(dealt->err, "1 of its 3 variants");
    g_autofree char *papers = read_file("papers.csv");
    ck_assert_str_eq(papers, "paper,exercise,variant\nA,pets,c\nB,pets,c\n");

    ck_assert_int_eq(remove("papers.csv"), 0);
    g_autofree char *whole = write_site();
    g_autoptr(Result) refused = loopgrade("handout", "--versions", "1");
    assert_status(refused, 2);
    assert_contains(refused->err, "every variant of pets is on a practice page");
}
END_TEST

static const struct {
    const char *name, *source, *lines, *values;
} OFFERS[] = {
    {"a.js", "if (0) console.log('never'); console.log('b', 'c'); f('x') // log('d')", "never|b c",
     ""},
    {"a.js", "console.log(`seat ${n + 1} of ${all}`); console.log('open ' + f(a, 'box'))",
     "seat … of …|open …", "box"},
    {"a.js", "require('fs').readFile('a.txt', 'utf8'); e.on('x', console.log); e.emit('x', 'hi')",
     "", "hi"},
    {"a.js", "console.log(ok ? 'yes' : 'no'); console.log(); console.log('or'); console.log(", "",
     "yes|no"},
    {"a.c", "next_tick(say, \"tick\"); console_log(\"%d left\", n); say(\"100%\");",
     "tick|… left|100%", ""},
};

static char *joined(const cJSON *offer, const char *name) {
    g_auto(GStrv) texts = json_to_strings(json_field(offer, name));
    return g_strjoinv("|", texts);
}

/* The key has no orders here, so nothing on offer can come from them. */
START_TEST(the_offer_comes_from_the_source_alone) {
    g_autoptr(Key) key = key_new();
    key->source_name = g_strdup(OFFERS[_i].name);
    key->source = g_strdup(OFFERS[_i].source);
    g_autoptr(cJSON) offer = offer_new(key);
    g_autofree char *lines = joined(offer, "lines");
    g_autofree char *values = joined(offer, "values");
    ck_assert_str_eq(lines, OFFERS[_i].lines);
    ck_assert_str_eq(values, OFFERS[_i].values);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_site_is_one_page_that_loads_nothing);
    tcase_add_test(tests, printed_markup_stays_text);
    tcase_add_test(tests, somebody_elses_page_is_kept);
    tcase_add_test(tests, what_cannot_be_practised_is_named);
    tcase_add_test(tests, only_the_first_variants_are_published);
    tcase_add_test(tests, a_dealt_variant_is_never_published);
    tcase_add_test(tests, a_published_variant_is_never_dealt);
    tcase_add_loop_test(tests, the_offer_comes_from_the_source_alone, 0, G_N_ELEMENTS(OFFERS));
}
