/* QTI 1.2, in the dialect of Canvas's Classic Quizzes. */
#include "report/lms/lms.h"

#include "report/zip.h"

extern const char report_lms_qti_manifest_xml[], report_lms_qti_meta_xml[],
    report_lms_qti_quiz_xml[];

static void describe_item(cJSON *values, const Item *item) {
    cJSON_AddStringToObject(values, "text", item->text);
    cJSON *answers = cJSON_AddArrayToObject(values, "answers");
    for (guint i = 0; i < item->answers->len; i++) {
        const ItemAnswer *answer = &g_array_index(item->answers, ItemAnswer, i);
        // Canvas gives all the points to any typed answer that is listed, whatever is said of it.
        if (item->kind == ITEM_TYPED && answer->share < 1) {
            continue;
        }
        cJSON *each = json_append_object(answers);
        cJSON_AddNumberToObject(each, "number", i + 1);
        cJSON_AddStringToObject(each, "text", answer->text);
        cJSON_AddBoolToObject(each, "is_right", answer->share > 0);
        cJSON_AddStringToObject(each, "feedback", answer->feedback);
    }
}

static void add_document(Zip *zip, const char *name, const char *template, const cJSON *values) {
    g_autofree char *xml = lms_xml(template, values);
    zip_add(zip, name, ZIP_PLAIN, xml, strlen(xml));
}

static bool write_quiz(FILE *stream, const LmsQuiz *quiz, GError **error) {
    g_autoptr(cJSON) values = lms_quiz_values(quiz, describe_item);
    const char *id = json_string(values, "id");
    g_autofree char *questions = g_strdup_printf("%s/%s.xml", id, id);
    g_autofree char *settings = g_strdup_printf("%s/assessment_meta.xml", id);
    g_autoptr(Zip) zip = zip_new(stream);
    add_document(zip, "imsmanifest.xml", report_lms_qti_manifest_xml, values);
    add_document(zip, questions, report_lms_qti_quiz_xml, values);
    add_document(zip, settings, report_lms_qti_meta_xml, values);
    return zip_finish(zip, error);
}

const LmsFormat QTI_QUIZ = {.write = write_quiz};
