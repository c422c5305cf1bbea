#include "bench/benchmarks.h"

enum { STUDENTS = 3000, EXERCISES = 20, VARIANTS = 300, LINES = 8, WRONG_PERCENT = 40, ROUNDS = 5 };

/* What stands before and after each line's text in the program, and its place in the output. */
static const struct {
    const char *before, *after;
    int place;
} STATEMENTS[LINES] = {
    {"setTimeout(() => {\n  console.log(", ");\n", 5},
    {"  setImmediate(() => console.log(", "));\n", 7},
    {"  process.nextTick(() => console.log(", "));\n}, 0);\n", 6},
    {"Promise.resolve().then(() => console.log(", "));\n", 3},
    {"console.log(", ");\n", 0},
    {"queueMicrotask(() => console.log(", "));\n", 4},
    {"process.nextTick(() => console.log(", "));\n", 2},
    {"console.log(", ");\n", 1},
};

static void append_label(GString *text, int variant, int place) {
    static const char *const WORDS[LINES] = {"ant", "bee", "cod", "doe",
                                             "elk", "fox", "gnu", "hen"};
    g_string_append_printf(text, "%s-%d", WORDS[(place + variant) % LINES], variant);
}

static void write_program(const char *path, int variant) {
    g_autoptr(GString) program = g_string_new(NULL);
    for (int i = 0; i < LINES; i++) {
        g_string_append_printf(program, "%s'", STATEMENTS[i].before);
        append_label(program, variant, STATEMENTS[i].place);
        g_string_append_printf(program, "'%s", STATEMENTS[i].after);
    }
    write_text(path, program->str);
}

static void write_courses(void) {
    for (int exercise = 0; exercise < EXERCISES; exercise++) {
        g_autofree char *plain =
            g_strdup_printf("plain/exercises/queues-%02d/exercise.js", exercise);
        write_program(plain, 0);
        for (int variant = 0; variant < VARIANTS; variant++) {
            g_autofree char *path = g_strdup_printf(
                "varied/exercises/queues-%02d/variants/v%03d/exercise.js", exercise, variant);
            write_program(path, variant);
        }
    }
}

/* A wrong answer has a line moved, half of the time a second, and so on. */
static void invent_answer(int places[LINES], GRand *random) {
    for (int i = 0; i < LINES; i++) {
        places[i] = i;
    }
    for (bool slips = g_rand_int_range(random, 0, 100) < WRONG_PERCENT; slips;
         slips = g_rand_boolean(random)) {
        int from = g_rand_int_range(random, 0, LINES);
        int to = (from + g_rand_int_range(random, 1, LINES)) % LINES;
        int moved = places[from];
        for (int step = to > from ? 1 : -1; from != to; from += step) {
            places[from] = places[from + step];
        }
        places[to] = moved;
    }
}

static void append_answer(GString *sheet, int exercise, int variant, const int places[LINES]) {
    g_string_append_printf(sheet, "## queues-%02d\n", exercise);
    for (int i = 0; i < LINES; i++) {
        append_label(sheet, variant, places[i]);
        g_string_append_c(sheet, '\n');
    }
}

static void hand_in(const char *course, int student, const GString *sheet) {
    g_autofree char *path =
        g_strdup_printf("%s/solutions/sample-%04d/answers.txt", course, student);
    write_text(path, sheet->str);
}

/* The two classes make the same mistakes. */
static void write_classes(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) deal = g_string_new("student,exercise,variant\n");
    for (int student = 0; student < STUDENTS; student++) {
        g_autoptr(GString) plain = g_string_new(NULL);
        g_autoptr(GString) varied = g_string_new(NULL);
        for (int exercise = 0; exercise < EXERCISES; exercise++) {
            int variant = (student + exercise * (1 + student / VARIANTS)) % VARIANTS;
            int places[LINES];
            invent_answer(places, random);
            append_answer(plain, exercise, 0, places);
            append_answer(varied, exercise, variant, places);
            g_string_append_printf(deal, "sample-%04d,queues-%02d,v%03d\n", student, exercise,
                                   variant);
        }
        hand_in("plain", student, plain);
        hand_in("varied", student, varied);
    }
    write_text("varied/assigned.csv", deal->str);
}

Timing bench_variants(void) {
    write_courses();
    write_classes();
    // Every exercise has the same programs, so this makes all the keys. Handing out to one student
    // records a digest of each variant that is dealt, which `grade` must then compare.
    measure(LOOPGRADE("export", "varied", "--only", "queues-00", "--out", "keys.json"));
    write_text("class.csv", "id\nsample-0000\n");
    measure(LOOPGRADE("handout", "varied", "--roster", "class.csv"));
    return compare(LOOPGRADE("grade", "varied"), LOOPGRADE("grade", "plain"), ROUNDS);
}
