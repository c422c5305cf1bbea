#include "pages/course.h"

#include "support/support.h"

void write_exercise(const char *name, const char *code) {
    g_autofree char *path = g_strdup_printf("exercises/%s/exercise.c", name);
    g_autofree char *source = g_strconcat("#include <loopgrade.h>\n", code, NULL);
    write_file(path, source);
}

void write_course(void) {
    write_exercise("queues", "void exercise(void) {\n"
                             "    set_timeout(say, \"delta\", 0);\n"
                             "    queue_microtask(say, \"charlie\");\n"
                             "    next_tick(say, \"bravo\"); // " QUEUES_COMMENT "\n"
                             "    console_log(\"alpha\");\n"
                             "}\n");
    write_file("exercises/queues/exercise.json",
               "{\"title\": \"Three <queues>\", \"explanation\": \"" QUEUES_EXPLANATION "\"}");
    write_exercise("race", "void exercise(void) {\n"
                           "    set_timeout(say, \"echo\", 0);\n"
                           "    set_immediate(say, \"foxtrot\");\n"
                           "}\n");
    write_file("exercises/race/exercise.json", "{\"ask\": \"all\", \"points\": 2}");
}

void grade_to_html(const char *level) {
    g_autoptr(Result) result = loopgrade("grade", "--format", "html", "--feedback", level);
    assert_status(result, 0);
}

void assert_sequence(const char *text, const char *const *parts) {
    for (; *parts; parts++) {
        assert_contains(text, *parts);
        text = strstr(text, *parts) + strlen(*parts);
    }
}
