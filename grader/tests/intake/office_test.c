/* Answers in .docx and .odt files, and sheets in .xlsx and .ods files. */
#include "intake/reading.h"

#include <glib/gstdio.h>

#define LINKS(links) "<Relationships>" links "</Relationships>"
#define LINK(id, type, target) \
    "<Relationship Id='" id "' Type='urn:x/" type "' Target='" target "'/>"
#define RUN(text) "<w:r><w:t>" text "</w:t></w:r>"
#define PARAGRAPH(runs) "<w:p>" runs "</w:p>"

static void write_package(const char *path, const char *const *parts) {
    write_archive("package.zip", parts);
    write_file(path, "");
    ck_assert_int_eq(g_rename("package.zip", path), 0);
}

static void write_docx(const char *path, const char *body) {
    g_autofree char *xml =
        g_strconcat("<w:document xmlns:w='urn:w'><w:body>", body, "</w:body></w:document>", NULL);
    write_package(path, FILES("_rels/.rels", LINKS(LINK("r1", "officeDocument", "word/main.xml")),
                              "word/main.xml", xml));
}

static void write_open_document(const char *path, const char *body) {
    g_autofree char *xml = g_strconcat("<t:content xmlns:t='urn:t'>", body, "</t:content>", NULL);
    write_package(path, FILES("content.xml", xml));
}

static const char *const WORD[][2] = {
    {PARAGRAPH(RUN("o") RUN("ne")) PARAGRAPH(RUN("two") "<w:r><w:br/></w:r>" RUN("a &amp; b")),
     "one/two/a & b"},
    {PARAGRAPH("<w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins>" RUN("new") "</w:ins>"),
     "new"},
    {"<w:tbl><w:tr><w:tc>" PARAGRAPH(RUN("1.")) "</w:tc><w:tc>" PARAGRAPH(
         RUN("one")) "</w:tc></w:tr></w:tbl>" PARAGRAPH(RUN("two")),
     "1. one/two"},
    {PARAGRAPH("<w:r><w:drawing><w:blip/></w:drawing></w:r>"), "[a picture, which was not read]"},
    {PARAGRAPH("<w:r><w:rPr><w:strike/></w:rPr><w:t>one</w:t></w:r>"), "!"},
    {"<w:p>", "!"},
};

static void assert_race_is(const char *answer) {
    g_autoptr(Reading) reading = read_as("class", (How){0});
    g_autofree char *expected = g_strconcat("a: race=", answer, "\n", NULL);
    assert_students(reading, expected);
}

START_TEST(a_word_document_is_its_text) {
    write_docx("class/a/Race.DOCX", WORD[_i][0]);
    assert_race_is(WORD[_i][1]);
}
END_TEST

static const char *const WRITER[][2] = {
    {"<t:p>o<t:span>ne</t:span><t:line-break/>a<t:s t:c='2'/>b</t:p><t:p>two</t:p>",
     "one/a  b/two"},
    {"<t:tracked-changes><t:p>old</t:p></t:tracked-changes>"
     "<t:p>new<t:annotation><t:p>sure?</t:p></t:annotation></t:p>",
     "new"},
    {"<t:text-properties t:text-line-through-style='solid'/><t:p>one</t:p>", "!"},
};

START_TEST(a_writer_document_is_its_text) {
    write_open_document("class/a/race.odt", WRITER[_i][0]);
    assert_race_is(WRITER[_i][1]);
}
END_TEST

START_TEST(a_documents_headings_divide_it) {
    write_open_document("class/a/homework.odt",
                        "<t:h>Who wins?</t:h><t:p>x</t:p><t:h>timers</t:h><t:p>y</t:p>");
    assert_race_is("x timers=y");
}
END_TEST

START_TEST(a_program_is_told_that_it_is_one) {
    write_file("class/a/race.js", "console.log('x');\n");
    g_autoptr(Reading) reading = read_as("class", (How){0});
    assert_students(reading, "a: race=!\n");
    assert_contains(reading->details, "The file is a program");
}
END_TEST

#define INLINE(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"

static void write_xlsx(const char *rows) {
    g_autofree char *tab =
        g_strconcat("<worksheet><sheetData>", rows, "</sheetData></worksheet>", NULL);
    write_package(
        "sheet.xlsx",
        FILES("_rels/.rels", LINKS(LINK("r1", "officeDocument", "xl/book.xml")),
              "xl/_rels/book.xml.rels",
              LINKS(LINK("r1", "worksheet", "/xl/tab.xml") LINK("r2", "sharedStrings", "text.xml")),
              "xl/book.xml", "<workbook><sheet id='r0' state='hidden'/><sheet id='r1'/></workbook>",
              "xl/text.xml",
              "<sst><si><r><t>one_x000D_\n</t></r><r><t>\"two\"</t></r></si><si><t>old</t></si></"
              "sst>",
              "xl/tab.xml", tab));
}

START_TEST(a_workbook_has_gaps_shared_text_and_counts_of_days) {
    // clang-format off
    write_xlsx("<row r='3'>" INLINE("Time") INLINE("ID") INLINE("timers") INLINE("race") "</row>"
               "<row r='4'><c><v>46083.5</v></c><c><v>2.0261234E7</v></c>"
               "<c r='D4' t='s'><v>0</v></c></row>"
               "<row r='9'><c><v>46082.5</v></c><c><v>20261234</v></c>"
               "<c r='D9' t='s'><v>1</v></c></row>");
    // clang-format on
    g_autoptr(Reading) reading = read_as("sheet.xlsx", (How){.options.due = "2026-03-02 11:00"});
    assert_students(reading, "20261234 late: race=one/\"two\"\n");
    assert_contains(reading->details, "row 4, column D");
}
END_TEST

START_TEST(microsoft_forms_is_known_at_noon_and_at_midnight) {
    // clang-format off
    write_xlsx("<row>" INLINE("ID") INLINE("Début") INLINE("Fin") INLINE("Adresse") INLINE("Nom")
               INLINE("race") "</row><row><c><v>1</v></c><c><v>46082</v></c><c><v>46082.5</v></c>"
               INLINE("a@example.org") INLINE("Sample A") INLINE("x") "</row>");
    // clang-format on
    g_autoptr(Reading) reading = read_as("sheet.xlsx", (How){0});
    assert_students(reading, "a@example.org <Sample A>: race=x\n");
}
END_TEST

#define CELL(text) "<t:table-cell><t:p>" text "</t:p></t:table-cell>"

START_TEST(calc_repeats_cells_and_rows) {
    // clang-format off
    write_open_document("sheet.ods",
        "<t:table><t:table-row>" CELL("Notes") "</t:table-row></t:table>"
        "<t:table><t:table-row>" CELL("ID") CELL("race") CELL("timers") "</t:table-row>"
        "<t:table-row><t:table-cell t:value-type='float' t:value='1234'><t:p>1,234</t:p>"
        "</t:table-cell><t:table-cell t:number-columns-repeated='2'><t:p>x</t:p><t:p>y</t:p>"
        "</t:table-cell></t:table-row><t:table-row t:number-rows-repeated='1048000'>"
        "<t:table-cell t:number-columns-repeated='16000'/></t:table-row></t:table>");
    // clang-format on
    g_autoptr(Reading) reading = read_as("sheet.ods", (How){0});
    assert_students(reading, "1234: race=x/y timers=x/y\n");
    assert_contains(reading->strays, "other tabs");
}
END_TEST

START_TEST(a_damaged_or_endless_workbook_is_refused) {
    if (_i == 0) {
        write_xlsx("<row><c t='s'><v>7</v></c></row>");
    } else {
        write_open_document("sheet.xlsx",
                            "<t:table><t:table-row t:number-rows-repeated='999999999'>" CELL(
                                "x") "</t:table-row></t:table>");
    }
    g_autoptr(Reading) reading = read_as("sheet.xlsx", (How){0});
    assert_refused(reading, "sheet.xlsx: it is no .xlsx or .ods workbook");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_word_document_is_its_text, 0, G_N_ELEMENTS(WORD));
    tcase_add_loop_test(tests, a_writer_document_is_its_text, 0, G_N_ELEMENTS(WRITER));
    tcase_add_test(tests, a_documents_headings_divide_it);
    tcase_add_test(tests, a_program_is_told_that_it_is_one);
    tcase_add_test(tests, a_workbook_has_gaps_shared_text_and_counts_of_days);
    tcase_add_test(tests, microsoft_forms_is_known_at_noon_and_at_midnight);
    tcase_add_test(tests, calc_repeats_cells_and_rows);
    tcase_add_loop_test(tests, a_damaged_or_endless_workbook_is_refused, 0, 2);
}
