/* Small exercises for the tests of `run` and `check`. Those in C run in every build. */
#pragma once

#define C_PROGRAM(body) "#include <loopgrade.h>\nvoid exercise(void) {\n" body "}\n"

#define FIXED_C C_PROGRAM("set_immediate(say, \"later\");\nconsole_log(\"now\");\n")
#define FIXED_JS "setImmediate(() => console.log('later'));\nconsole.log('now');\n"

#define RACE_C C_PROGRAM("set_timeout(say, \"timer\", 0);\nset_immediate(say, \"immediate\");\n")

#define FRAGILE_C C_PROGRAM("set_timeout(say, \"ten\", 10);\nset_timeout(say, \"five\", 5);\n")

/* 24 orders, between two fixed lines. */
#define FOUR_STATS_C                                    \
    "#include <loopgrade.h>\n"                          \
    "static int left = 4;\n"                            \
    "static void done(void *name) {\n"                  \
    "    say(name);\n"                                  \
    "    if (--left == 0) console_log(\"all done\");\n" \
    "}\n"                                               \
    "void exercise(void) {\n"                           \
    "    console_log(\"start\");\n"                     \
    "    fs_stat(__FILE__, done, \"apple\");\n"         \
    "    fs_stat(__FILE__, done, \"berry\");\n"         \
    "    fs_stat(__FILE__, done, \"cherry\");\n"        \
    "    fs_stat(__FILE__, done, \"damson\");\n"        \
    "}\n"

#define STARVED_C                                               \
    "#include <loopgrade.h>\n"                                  \
    "static void again(void *arg) { next_tick(again, arg); }\n" \
    "void exercise(void) { console_log(\"start\"); again(NULL); }\n"
#define STARVED_JS "console.log('start');\n(function again() { process.nextTick(again); })();\n"

/* On Node 26 the read can come first. */
#define READ_AGAINST_IMMEDIATE_C \
    C_PROGRAM("fs_read_file(__FILE__, say, \"read\");\nset_immediate(say, \"immediate\");\n")
#define READ_AGAINST_IMMEDIATE_JS                                      \
    "require('fs').readFile(__filename, () => console.log('read'));\n" \
    "setImmediate(() => console.log('immediate'));\n"
