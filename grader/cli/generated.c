#include "cli/generated.h"

#include "base/layout.h"
#include "base/problem.h"
#include "base/terminal.h"

#define VARIANT_NAME "v%03u"

bool vary_request_read(VaryRequest *request, const char *count, const char *seed, GError **error) {
    int count_read = 0;
    int seed_read = 1;
    bool is_read = command_number("--count", count, 1, MAX_VARIANTS, &count_read, error) &&
                   command_number("--seed", seed, 0, G_MAXINT, &seed_read, error);
    request->count = (guint)count_read;
    request->seed = (guint32)seed_read;
    return is_read;
}

char *settings_file_text(const cJSON *fields) {
    GString *text = g_string_new("{");
    for (const cJSON *field = fields->child; field; field = field->next) {
        char *value = cJSON_PrintUnformatted(field);
        g_string_append_printf(text, "\n  \"%s\": %s%s", field->string, value,
                               field->next ? "," : "");
        cJSON_free(value);
    }
    return g_string_free(g_string_append(text, "\n}\n"), FALSE);
}

static void write_text(Output *output, const char *folder, const char *file, const char *text) {
    g_autofree char *path = g_build_filename(folder, file, NULL);
    output_write(output, path, text, strlen(text));
}

/* The name of a variant that was removed may still stand in a deal, so gaps are not filled. */
static guint highest_number(char *const *names) {
    guint highest = 0;
    for (; names && *names; names++) {
        guint64 number = 0;
        if (g_ascii_tolower(**names) == 'v' &&
            g_ascii_string_to_unsigned(*names + 1, 10, 0, G_MAXINT, &number, NULL)) {
            highest = MAX(highest, (guint)number);
        }
    }
    return highest;
}

static void write_variant(const Candidate *variant, void *data) {
    VariantWriter *writer = data;
    g_autofree char *name = g_strdup_printf(VARIANT_NAME, ++writer->last_number);
    g_autofree char *folder = g_build_filename(writer->folder, name, NULL);
    GHashTableIter each;
    void *file = NULL;
    void *bytes = NULL;
    g_hash_table_iter_init(&each, variant->files);
    while (g_hash_table_iter_next(&each, &file, &bytes)) {
        g_autofree char *path = g_build_filename(folder, file, NULL);
        gsize size = g_bytes_get_size(bytes);
        output_write(writer->output, path, size > 0 ? g_bytes_get_data(bytes, NULL) : "", size);
    }
    if (variant->own_fields) {
        g_autofree char *settings = settings_file_text(variant->own_fields);
        write_text(writer->output, folder, "exercise.json", settings);
    }
    g_autofree char *answer = rubric_model_answer(variant->rubric);
    write_text(writer->output, folder, VARIANT_REFERENCE_FILE, answer);
}

static const char *cure_for_too_few(const Varied *varied) {
    return varied->labels == 0
               ? "It has no label that can be changed: let it print words that stand in its source."
               : "Let it print more lines, each with a label of its own.";
}

bool variants_write(VariantWriter *writer, const char *folder, const Candidate *original,
                    VaryRequest request, GError **error) {
    writer->folder = folder;
    writer->wanted = request.count;
    writer->last_number = highest_number(writer->taken);
    writer->first_number = writer->last_number + 1;
    request.keep = write_variant;
    request.data = writer;
    return vary(original, request, &writer->varied, error) &&
           (writer->varied.found > 0 ||
            problem(error, "no variant was found, of the %u that you asked for. %s", request.count,
                    cure_for_too_few(&writer->varied)));
}

Status variants_report(const VariantWriter *writer) {
    const Varied *varied = &writer->varied;
    printf("Wrote %u variant%s, " VARIANT_NAME, varied->found, plural(varied->found),
           writer->first_number);
    if (varied->found > 1) {
        printf(" to " VARIANT_NAME ", with %u arrangement%s of the statements", writer->last_number,
               varied->arrangements, plural(varied->arrangements));
    }
    puts(".");
    fflush(stdout);
    if (varied->lacks_twin) {
        terminal_message("warning", "the variants have no twin in C, as it builds its lines from "
                                    "other strings than the JavaScript does.");
    }
    if (varied->found < writer->wanted) {
        terminal_message("warning", "found only %u of the %u variants that you asked for. %s",
                         varied->found, writer->wanted, cure_for_too_few(varied));
    }
    return varied->found < writer->wanted ? STATUS_FOUND_PROBLEM : STATUS_DONE;
}
