/* report.json. Each exercise and each answer has a line of its own, for grep and diff. */
#include "report/format.h"
#include "report/json/parts.h"

typedef struct {
    const Report *report;
    FILE *stream;
    GString *student;
    bool has_students;
} JsonWriter;

static void write_value(FILE *stream, const cJSON *value) {
    char *text = cJSON_PrintUnformatted(value);
    fputs(text, stream);
    cJSON_free(text);
}

/* Writes the fields of `object`, which it frees. */
static void write_fields(FILE *stream, cJSON *object) {
    const cJSON *field = NULL;
    cJSON_ArrayForEach(field, object) {
        fprintf(stream, "\"%s\":", field->string);
        if (cJSON_IsArray(field) && field->child) {
            const cJSON *item = NULL;
            cJSON_ArrayForEach(item, field) {
                fputs(item == field->child ? "[\n " : ",\n ", stream);
                write_value(stream, item);
            }
            fputc(']', stream);
        } else {
            write_value(stream, field);
        }
        fputs(field->next ? ",\n" : "", stream);
    }
    cJSON_Delete(object);
}

static void *begin(const Report *report) {
    JsonWriter *writer = g_new0(JsonWriter, 1);
    writer->report = report;
    writer->stream = output_open(report->output, JSON_FORMAT.file);
    writer->student = g_string_new(NULL);
    fputc('{', writer->stream);
    write_fields(writer->stream, json_report_head(report));
    fputs(",\n\"students\":[", writer->stream);
    return writer;
}

static void write_student(void *state, const Student *student) {
    JsonWriter *writer = state;
    g_string_assign(writer->student, writer->has_students ? ",\n " : "\n ");
    json_report_student(writer->student, writer->report, student);
    fwrite(writer->student->str, 1, writer->student->len, writer->stream);
    writer->has_students = true;
}

static void end(void *state) {
    JsonWriter *writer = state;
    fputs("],\n", writer->stream);
    write_fields(writer->stream, json_report_tail(writer->report));
    fputs("}\n", writer->stream);
}

static void writer_free(void *state) {
    JsonWriter *writer = state;
    g_string_free(writer->student, TRUE);
    g_free(writer);
}

const Format JSON_FORMAT = {
    .name = "json",
    .file = "report.json",
    .begin = begin,
    .student = write_student,
    .end = end,
    .free = writer_free,
};
