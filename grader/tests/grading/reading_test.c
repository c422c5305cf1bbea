#include "grading/sample.h"

#define RGB "red|green|blue"
#define DIGITS "3|1|4|2"
#define TAGGED "A: main|F: immediate|B: timeout 0"
#define UNREADABLE "?"

static const struct {
    const char *printed, *typed, *read;
} FORMS[] = {
    // Plain
    {RGB, "\uFEFF  red \r\n\r\n\tgreen\u00A0\rblue", RGB},
    {"  red||green ", "red\ngreen", "red|green"},
    {"caf\u00E9", "cafe\u0301", "caf\u00E9"},
    {"cafe\u0301", "caf\u00E9", "caf\u00E9"},
    {RGB, "red\ngreen\ngreen\nred", "red|green|green|red"},
    {RGB, "red\npurple\nblue", UNREADABLE},
    {RGB, "red\nsomething else entirely\nblue", UNREADABLE},
    {RGB, "red\nthis is a long line that the program does not print", UNREADABLE},
    {RGB, "purple\norange", UNREADABLE},
    {RGB, "// to do", UNREADABLE},
    // An exact match wins
    {"1. go|go|- go|// go|go:|'go'", "1. go\n- go\n// go\ngo:\n'go'", "1. go|- go|// go|go:|'go'"},
    {"a, b|a|b", "a, b\na", "a, b|a"},
    {"$ ls|```|---|OR", "$ ls\n```\n---\nOR", "$ ls|```|---|OR"},
    {"1. a 2. b|a|b", "1. a 2. b", "1. a 2. b"},
    {"nothing|crashes", "nothing\ncrashes\n(crashes)", "nothing|crashes|(crashes)"},
    // Alternatives
    {RGB, "red\nor\ngreen\n-- OR --\nblue\nor", "red\ngreen\nblue"},
    {RGB, "red green\n或\ngreen red", "red|green\ngreen|red"},
    {RGB, "red green blue (or red blue green)", RGB "\nred|blue|green"},
    {RGB, "red, green or green, red", "red|green\ngreen|red"},
    {DIGITS, "3142 or 1342", DIGITS "\n1|3|4|2"},
    {RGB, "red, green or blue", UNREADABLE},
    {RGB, "red\ngreen or blue\n(the other)", UNREADABLE},
    {RGB, "red\ngreen (or blue)\nblue (or green)", UNREADABLE},
    {RGB, "red\ngreen / blue", UNREADABLE},
    {RGB, "red, green/blue", UNREADABLE},
    {RGB, "red, {green, blue} in any order", UNREADABLE},
    {RGB, "red\ngreen\nblue\nin any order", UNREADABLE},
    {RGB, "red green blue\nred blue green", UNREADABLE},
    {RGB, "red green blue / red blue green", UNREADABLE},
    {RGB, "usually: red green\nsometimes: green red", UNREADABLE},
    {RGB, "First:\nred\ngreen\nblue\nSecond:\nred\nblue\ngreen", UNREADABLE},
    {RGB, "> red green\nno: green red", UNREADABLE},
    {RGB, "red\ngreen\nblue\n\nred\nblue\ngreen", UNREADABLE},
    {RGB, "red\r\ngreen\r\n \r\ngreen\r\nred\r\n\r\nred\r\ngreen", UNREADABLE},
    {RGB, "red\r\ngreen\r\ngreen\r\nred", "red|green|green|red"},
    {RGB, "red\ngreen\nblue\nand\nred\nblue\ngreen", UNREADABLE},
    {RGB, "red\n\ngreen\n\nAlternatively\n\ngreen\n\nred", UNREADABLE},
    {RGB, "red\ngreen\n\nred\nblue", "red|green|red|blue"},
    {RGB, "red\ngreen\nand\nblue", UNREADABLE},
    {"a|b|b|a", "a\nb\n\na\nb", "a|b|a|b"},
    {RGB, "either\nred\ngreen\nor\ngreen\nred", UNREADABLE},
    // Labels and explanations
    {RGB, "Order 1\nred\ngreen\nor\nOrder 2\ngreen\nred", "red|green\ngreen|red"},
    {RGB, "**Option A**\nred green\nor\n(option B)\ngreen red", "red|green\ngreen|red"},
    {RGB, "First possibility\nred\nor\nSecond possibility\ngreen", "red\ngreen"},
    {RGB, "Thứ tự 1\nred\nhoặc\nthu tu 2\ngreen", "red\ngreen"},
    {RGB, "Wrong 1\nred", UNREADABLE},
    {RGB, "Order 1\nred\ngreen\nOrder 2\nblue", UNREADABLE},
    {"order 1|end", "Order 1\nend", "order 1|end"},
    {"order 1|end", "order 1\norder 2\nend", "order 1|order 2|end"},
    {"order 1|end", "order 2\norder 1\nend", "order 2|order 1|end"},
    {RGB, "red\ngreen\nblue\n\nExplanation:\nSync code runs first.", UNREADABLE},
    {RGB, "red\ngreen\nblue\nExplanation\nticks win", UNREADABLE},
    {RGB, "red\ngreen\nblue\n## Why\nticks win", UNREADABLE},
    {RGB, "red\ngreen\nblue\nReasoning:\ngreen - a tick", UNREADABLE},
    {RGB, "red\ngreen\nblue\nErklärung:\nTicks laufen vor den Timern.", UNREADABLE},
    {RGB, "red\ngreen\nblue\nNote: ticks win", UNREADABLE},
    {RGB, "red\ngreen\nblue\nExplanation:\n// ticks win", RGB},
    {RGB, "Output:\npurple\nred", UNREADABLE},
    {"ready: false|end", "ready:\nend", UNREADABLE},
    {"result: 5|end", "Result:\nresult: 6\nend", "result: 6|end"},
    // Endings
    {"", "(nothing)", ""},
    {"", "Nothing.", ""},
    {"", "no output", ""},
    {RGB, "red\n(Never Ends)", "red|(never ends)"},
    {RGB, "red, green (crashes)", "red|green|(crashes)"},
    {RGB, "red\ncrashes", "red|(crashes)"},
    {RGB, "(nothing)\n(never ends)", "(never ends)"},
    {RGB, "(nothing)\nred", UNREADABLE},
    {RGB, "red, then it throws", UNREADABLE},
    {RGB, "red\nError: boom\n    at main (quiz.js:3:1)", "red|Error: boom"},
    {RGB, "red\n/home/a/quiz.js:3\n  throw e;\n  ^\n\nError: boom\n\nNode.js v24.0.0",
     "red|Error: boom"},
    // Frames, headings and comments
    {RGB, "```js\nred\ngreen\nblue\n```", RGB},
    {RGB, "```red\ngreen\nblue```", RGB},
    {RGB, "Output:\n------\nred\ngreen\nblue", RGB},
    {RGB, "## My answer\n**Output:**\nred\ngreen\nblue", RGB},
    {RGB, "Output\nred", "red"},
    {RGB, "red\n↓\ngreen", "red|green"},
    {RGB, "red ✅\ngreen", UNREADABLE},
    {RGB, "green (second)\nred (first)", UNREADABLE},
    {RGB, "Result: red green", "red|green"},
    {RGB, "Output: red\ngreen", "red|green"},
    {RGB, "输出：red、green，blue", RGB},
    {RGB, "실행 결과: red\ngreen", "red|green"},
    {RGB, "Вывод:\nred", "red"},
    {"result: 5|done", "Result: 5\ndone", "result: 5|done"},
    {"result: 5|done", "Result: result: 5, done", "result: 5|done"},
    {"result: 5|done", "result: 6\ndone", "result: 6|done"},
    {"sum:|3", "Sum:\n3", "sum:|3"},
    {RGB, "red\nNever printed:\nblue", UNREADABLE},
    {RGB, "$ node quiz.js\nred\ngreen\n$", "red|green"},
    {RGB, "me@lab:~/hw$ node quiz.js\nred\nme@lab:~/hw$", "red"},
    {RGB, "PS C:\\hw> node quiz.js\nred", "red"},
    {RGB, "> run()\nred\nundefined\ngreen", UNREADABLE},
    {RGB, "// red\n// green\n# blue", RGB},
    {RGB, "// red green blue", RGB},
    {RGB, "// red\n// after 1s\n// green", UNREADABLE},
    {RGB, "// red\n// purple\n// green", UNREADABLE},
    {RGB, "/**\n * red\n * green\n */", "red|green"},
    {RGB, "/* red, green */", "red|green"},
    {RGB, "/* the timer is\nslow */\nred\n// then green runs\ngreen\nblue", RGB},
    {RGB, "red\n// green\nblue", UNREADABLE},
    {"#1|#2", "#2\n#1.", "#2|#1"},
    // Lists
    {RGB, "red green  blue", RGB},
    {RGB, "red, green,blue,", RGB},
    {RGB, "red; green / blue", RGB},
    {RGB, "red | green | blue", RGB},
    {RGB, "red -> green => blue", RGB},
    {RGB, "red→green > blue", RGB},
    {RGB, "red - green - blue", RGB},
    {RGB, "red\\ngreen", "red|green"},
    {RGB, "red, green\nblue", RGB},
    {RGB, "red, then green and finally blue.", RGB},
    {RGB, "red, purple, green", UNREADABLE},
    {RGB, "red green blue?", RGB},
    {RGB, "red, green, …", UNREADABLE},
    {RGB, "red\ngreen...", UNREADABLE},
    {RGB, "red x3, green", UNREADABLE},
    {RGB, "red (x3)\ngreen", UNREADABLE},
    {RGB, "green after red", UNREADABLE},
    {RGB, "I think it prints red, green, blue.", UNREADABLE},
    {"start|then|finally", "start, then, finally", "start|then|finally"},
    {"start|then|end", "start then end", "start|then|end"},
    {"start|then|end", "start, then end", UNREADABLE},
    {"job 1|job 2", "job 1 job 2", "job 1|job 2"},
    {"tick|tick 2|2", "tick 2, tick, 2", "tick 2|tick|2"},
    {"tick|tick 2|2", "tick 2 tick", UNREADABLE},
    {"hi, you|bye", "hi, you, bye", "hi, you|bye"},
    {"hi, you|bye", "hi you\nbye", "hi, you|bye"},
    {"hi, you|hi|you", "hi, you, hi", UNREADABLE},
    {"hi, you|hi|you", "'hi, you', 'hi'", "hi, you|hi"},
    {"红|绿|蓝", "红绿蓝", "红|绿|蓝"},
    {"Старт|Конец", "старт → КОНЕЦ", "Старт|Конец"},
    {"بداية|نهاية", "بداية، نهاية", "بداية|نهاية"},
    // Digits
    {DIGITS, "3142", DIGITS},
    {DIGITS, "３，１，４，２", DIGITS},
    {DIGITS, "3 1 4 2", DIGITS},
    {DIGITS, "3-1-4-2", DIGITS},
    {DIGITS, "[3, 1, 4, 2]", DIGITS},
    {DIGITS, "1. 3\n2. 1\n3. 4\n4. 2", DIGITS},
    {DIGITS, "1. 3\n1. 1", "3|1"},
    {DIGITS, "1 - 3\n2 - 1\n3 - 4\n4 - 2", DIGITS},
    {DIGITS, "1: 3\n2: 9\n3: 4", "3|9|4"},
    {DIGITS, "1. 2 2. 1", "2|1"},
    {DIGITS, "1 - sync\n2 - tick\n3 - job\n4 - timer", "1|2|3|4"},
    {DIGITS, "1 3\n2 4", UNREADABLE},
    {DIGITS, "3.\n1.", "3|1"},
    {DIGITS, "3 (sync)\n1 // tick\n4\n2", DIGITS},
    {DIGITS, "31\n4\n2", UNREADABLE},
    {DIGITS, "-3\n1.4\n2", "-3|1.4|2"},
    {DIGITS, "1 3\n2 1\n3 4\n4 2", DIGITS},
    {DIGITS, "3 // 1\n1 // 2", UNREADABLE},
    {DIGITS, "3. 1. 4. 2.", UNREADABLE},
    {"go|2|stop", "1 - go; 2 - 2; 3 - stop", UNREADABLE},
    {"go|2|stop", "go, 3, stop", "go|3|stop"},
    {"go|2|stop", "go\n2\n3 - stop comes last", UNREADABLE},
    {"0|1", "01", "0|1"},
    {"1|2|12", "121", UNREADABLE},
    {"1|2|12", "1 2 12", "1|2|12"},
    {"-1|1", "- -1\n- 1", "-1|1"},
    {"[ 1, 2 ]|x", "[1,2]\nx", "[ 1, 2 ]|x"},
    {"[ 1, 2 ]|1|2", "[1, 2]", UNREADABLE},
    // Numbering, bullets, quotes and markup
    {RGB, "1. red\n2) green\n(3) blue", RGB},
    {RGB, "1 red\n2 green\n3 blue", RGB},
    {RGB, "① red\n② green", "red|green"},
    {RGB, "1、red\n2、green", "red|green"},
    {RGB, "Step 1: red\nStep 2: green", "red|green"},
    {RGB, "a) red\nb) green", "red|green"},
    {RGB, "1. red 2. green, 3. blue", RGB},
    {RGB, "1) red -> 2) green → 3) blue", RGB},
    {RGB, "Output: 1. red 2. green", "red|green"},
    {RGB, "2. green\n1. red\n3. blue", UNREADABLE},
    {RGB, "blue // 3\nred // 1\ngreen // 2", UNREADABLE},
    {RGB, "log('blue') // 3\nlog('red') // 1", UNREADABLE},
    {RGB, "red\nconsole.log('green')", UNREADABLE},
    {RGB, "| 1 | red | sync |\n| 2 | green | tick |", UNREADABLE},
    {"1. go|x|2. stop", "1. go, x, 2. stop", "1. go|x|2. stop"},
    {"t (1)|t (2)|t", "t, t (1), t (2)", "t|t (1)|t (2)"},
    {"a|b|c", "a) c\nb) a\nc) b", "c|a|b"},
    {"1: tick|2: job", "1. Tick\n2. job", "1: tick|2: job"},
    {"1: tick|2: job", "1. job\n2. tick", UNREADABLE},
    {"1: tick|2: job", "2: tick\n2: job", "2: tick|2: job"},
    {RGB, "- red\n* green\n• blue", RGB},
    {RGB, "'red', \"green\", “blue”", RGB},
    {RGB, "**red green blue**", RGB},
    {RGB, "_red\ngreen_\n`blue`", RGB},
    {RGB, "red\n~~green~~", UNREADABLE},
    {RGB, "['red', 'green', 'blue']", RGB},
    {RGB, "[\n  'red',\n  'green'\n]", "red|green"},
    {"sum: 3|it's", "'sum:' 3\n\"it’s\"", "sum: 3|it's"},
    {"[1] go|[2] stop", "[1] Go, [2] stop", "[1] go|[2] stop"},
    // Remarks
    {RGB, "red (sync)\ngreen <- tick\nblue // timer", RGB},
    {RGB, "red -> sync\ngreen - runs after red\nblue: a timer", RGB},
    {RGB, "red (sync), green (a tick, so early), blue", RGB},
    {RGB, "red, green, blue // green is a tick", RGB},
    {RGB, "red - sync, green - tick", UNREADABLE},
    {"red|green", "red // why not; green // so\ngreen", UNREADABLE},
    {RGB, "red (green)\ngreen", UNREADABLE},
    {RGB, "red\ngreen (never printed)", UNREADABLE},
    {RGB, "red, green, blue\nBecause green is a tick", UNREADABLE},
    {RGB, "sync: red\nmicro: green", UNREADABLE},
    {"tick|job", "tick (tick)\njob (after tick)", "tick|job"},
    {"t (5 ms)|end", "t (5 ms) (a timer)\nend", "t (5 ms)|end"},
    {"timer (5 ms)|end", "timer (9 ms)\nend", "timer (9 ms)|end"},
    // Vietnamese, from the catalogue
    {RGB, "Đáp án\nred\ngreen\nblue", RGB},
    {RGB, "KET QUA\nred\ngreen\nblue", RGB},
    {RGB, "Câu 1:\nBước 1: red\nBước 2: green\nBước 3: blue", RGB},
    {RGB, "red\ngreen\nhoặc\ngreen\nred", "red|green\ngreen|red"},
    {RGB, "red, green hoac green, red", "red|green\ngreen|red"},
    {RGB, "red rồi green rồi blue", RGB},
    {RGB, "red\n(không bao giờ kết thúc)", "red|(never ends)"},
    {RGB, "red\nchương trình bị lỗi", "red|(crashes)"},
    {"", "(không in gì)", ""},
    {RGB, "red\ngreen\nblue (không được in)", UNREADABLE},
    // Diacritics
    {"ĐỌC xong|łódź|café", "doc xong, lodz, cafe", "ĐỌC xong|łódź|café"},
    {"má|ma", "ma\nmá", "ma|má"},
    {"bàn|bán", "ban\nbán", UNREADABLE},
    // Spelling and abbreviations
    {RGB, "Red, GREEN, bleu", RGB},
    {"job 1|job 2", "job1\nJOB  2", "job 1|job 2"},
    {"job 1|end", "job 2\nend", "job 2|end"},
    {"job 12|end", "job 1\nend", "job 1|end"},
    {"immediate|timeout", "imediate\ntimout", "immediate|timeout"},
    {"immediate|timeout", "imm, time", "immediate|timeout"},
    {"tick|end", "tock\nend", UNREADABLE},
    {"sync|end", "async\nend", UNREADABLE},
    {"timerA|end", "timerB\nend", UNREADABLE},
    {"第一个定时器|end", "第二个定时器\nend", UNREADABLE},
    {"Tick|tick", "'tick'\n- Tick", "tick|Tick"},
    {"Tick|tick", "TICK", UNREADABLE},
    {"timer one|timer two", "timer\ntimer two", UNREADABLE},
    {"count: 3|end", "count: 4,\nend", "count: 4,|end"},
    {"ready: false|end", "ready: true\nend", "ready: true|end"},
    {"main|tick B|job A", "main\nB\nA", "main|tick B|job A"},
    {"main|tick B|job A", "main\ntick A\njob B", "main|tick A|job B"},
    {"tick A|job A", "A\njob A", UNREADABLE},
    {TAGGED, "A\nF\nB", TAGGED},
    {TAGGED, "a, f, b", TAGGED},
    {TAGGED, "AFB", TAGGED},
    {TAGGED, "main\nF - immediate\nB (a timer)", TAGGED},
    {TAGGED, "A\nF: timeout 0", "A: main|F: timeout 0"},
};

static Sample *sample_with_source(const char *printed, const char *source) {
    Sample *sample = sample_new(printed);
    sample_set_source(sample, source);
    return sample;
}

/* A program that has each of its lines as a string. */
static Sample *plain_sample(const char *printed) {
    g_auto(GStrv) lines = g_strsplit(printed, "|", -1);
    g_autofree char *calls = g_strjoinv("\");\nlog(\"", lines);
    g_autofree char *source = g_strdup_printf("log(\"%s\");", calls);
    return sample_with_source(printed, source);
}

START_TEST(forms_are_read_or_sent_to_a_person) {
    g_autoptr(Sample) sample = plain_sample(FORMS[_i].printed);
    g_autoptr(Grade) grade = sample_grade(sample, FORMS[_i].typed);
    g_autofree char *read = read_as(grade);
    ck_assert_msg(g_str_equal(read, FORMS[_i].read), "<%s> was read as <%s>, not <%s>. %s",
                  FORMS[_i].typed, read, FORMS[_i].read, grade->reason ? grade->reason : "");
    ck_assert((grade->verdict == VERDICT_UNREADABLE) == (grade->reason != NULL));
}
END_TEST

static const struct {
    const char *typed, *read;
} BESIDE_THE_SOURCE[] = {
    {"start\nmacrotask", "start|macrotask"},
    {"start, macrotask, microtask", "start|macrotask|microtask"},
    {"start\nmicrotsak", UNREADABLE},
    {"start\nmocrotask", UNREADABLE},
    {"Start\nmicrotask", UNREADABLE},
};

START_TEST(a_line_that_is_never_printed_is_no_typo) {
    g_autoptr(Sample) sample = sample_with_source(
        "start|microtask", "log('start'); // it's first\n"
                           "clearTimeout(setTimeout(log, 0, \"macrotask\", `Start`));\n"
                           "queueMicrotask(() => log('microtask'));");
    g_autoptr(Grade) grade = sample_grade(sample, BESIDE_THE_SOURCE[_i].typed);
    g_autofree char *read = read_as(grade);
    ck_assert_str_eq(read, BESIDE_THE_SOURCE[_i].read);
}
END_TEST

#define STATE "let s = 'pending'; later(() => { s = 'done'; }); "
#define SEES "tick sees pending"
#define LINE_F "F: immediate"

static const struct {
    const char *source, *printed, *typed;
    bool is_read;
} SHORTENED[] = {
    {"log('F: immediate')", LINE_F, "F", true},
    {"console.log('F:', 'immediate')", LINE_F, "F", true},
    {"console.log('F:',\n  'immediate')", LINE_F, "immediate", true},
    {"console.log('F: ' + 'immediate')", LINE_F, "F: imediate", true},
    {"const say = (a, b) => log(`${a}: ${b}`); say('F', 'immediate')", LINE_F, "F", true},
    {"const say = (tag) => log(`${tag}: immediate`); say('F')", LINE_F, "F", false},
    {"const say = (tag) => log(tag + ': immediate'); say('F')", LINE_F, "F", false},
    {"console_log(\"%s: %s\\n\", \"F\", \"immediate\");", LINE_F, "F", false},
    {"emit('data', 'F: immediate')", LINE_F, "F", true},
    {STATE "log('tick sees', s)", SEES, "tikc sees pending", true},
    {STATE "log('tick sees', s)", SEES, "tick", false},
    {STATE "log('tick sees', s)", SEES, "tick sees", false},
    {STATE "log('tick sees', s)", SEES, "tick sees (a tick)", false},
    {STATE "log('tick sees', s)", SEES, "tick sees pendng", false},
    {STATE "log(`tick sees ${s}`)", SEES, "tic", false},
    {STATE "log('F:', s)", "F: pending", "F", false},
    {STATE "log(s + ': tick')", "pending: tick", "tick", false},
    {"log('tick sees', ok ? 'done' : 'pending')", SEES, "tick", false},
    {"pick('tick sees', 'pending', 'done')", SEES, "tick", false},
    {"const parts = ['tick sees', 'pending']; log(...parts)", SEES, "tick", false},
    {"if (ok) log('F:', 'yes'); else log('F:', 'no');", "F: yes", "F", false},
    {"if (ok) log('F:', 'yes'); else log('F:', why);", "F: yes", "F", false},
    {"const say = (t) => log(ok ? `${t}: yes` : `${t}: no`); say('F')", "F: yes", "F", false},
    {"resolve('a').then((v) => v + ' b').then(log)", "a b", "a", false},
    {"log('trail', trail)", "trail abcd", "trail acbd", false},
    {"log('winner', name)", "winner B", "B", false},
};

START_TEST(only_what_the_source_spells_out_is_filled_in) {
    g_autoptr(Sample) sample = sample_with_source(SHORTENED[_i].printed, SHORTENED[_i].source);
    g_autoptr(Grade) grade = sample_grade(sample, SHORTENED[_i].typed);
    ck_assert_int_eq(grade->verdict, SHORTENED[_i].is_read ? VERDICT_CORRECT : VERDICT_UNREADABLE);
}
END_TEST

static const struct {
    const char *printed, *typed, *said;
} COMPUTED[] = {
    {"count 27|count 58", "count", "`count` is only part of a line: a value is left out."},
    {"count 27|count all", "count", "a value is left out."},
    {"Count 27|count 27", "COUNT27", "`COUNT27` could be more than one line."},
    {"count 27|mount 27|court 27", "counrt 27", "could be more than one line."},
    {"count 27", "coutn27", "Read `coutn27` as the one line that it fits."},
};

START_TEST(no_reason_or_note_quotes_a_computed_line) {
    g_autoptr(Sample) sample =
        sample_with_source(COMPUTED[_i].printed, "log('count', n); log('count all')");
    g_autoptr(Grade) grade = sample_grade_at(sample, COMPUTED[_i].typed, FEEDBACK_HINT);
    g_autofree char *notes = g_strjoinv(" ", grade->notes);
    g_autofree char *said = g_strconcat(notes, grade->feedback, NULL);
    assert_contains(said, COMPUTED[_i].said);
    assert_lacks(said, "ount 27");
    assert_lacks(said, "58");
}
END_TEST

#define PORT "start|port …|took … ms|end"
#define CLOCK "start|…|end"

static const struct {
    const char *printed, *typed, *read;
} BLANKS[] = {
    {PORT, "start\nport 41234\ntook 5ms\nend", PORT},
    {PORT, "start\nport\ntook ms\nend", PORT},
    {PORT, "start\nPort <any free one>\ntook ... ms\nend", PORT},
    {PORT, "1. start\n2. port ???\n3. took about 5 ms\n4. end", PORT},
    {PORT, "start, port 80, took 5 ms, end", PORT},
    {PORT, "port 80, start, took 5 ms, end", "port …|start|took … ms|end"},
    {PORT, "start port 80 took 5 ms end", PORT},
    {PORT, "start\nport 80\ntook 5 ms\nend\nport numbers vary", UNREADABLE},
    {PORT, "start\nportal 80\ntook 5 ms\nend", UNREADABLE},
    {"at …|at … done", "at 5 done\nat 6", "at … done|at …"},
    {"… ms|end", "1. 5 ms\n2. end", "… ms|end"},
    {"{ id: …, ok: true }", "{id: 7, ok: true}", "{ id: …, ok: true }"},
    {CLOCK, "start\n1767000000000\nend", CLOCK},
    {CLOCK, "start\nsome time or other\nend", CLOCK},
    {CLOCK, "start\n...\nend", CLOCK},
    {CLOCK, "start\nend", CLOCK},
    {CLOCK, "start\nend\n42", "start|end|…"},
    {CLOCK, "Sample Student\nstart\nend", UNREADABLE},
    {"Error: no|end", "Error: no\n  at f (/a/b.js:1:2)\n  at new Promise (<anonymous>)\nend",
     "Error: no|end"},
    {"[|Error: no,|1|]", "[\n  Error: no\n      at f (/a/b.js:1:2),\n  1\n]", "[|Error: no,|1|]"},
    {"Error: no again",
     "Error: no\n    at f (/a/b.js:1:2)\n    ... 4 lines matching cause stack trace ...\n"
     "    at /a/b.js:3:4 again",
     "Error: no again"},
    {"Error: no|end", "    at f (/a/b.js:1:2)", UNREADABLE},
};

START_TEST(anything_or_nothing_stands_for_a_blank) {
    g_autoptr(Sample) sample = sample_with_source(
        BLANKS[_i].printed, "log('start'); log('port', p); log(`took ${t} ms`); log('end')");
    g_autoptr(Grade) grade = sample_grade(sample, BLANKS[_i].typed);
    g_autofree char *read = read_as(grade);
    ck_assert_msg(g_str_equal(read, BLANKS[_i].read), "<%s> was read as <%s>. %s", BLANKS[_i].typed,
                  read, grade->feedback);
}
END_TEST

enum { WITHHELD = -1 };

/* A score of WITHHELD has `suggested` instead; that is WITHHELD if nothing is suggested. */
static const struct {
    const char *typed;
    double score, suggested;
} OTHER_TEXT[] = {
    {"Student Sample\ns1234\nopen\nsum 3\ndone", 1, 0},
    {"Họ tên: Sample Student\n12-sums\nAdding up\nopen\nsum 3\ndone", 1, 0},
    {"open\nslow disk\nsum 3\ndone", 1, 0},
    {"slow disk\nopen\nsum 3\ndone", 1, 0},
    {"open\nsum 4\ndone", 0.33, 0},
    {"open\nsum undefined\ndone", 0.33, 0},
    {"open\nsum 3\ndone\ncancelled", 0.38, 0},
    {"open\nsum 3\nTypeError: no\ndone", 0.38, 0},
    {"open\nsum 3\ndone\n[ 1, 2 ]", 0.38, 0},
    {"Somebody Else\nopen\nsum 3\ndone", WITHHELD, 1},
    {"20261234\nopen\nsum 3\ndone", WITHHELD, 1},
    {"open\nsum 3\ndone\nEnvoyé de mon téléphone", WITHHELD, 1},
    {"これが答えです\nsum 3\nopen\ndone", WITHHELD, 0.17},
    {"I think it prints open, sum 3, done.", WITHHELD, 1},
    {"Es kommt darauf an.", WITHHELD, WITHHELD},
};

START_TEST(a_wrong_prediction_costs_and_other_text_does_not) {
    const char *const names[] = {"s1234", "Sample Student", "12-sums", "Adding up", NULL};
    g_autoptr(Sample) sample =
        sample_with_source("open|sum 3|done", "log('open'); error('slow disk'); log(`sum ${n}`);"
                                              "if (no) log('cancelled'); log('done');");
    g_strfreev(sample->key->error_lines);
    sample->key->error_lines = g_strsplit("slow disk", "|", -1);
    const char *typed = OTHER_TEXT[_i].typed;
    g_autoptr(Grade) grade =
        grade_signed_answer(sample_rubric(sample), names, typed, strlen(typed), FEEDBACK_FULL);
    ck_assert_double_eq(grade->reason ? WITHHELD : grade->score, OTHER_TEXT[_i].score);
    if (grade->reason) {
        ck_assert_double_eq(grade->suggestion ? grade->suggestion->score : WITHHELD,
                            OTHER_TEXT[_i].suggested);
    }
}
END_TEST

START_TEST(notes_say_what_was_undone) {
    g_autoptr(Sample) sample = plain_sample(RGB);
    g_autoptr(Grade) plain = sample_grade(sample, "red\ngreen\nblue\n");
    ck_assert_ptr_null(plain->notes[0]);
    g_autoptr(Grade) grade = sample_grade(sample, "1. red\n2. green (a tick)\n3. bleu");
    g_autofree char *notes = g_strjoinv(" ", grade->notes);
    ck_assert_str_eq(notes, "Took off the numbering. Left out remarks. Read `bleu` as `blue`.");
}
END_TEST

START_TEST(a_reason_names_both_readings) {
    g_autoptr(Sample) sample = plain_sample("timer one|timer two");
    g_autoptr(Grade) grade = sample_grade_at(sample, "timer", FEEDBACK_FORMAT);
    assert_contains(grade->feedback, "`timer` could be `timer one` or `timer two`.");
}
END_TEST

START_TEST(blank_is_missing_and_other_bytes_are_unreadable) {
    g_autoptr(Sample) sample = sample_new(RGB);
    g_autoptr(Grade) blank = sample_grade(sample, "\uFEFF \r\n\t\n");
    ck_assert_int_eq(blank->verdict, VERDICT_MISSING);
    g_autoptr(Grade) none = grade_answer(sample_rubric(sample), NULL, 0, FEEDBACK_FULL);
    ck_assert_int_eq(none->verdict, VERDICT_MISSING);
    g_autoptr(Grade) latin = sample_grade(sample, "red\ncaf\xe9");
    assert_contains(latin->reason, "UTF-8");
    g_autoptr(Grade) wide = grade_answer(sample_rubric(sample), "r\0e\0d\0", 6, FEEDBACK_FULL);
    assert_contains(wide->reason, "UTF-8");
}
END_TEST

static const struct {
    const char *piece;
    int most;
    const char *limit;
} LIMITS[] = {
    {"red\n", MAX_ANSWER_LINES, "10000 lines"},
    {"red\nor\n", MAX_ALTERNATIVES, "1000 alternatives"},
};

START_TEST(an_answer_may_reach_a_limit_but_not_pass_it) {
    g_autoptr(Sample) sample = sample_new(RGB);
    g_autoptr(GString) answer = g_string_new(NULL);
    for (int i = 0; i < LIMITS[_i].most; i++) {
        g_string_append(answer, LIMITS[_i].piece);
    }
    g_autoptr(Grade) at = sample_grade(sample, answer->str);
    ck_assert_ptr_null(at->reason);
    g_autoptr(Grade) past = sample_grade(sample, g_string_append(answer, LIMITS[_i].piece)->str);
    assert_contains(past->reason, LIMITS[_i].limit);
}
END_TEST

START_TEST(size_and_long_lists_have_limits_too) {
    g_autoptr(Sample) sample = sample_new(RGB);
    g_autofree char *spaces = g_strnfill(MAX_ANSWER_BYTES + 1, ' ');
    g_autoptr(Grade) large = sample_grade(sample, spaces);
    assert_contains(large->reason, "1 MiB");

    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; i <= MAX_ANSWER_LINES; i++) {
        g_string_append(list, "red, ");
    }
    g_autoptr(Grade) listed = sample_grade(sample, list->str);
    assert_contains(listed->reason, "10000 lines");

    g_autoptr(GString) remarks = g_string_new(NULL);
    for (int i = 0; i < MAX_ANSWER_LINES; i++) {
        g_string_append(remarks, "red (a, b, c and d)\n");
    }
    g_autoptr(Grade) remarked = sample_grade(sample, remarks->str);
    assert_contains(remarked->reason, "too much text");
}
END_TEST

/* Long texts are normalized and searched piece by piece. */
START_TEST(a_long_row_is_read_like_a_short_one) {
    g_autoptr(Sample) sample = sample_new("caf\u00E9 1|\uD55C");
    g_autoptr(GString) row = g_string_new(NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (int i = 0; i < 500; i++) {
        g_string_append_printf(row, "%*scafe\u0301 1 -> \u1112\u1161\u11AB,", i % 7, "");
        g_string_append(lines, i > 0 ? "|caf\u00E9 1|\uD55C" : "caf\u00E9 1|\uD55C");
    }
    g_ptr_array_extend_and_steal(sample->settings->also_accept, sample_lists(lines->str));
    g_autoptr(Grade) grade = sample_grade(sample, row->str);
    g_autofree char *read = read_as(grade);
    ck_assert_msg(g_str_equal(read, lines->str), "%s", grade->feedback);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_long_row_is_read_like_a_short_one);
    tcase_add_loop_test(tests, forms_are_read_or_sent_to_a_person, 0, G_N_ELEMENTS(FORMS));
    tcase_add_loop_test(tests, a_line_that_is_never_printed_is_no_typo, 0,
                        G_N_ELEMENTS(BESIDE_THE_SOURCE));
    tcase_add_loop_test(tests, only_what_the_source_spells_out_is_filled_in, 0,
                        G_N_ELEMENTS(SHORTENED));
    tcase_add_loop_test(tests, no_reason_or_note_quotes_a_computed_line, 0, G_N_ELEMENTS(COMPUTED));
    tcase_add_loop_test(tests, anything_or_nothing_stands_for_a_blank, 0, G_N_ELEMENTS(BLANKS));
    tcase_add_loop_test(tests, a_wrong_prediction_costs_and_other_text_does_not, 0,
                        G_N_ELEMENTS(OTHER_TEXT));
    tcase_add_test(tests, notes_say_what_was_undone);
    tcase_add_test(tests, a_reason_names_both_readings);
    tcase_add_test(tests, blank_is_missing_and_other_bytes_are_unreadable);
    tcase_add_loop_test(tests, an_answer_may_reach_a_limit_but_not_pass_it, 0,
                        G_N_ELEMENTS(LIMITS));
    tcase_add_test(tests, size_and_long_lists_have_limits_too);
}
