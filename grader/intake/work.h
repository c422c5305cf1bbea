/* Gathers one student's answers. Readers offer all that they find; where there are several for one
 * exercise, this decides which counts, and accounts for the others. */
#pragma once

#include "intake/class.h"

/* How surely something is the answer to an exercise. */
typedef enum {
    CLAIM_NONE,
    CLAIM_MAYBE_INSIDE, // something that was not read may hold it, and is listed already
    CLAIM_WEAK,         // "name.pdf", or a text box of one line such as "See the file."
    CLAIM_SURE
} Claim;

/* Strings are borrowed for the length of the call. */
typedef struct {
    Response response;
    Claim claim;
    guint series; // not 0, and equal, for files that the platform itself has numbered
    gint64 revision;
    bool is_second_version; // "answers (2).txt": it and the first put each other in doubt
    bool is_program;        // a file of JavaScript, which alone answers a code exercise
} Offer;

typedef struct {
    Class *class;
    Member *member;
    guint offers; // how many were not blank
    guint strays; // how many there were: past a limit, they are only counted
    // Private:
    const char *paper;
    Offer *best; // one for each exercise
    Response *responses;
    GStringChunk *text;
    Submission submission;
} Work;

void work_init(Work *work, Class *class);
void work_clear(Work *work);

void work_begin(Work *work, Member *member);
/* The result lasts until the next work_begin. */
const Submission *work_end(Work *work);

/* Names the paper of all the answers that name none themselves. `paper` may be NULL. */
void work_name_paper(Work *work, const char *paper);

/* A blank text is no answer, and one past the limit becomes a problem. */
void work_offer(Work *work, int exercise, Offer offer);
/* Lists something that cannot be read. Every answer that is found nowhere else is then unreadable
 * instead of missing, so that a person looks. */
void work_offer_unknown(Work *work, Offer offer);

/* Likewise for what fits no exercise. It may hold the answer to `exercise`, or to any if that is
 * NO_EXERCISE. `reason` and `cure` are sentences. */
void work_unplaced(Work *work, int exercise, Offer offer, const char *reason, const char *cure);

void work_stray(Work *work, const char *source, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Whether one more stray would be listed, and so is worth explaining. */
bool work_lists_strays(const Work *work);
/* Takes back all but the first `count` of the student's strays. */
void work_keep_strays(Work *work, guint count);
