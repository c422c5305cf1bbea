/* The one place where an explanation becomes words. */
#include "explain/explanation.h"

#include "base/phrases.h"
#include "base/translate.h"
#include "explain/misconceptions.h"
#include "key/lines.h"

static const struct {
    const char *text, *plural;
} SENTENCE_WORDS[SENTENCES] = {
#define SENTENCE(id, text) [id] = {text, NULL},
#define COUNTED(id, one, many) [id] = {one, many},
#include "explain/sentences.h"
};

static const struct {
    const char *text, *one_of_two;
} NOUN_WORDS[NOUNS] = {
    [NOUN_PROGRAM] = {N_("the program"), NULL},
    [NOUN_SCRIPT] = {N_("the main script"), NULL},
    [NOUN_WORKER_SCRIPT] = {N_("the worker's script"), NULL},
    [NOUN_WORKER_OUTPUT] = {N_("the worker's output"), N_("one line of the worker's")},
    /* TRANSLATORS: %s is a call, such as setTimeout. "One" is set against "the other". */
    [NOUN_CALLBACK] = {N_("the %s callback"), N_("one %s callback")},
    [NOUN_LISTENER] = {N_("the %s listener"), N_("one %s listener")},
    [NOUN_SOCKET_EVENT] = {N_("the %s event"), N_("one %s event")},
    [NOUN_STREAM_EVENT] = {N_("the read stream's next event"), N_("one read stream's next event")},
    [NOUN_AFTER_AWAIT] = {N_("the code after the await"),
                          N_("one run of the code after the await")},
    [NOUN_JOB] = {N_("the promise job"), N_("one promise job")},
    [NOUN_TICK] = {N_("the tick"), NULL},
    [NOUN_OWN_TICK] = {N_("a tick of Node's own"), N_("one tick of Node's own")},
    [NOUN_QUEUE] = {N_("the %s queue"), NULL},
    [NOUN_THE_OTHER] = {N_("the other"), NULL},
    [NOUN_LINE_NOT_GIVEN] = {N_("a line that you do not have"), NULL},
    [NOUN_ANOTHER_LINE] = {N_("another line"), NULL},
    [NOUN_SOMETHING] = {N_("something"), NULL},
    [NOUN_SOMETHING_ELSE] = {N_("something else"), NULL},
};

static const char *word_call(Phrases *pool, Argument site) {
    int delay_ms = (int)site.number;
    if (!site.text) {
        return _("a call");
    }
    if (site.line == 0) {
        /* TRANSLATORS: the string is a call, such as setTimeout. */
        return delay_ms > 0 ? phrase(pool, _("the %1$d ms %2$s"), delay_ms, site.text)
                            : phrase(pool, _("the %s"), site.text);
    }
    return delay_ms > 0
               ? phrase(pool, _("the %1$d ms %2$s on line %3$d"), delay_ms, site.text, site.line)
               : phrase(pool, _("the %1$s on line %2$d"), site.text, site.line);
}

static const char *word_quote(Phrases *pool, const char *line) {
    g_autofree char *shown = line_as_shown(line, G_MAXINT);
    return quoted(pool, g_strstrip(shown));
}

static const char *word_name(Phrases *pool, Argument name) {
    const char *one = name.is_one_of_two ? NOUN_WORDS[name.noun].one_of_two : NULL;
    const char *format =
        name.noun == NOUN_TEXT ? "%s" : translate(one ? one : NOUN_WORDS[name.noun].text);
    const char *words = phrase(pool, format, name.text);
    return name.line > 0 ? phrase(pool, _("%1$s (line %2$d)"), words, name.line) : words;
}

static const char *word_argument(Phrases *pool, Argument argument) {
    switch (argument.noun) {
    case NO_NOUN:
        return "";
    case NOUN_NUMBER:
        return phrase(pool, "%" G_GINT64_FORMAT, argument.number);
    case NOUN_QUOTE:
        return word_quote(pool, argument.text);
    case NOUN_BELIEF:
        return misconception_belief(argument.text);
    case NOUN_CORRECTION:
        return misconception_correction(argument.text);
    case NOUN_CALL:
        return word_call(pool, argument);
    default:
        return word_name(pool, argument);
    }
}

static const char *sentence_format(const Statement *statement) {
    const char *text = SENTENCE_WORDS[statement->sentence].text;
    const char *plural = SENTENCE_WORDS[statement->sentence].plural;
    for (int i = 0; plural && i < MAX_ARGUMENTS; i++) {
        if (statement->arguments[i].noun == NOUN_NUMBER) {
            return translate_plural(text, plural, (unsigned long)statement->arguments[i].number);
        }
    }
    return translate(text);
}

static char *word_statement(Phrases *pool, const Statement *statement) {
    const char *words[MAX_ARGUMENTS];
    for (int i = 0; i < MAX_ARGUMENTS; i++) {
        words[i] = word_argument(pool, statement->arguments[i]);
    }
    char *sentence = g_strdup_printf(sentence_format(statement), words[0], words[1], words[2],
                                     words[3], words[4], words[5]);
    return g_strdelimit(sentence, "\r\n", ' '); // as in an error's message
}

static void append_link(GString *text, Link link) {
    if (link == THEN_REASON && text->str[text->len - 1] == '.') {
        text->str[text->len - 1] = ':';
    }
    g_string_append_c(text, link == THEN_PARAGRAPH ? '\n' : ' ');
}

char *explanation_text(const Explanation *why) {
    g_autoptr(Phrases) pool = phrases_new();
    GString *text = g_string_new(NULL);
    Link link = THEN_PARAGRAPH;
    for (guint i = 0; i < why->len; i++) {
        const Statement *statement = &g_array_index(why, Statement, i);
        g_autofree char *sentence = word_statement(pool, statement);
        gunichar first = g_utf8_get_char(sentence);
        if (i > 0) {
            append_link(text, link);
        }
        const Argument *subject = &statement->arguments[0]; // a call keeps its spelling
        bool stays = link == THEN_REASON ||
                     (subject->noun == NOUN_TEXT && g_str_has_prefix(sentence, subject->text));
        g_string_append_unichar(text, stays ? first : g_unichar_totitle(first));
        g_string_append(text, g_utf8_next_char(sentence));
        link = statement->link;
    }
    return g_string_free(text, false);
}
