/* The functions of loopgrade.h. In fixtures/api, NAME.c and NAME.js are one program, and NAME.txt
 * is what Node prints for it, followed by its exit status. */
#include "native/runs.h"

static GPtrArray *programs;

static void assert_transcript(const char *stem, const char *output, int status) {
    g_autofree char *path = g_strconcat(stem, ".txt", NULL);
    g_autofree char *expected = read_file(path);
    const char *newline = g_str_has_suffix(output, "\n") ? "" : "\n";
    g_autofree char *actual = g_strdup_printf("%s%sstatus %d\n", output, newline, status);
    ck_assert_msg(g_str_equal(actual, expected), "unlike %s:\n%s", path, actual);
}

START_TEST(a_program_prints_what_its_transcript_says) {
    g_autofree char *source = g_strconcat(programs->pdata[_i], ".c", NULL);
    g_autoptr(cJSON) key = key_of(source, 10);
    const cJSON *order = json_field(key, "orders")->child;
    ck_assert_msg(!order->next, "%s has several orders: %s", source, orders_text(key));
    g_auto(GStrv) lines = json_to_strings(json_field(order, "lines"));
    g_autofree char *output = g_strjoinv("\n", lines);
    assert_transcript(programs->pdata[_i], output, json_int(order, "exit_code", -1));
}
END_TEST

START_TEST(a_transcript_is_what_node_prints) {
    g_autofree char *source = g_strconcat(programs->pdata[_i], ".js", NULL);
    g_autoptr(Result) result = run("node", source);
    assert_transcript(programs->pdata[_i], result->out, result->status);
}
END_TEST

START_TEST(every_macro_is_used_by_some_program) {
    g_autoptr(GString) sources = g_string_new(NULL);
    for (guint index = 0; index < programs->len; index++) {
        g_autofree char *path = g_strconcat(programs->pdata[index], ".c", NULL);
        g_autofree char *text = read_file(path);
        g_string_append(sources, text);
    }
    g_autofree char *twin = read_file(FIXTURES "/twins/stream-close.c");
    g_string_append(sources, twin);

    g_autofree char *core = read_file(PROJECT_ROOT "/grader/include/loopgrade.h");
    g_autofree char *net = read_file(PROJECT_ROOT "/grader/include/loopgrade_net.h");
    g_autofree char *worker = read_file(PROJECT_ROOT "/grader/include/loopgrade_worker.h");
    g_autofree char *header = g_strconcat(core, net, worker, NULL);
    g_auto(GStrv) parts = g_regex_split_simple("#define ([a-z_]+\\()", header, 0, 0);
    ck_assert_uint_gt(g_strv_length(parts), 100);
    for (char **call = parts + 1; *call; call += 2) {
        ck_assert_msg(strstr(sources->str, *call), "nothing calls %s)", *call);
    }
}
END_TEST

START_TEST(a_crash_names_the_line_that_threw) {
    g_autoptr(cJSON) key = key_of(sample("static void fail(void *arg) {\n"
                                         "    throw_error(\"boom %d\", 7);\n"
                                         "}\n"
                                         "void exercise(void) { set_immediate(fail, NULL); }"),
                                  1);
    const cJSON *order = json_field(key, "orders")->child;
    ck_assert_str_eq(json_string(order, "ending"), "crash");
    ck_assert_str_eq(json_string(order, "crash"), "sample.c:3: boom 7");
}
END_TEST

/* Whichever side of the race the search tries second must find none of the first side's changes. */
START_TEST(each_schedule_has_its_own_globals_blocks_and_files) {
    assert_sample_prints("#include <stdlib.h>\n"
                         "#include <string.h>\n"
                         "static int calls;\n"
                         "static char *trail, words[] = \"zero one two\";\n"
                         "static void note(void *name) {\n"
                         "    static int total = 10;\n"
                         "    trail = strcat(realloc(trail, strlen(trail) + 2), name);\n"
                         "    fs_append_file_sync(\"log\", name);\n"
                         "    console_log(\"%d %d %s %s %s\", ++calls, ++total, trail,\n"
                         "                strtok(NULL, \" \"), fs_read_file_sync(\"log\"));\n"
                         "}\n"
                         "void exercise(void) {\n"
                         "    trail = calloc(1, 1);\n"
                         "    strtok(words, \" \");\n"
                         "    set_timeout(note, \"t\", 0);\n"
                         "    set_immediate(note, \"i\");\n"
                         "}",
                         "1 11 i one i,2 12 it two it | 1 11 t one t,2 12 ti two ti");
}
END_TEST

START_TEST(the_harmless_parts_of_libc_work) {
    assert_sample_prints(
        "#include <assert.h>\n#include <ctype.h>\n#include <math.h>\n"
        "#include <stdlib.h>\n#include <string.h>\n"
        "static int by_letter(const void *a, const void *b) { return memcmp(a, b, 1); }\n"
        "void exercise(void) {\n"
        "    char *word = strdup(\"cab\"), *start = strndup(word, 2), *text, *block = malloc(8);\n"
        "    int number = 0;\n"
        "    qsort(word, 3, 1, by_letter);\n"
        "    sscanf(\"49\", \"%d\", &number);\n"
        "    assert(isalpha(word[0]));\n"
        "    snprintf(block, 8, \"%c\", toupper(word[0]));\n"
        "    asprintf(&text, \"%s %s %s %.0f %d\", word, start, block, sqrt(number), "
        "atoi(\"5\"));\n"
        "    setbuf(stdout, block);\n"
        "    puts(text);\n"
        "    fflush(stdout);\n"
        "    free(word); free(start); free(text); free(block); free(NULL);\n"
        "}",
        "abc ca A 7 5");
}
END_TEST

START_TEST(a_local_may_be_passed_to_what_runs_at_once) {
    assert_sample_prints("void exercise(void) {\n"
                         "    char word[] = \"local\";\n"
                         "    Emitter *emitter = emitter_new();\n"
                         "    emitter_on(emitter, \"now\", say, word);\n"
                         "    emitter_emit(emitter, \"now\", word);\n"
                         "    try_catch(say, word);\n"
                         "}",
                         "local,local");
}
END_TEST

START_TEST(a_port_with_no_server_refuses_a_request) {
    assert_sample_prints(
        "#include <loopgrade_net.h>\n"
        "static void report(const char *error, void *arg) { say(error); }\n"
        "void exercise(void) {\n"
        "    emitter_on(http_get(4000, \"/\", say, \"body\"), \"error\", report, 0);\n"
        "}",
        "connect ECONNREFUSED 127.0.0.1:4000");
}
END_TEST

START_TEST(an_exercise_may_reuse_names_from_libc) {
    assert_sample_prints("int error = 3;\n"
                         "int time(void) { return 4; }\n"
                         "void exercise(void) { console_log(\"%d %d\", error, time()); }",
                         "3 4");
}
END_TEST

void add_tests(TCase *tests) {
    programs = stems_in(FIXTURES "/api", ".c");
    tcase_add_loop_test(tests, a_program_prints_what_its_transcript_says, 0, (int)programs->len);
    g_autofree char *node = g_find_program_in_path("node");
    if (node) {
        tcase_add_loop_test(tests, a_transcript_is_what_node_prints, 0, (int)programs->len);
    }
    tcase_add_test(tests, every_macro_is_used_by_some_program);
    tcase_add_test(tests, a_crash_names_the_line_that_threw);
    tcase_add_test(tests, each_schedule_has_its_own_globals_blocks_and_files);
    tcase_add_test(tests, the_harmless_parts_of_libc_work);
    tcase_add_test(tests, a_local_may_be_passed_to_what_runs_at_once);
    tcase_add_test(tests, a_port_with_no_server_refuses_a_request);
    tcase_add_test(tests, an_exercise_may_reuse_names_from_libc);
}
