/* The message catalogues, as cmake/catalogues.cmake compiles them. Only translate.c reads them. */
#pragma once

typedef struct {
    const char *locale;
    const char *bytes;                         // a GNU .mo file in this machine's byte order
    unsigned long (*form_of)(unsigned long n); // the catalogue's Plural-Forms
} MessageCatalogue;

/* Ends with one whose locale is NULL. */
extern const MessageCatalogue MESSAGE_CATALOGUES[];
