/* Putting requests to workers, unless the cache has their replies. */
#pragma once

#include "course/settings.h"
#include "key/code_key.h"
#include "runner/protocol.h"

/* Borrows its fields. */
typedef struct Inquiry {
    WorkRequest request;
    /* It may take over the reply's fields. */
    void (*hear)(const struct Inquiry *inquiry, Reply *reply);
    void *subject; // for `hear`
} Inquiry;

/* With no `most_orders` and nothing `wanted`. */
WorkRequest request_for(RequestKind kind, const CodeKey *key, const Settings *settings,
                        const char *scenario, const char *code);

/* `inquiries` is of Inquiry. Fails as sandbox_run does. */
bool inquire(const GArray *inquiries, const char *label, bool no_cache, GError **error);
