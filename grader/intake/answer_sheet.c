#include "intake/answer_sheet.h"

#include "base/pattern.h"
#include "base/problem.h"
#include "base/translate.h"

#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"

enum { MOST_BOXES = 10000 };

typedef enum { EXPECT_TITLE, EXPECT_STUDENT, EXPECT_ANSWERS, EXPECT_NOTHING } Stage;

typedef struct {
    AnswerSheet *sheet;
    GHashTable *exercises; // a set of the boxes' names
    Stage stage;
    int line;
} Reader;

bool is_answer_sheet(const char *text) {
    static Pattern title = BYTE_PATTERN("loopgrade.{1,2}answer.{1,2}sheet.{1,2}[0-9]");
    return pattern_matches(&title, text);
}

/* What follows `prefix`, without the spaces around it; NULL if `line` begins otherwise. */
static char *value_after(char *line, const char *prefix) {
    return g_str_has_prefix(line, prefix) ? g_strchug(line + strlen(prefix)) : NULL;
}

static bool open_box(Reader *reader, const char *exercise) {
    GArray *boxes = reader->sheet->boxes;
    SheetBox box = {g_strdup(exercise), g_string_new(NULL), reader->line};
    g_array_append_val(boxes, box);
    return boxes->len <= MOST_BOXES && g_hash_table_add(reader->exercises, box.exercise);
}

static bool take_answer_line(Reader *reader, char *line) {
    GArray *boxes = reader->sheet->boxes;
    if (*line == '|' && boxes->len > 0) {
        GString *text = g_array_index(boxes, SheetBox, boxes->len - 1).text;
        g_string_append_c(g_string_append(text, line + 1 + (line[1] == ' ')), '\n');
        return true;
    }
    if (g_str_equal(line, "end")) {
        reader->stage = EXPECT_NOTHING;
        return true;
    }
    if (boxes->len == 0 && !reader->sheet->paper && value_after(line, "paper:")) {
        reader->sheet->paper = g_strdup(line + strlen("paper:"));
        return true;
    }
    const char *exercise = value_after(line, "## ");
    return exercise && open_box(reader, exercise);
}

/* False if the line has no place where it stands. */
static bool take_line(Reader *reader, char *line) {
    switch (reader->stage) {
    case EXPECT_TITLE:
        reader->stage = EXPECT_STUDENT;
        return g_str_equal(line, "loopgrade answer sheet 1");
    case EXPECT_STUDENT:
        reader->stage = EXPECT_ANSWERS;
        reader->sheet->student = g_strdup(value_after(line, "student:"));
        return reader->sheet->student;
    case EXPECT_ANSWERS:
        return take_answer_line(reader, line);
    default:
        return false;
    }
}

/* Undoes what an editor or a text box may do to spaces. The caller frees the result. */
static char *tidy_line(const char *text, size_t length) {
    GString *line = g_string_new_len(text, (gssize)length);
    if (*text != '|') {
        g_string_replace(line, NO_BREAK_SPACE, " ", 0);
    }
    return g_strstrip(g_string_free(line, FALSE));
}

static void box_clear(void *data) {
    SheetBox *box = data;
    g_free(box->exercise);
    g_string_free(box->text, TRUE);
}

AnswerSheet *answer_sheet_read(const char *text, GError **error) {
    g_autoptr(AnswerSheet) sheet = g_new0(AnswerSheet, 1);
    sheet->boxes = g_array_new(false, false, sizeof(SheetBox));
    g_array_set_clear_func(sheet->boxes, box_clear);
    g_autoptr(GHashTable) exercises = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {.sheet = sheet, .exercises = exercises};

    while (*text) {
        size_t length = strcspn(text, "\r\n");
        g_autofree char *line = tidy_line(text, length);
        text += length + (g_str_has_prefix(text + length, "\r\n") ? 2 : text[length] != '\0');
        reader.line++;
        if (*line && !take_line(&reader, line)) {
            problem(error,
                    _("Line %d of the answer sheet is not as sheet.html saves it. Change your "
                      "answers in sheet.html, save them again, and hand in that file as it is."),
                    reader.line);
            return NULL;
        }
    }
    if (reader.stage != EXPECT_NOTHING) {
        problem(error, _("The answer sheet is cut short: its last line is not \"end\". Save it "
                         "again from sheet.html, and hand in all of it."));
        return NULL;
    }
    return g_steal_pointer(&sheet);
}

void answer_sheet_free(AnswerSheet *sheet) {
    if (sheet) {
        g_free(sheet->student);
        g_free(sheet->paper);
        g_array_unref(sheet->boxes);
        g_free(sheet);
    }
}
