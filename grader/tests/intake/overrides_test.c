#include "intake/overrides.h"
#include "intake/reading.h"

enum { RACE = 1, TIMERS = 2 };

static Overrides *read_overrides(const char *text, GError **error) {
    g_autoptr(Catalogue) catalogue = sample_catalogue(NULL);
    write_file("overrides.csv", text);
    return overrides_read("overrides.csv", catalogue, NULL, NULL, error);
}

#define HEADER "student,exercise,score,reason\n"

static const char *const SAME_SHEET[] = {
    HEADER "=a,race,0.5,\"close, and fair\"\n",
    HEADER "\n =A , Who wins? , .50 ,close, and fair\n",
    "Appeals\r\n\r\nReason;Points;Exercise;Student\r\nclose, and fair;0,5;RACE;=a\r\n",
    "\xEF\xBB\xBFstudent,exercise,score,reason,name\n'=a,race,0.5,\"close, and "
    "fair\",A\n=a,timers,,,A\n",
    HEADER "=a,race,0.5,\"close, and fair\"\n=a,race,5.0E-01,again\n",
};

START_TEST(the_way_it_is_typed_changes_nothing) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Overrides) overrides = read_overrides(SAME_SHEET[_i], &error);
    ck_assert_msg(overrides, "%s", error->message);
    ck_assert_uint_eq(overrides_all(overrides)->len, 1);
    const Override *found = overrides_find(overrides, &(Identity){.id = "=a"}, RACE);
    ck_assert_ptr_nonnull(found);
    ck_assert_double_eq(found->score, 0.5);
    ck_assert_str_eq(found->reason, "close, and fair");
    ck_assert_ptr_null(overrides_find(overrides, &(Identity){.id = "=a"}, TIMERS));
}
END_TEST

START_TEST(a_score_reaches_one_student) {
    g_autoptr(Overrides) overrides =
        read_overrides(HEADER "ann,race,1,\nB@example.org,race,0,\n", NULL);
    ck_assert_ptr_nonnull(
        overrides_find(overrides, &(Identity){.id = "ann", .case_matters = true}, RACE));
    ck_assert_ptr_null(
        overrides_find(overrides, &(Identity){.id = "Ann", .case_matters = true}, RACE));
    ck_assert_int_eq(
        overrides_find(overrides, &(Identity){.id = "7", .email = "b@example.org"}, RACE)->row, 3);
}
END_TEST

START_TEST(a_header_alone_changes_no_score) {
    g_autoptr(Overrides) overrides = read_overrides(HEADER, NULL);
    ck_assert_uint_eq(overrides_all(overrides)->len, 0);
}
END_TEST

static const char *const REFUSALS[][2] = {
    {"a,race,1,why\n", "has no column \"student\""},
    {"student,exercise\n", "has no column \"score\""},
    {HEADER "a,timres,1,\n", "row 2: there is no exercise \"timres\". Did you mean timers?"},
    {HEADER "a,race,,why\n", "a reason but no score"},
    {HEADER ",race,1,\n", "row 2: it names no student"},
    {HEADER "a,race,-1,\n", "\"-1\" is not"},
    {HEADER "a,race,nan,\n", "\"nan\" is not"},
    {HEADER "a,race,50%,\n", "\"50%\" is not"},
    {HEADER "a,race,\"1,250\",\n", "\"1,250\" is not"},
    {HEADER "a,race,0,5,why\n", "could be 0 or 0.5"},
    {HEADER "a,race,1,\n\nA,race,0,\n", "row 4: row 2 already gives a another score"},
};

START_TEST(a_refusal_names_the_row) {
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(read_overrides(REFUSALS[_i][0], &error));
    assert_contains(error->message, "overrides.csv");
    assert_contains(error->message, REFUSALS[_i][1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_way_it_is_typed_changes_nothing, 0, G_N_ELEMENTS(SAME_SHEET));
    tcase_add_test(tests, a_score_reaches_one_student);
    tcase_add_test(tests, a_header_alone_changes_no_score);
    tcase_add_loop_test(tests, a_refusal_names_the_row, 0, G_N_ELEMENTS(REFUSALS));
}
