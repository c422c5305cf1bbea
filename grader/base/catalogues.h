/* The message catalogues, as cmake/catalogues.cmake compiles them. Most code wants translate.h. */
#pragma once

typedef struct {
    const char *locale;
    const char *bytes;                         // a GNU .mo file in this machine's byte order
    unsigned long (*form_of)(unsigned long n); // the catalogue's Plural-Forms
} MessageCatalogue;

/* Ends with one whose locale is NULL. */
extern const MessageCatalogue MESSAGE_CATALOGUES[];

/* As translate(), whichever locale is chosen. A NULL catalogue leaves the text as it is. */
const char *translate_with(const MessageCatalogue *catalogue, const char *text)
    __attribute__((format_arg(2)));
