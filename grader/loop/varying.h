/* Which words of a program's lines vary from run to run, and so are blanks. This is learnt by
 * comparing runs, once the search is over. It outlasts a run, and holds for the whole process. */
#pragma once

/* `other` is what `usual` became in a run with other times or random numbers. If they differ in
 * values alone, those are blanks. A value is a word with a digit in it. */
void varying_learn(const char *usual, const char *other);

/* This text, such as some bytes in base64, is one value wherever it is printed, whatever marks or
 * digits it has. One that is very short or very long is ignored. */
void varying_note_value(const char *text);

/* Puts into force what has been learnt. Until then, lines stay as they are printed. */
void varying_settle(void);

/* The line with its blanks, in place of `line`, which is consumed. A line that was never compared
 * gets the blanks of those that differ from it in values alone. */
char *varying_blank(char *line);

/* The line with a blank for every value. The caller frees it. */
char *line_outline(const char *line);
