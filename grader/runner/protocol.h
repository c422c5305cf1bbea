/* What a worker is asked and what it answers: one JSON object each way. A request has files and no
 * key. A reply is not trusted. */
#pragma once

#include "key/order.h"

typedef enum {
    REQUEST_KEY,     // the orders of a reference, with their blanks
    REQUEST_ORDERS,  // those of a student's code
    REQUEST_WITNESS, // the shortest schedule that prints one of `wanted`, with its trace
    REQUEST_SYNTAX,  // nothing is run
    REQUEST_KINDS
} RequestKind;

/* Borrows its fields. */
typedef struct {
    RequestKind kind;
    const char *scenario;  // the path of the program
    const char *code_name; // the path of the code that is being tried,
    const char *code;      // and its text, which takes the place of any in `files`
    const cJSON *files;    // as in a CodeKey. The hidden ones are sent only with a hidden scenario
    int node_version, lag_ms;
    int most_orders;     // for REQUEST_ORDERS: it may stop once it has so many
    int most_schedules;  // likewise, it tries no more than these
    const cJSON *wanted; // for REQUEST_WITNESS: orders that this very code has printed
} WorkRequest;

/* The caller frees it. */
char *request_to_text(const WorkRequest *request);

/* The result borrows from `json`. Its kind is REQUEST_KINDS if that is no request. */
WorkRequest request_from_json(const cJSON *json);

typedef enum {
    REPLY_COMPLETE,
    REPLY_INCOMPLETE,   // there may be more orders
    REPLY_REFUSED,      // likewise; `reason` says why it stopped
    REPLY_SYNTAX_ERROR, // `reason`, on `line`
    REPLY_LOST,         // the worker died, or talked nonsense
} ReplyKind;

/* Owns its fields. */
typedef struct {
    ReplyKind kind;
    char *reason; // short, and one line; NULL unless the kind has one
    int line;
    int schedules;
    GPtrArray *orders; // never NULL
} Reply;

void reply_clear(Reply *reply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reply, reply_clear)

/* The caller frees it. */
char *reply_to_text(const Reply *reply);

/* `text` is any valid UTF-8, or NULL. A trace in the result is safe to walk. */
Reply reply_from_text(const char *text);
