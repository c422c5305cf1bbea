#include "runner/requests.h"

#include "runner/cache.h"
#include "runner/sandbox.h"
#include "runner/worker.h"

typedef struct {
    const GArray *inquiries;
    char **names; // in the cache, of the replies that are awaited; NULL if it is not used
} Round;

WorkRequest request_for(RequestKind kind, const CodeKey *key, const Settings *settings,
                        const char *scenario, const char *code) {
    return (WorkRequest){.kind = kind,
                         .scenario = scenario,
                         .code_name = key->starter_name,
                         .code = code,
                         .files = key->files,
                         .node_version = settings->node_version,
                         .lag_ms = settings->lag_ms};
}

static char *input_of(size_t index, void *data) {
    Round *round = data;
    const Inquiry *inquiry = &g_array_index(round->inquiries, Inquiry, index);
    g_autofree char *request = request_to_text(&inquiry->request);
    g_autofree char *name = round->names ? cache_name_for_reply(request) : NULL;
    g_autofree char *known = name ? cache_load_reply(name) : NULL;
    if (known) {
        g_auto(Reply) reply = reply_from_text(known);
        inquiry->hear(inquiry, &reply);
        return NULL;
    }
    if (name) {
        round->names[index] = g_steal_pointer(&name);
    }
    return g_steal_pointer(&request);
}

/* A refusal or a death may be the machine's doing, and is not kept. */
static void hear(size_t index, const char *text, void *data) {
    Round *round = data;
    const Inquiry *inquiry = &g_array_index(round->inquiries, Inquiry, index);
    g_auto(Reply) reply = reply_from_text(text);
    if (round->names && reply.kind != REPLY_REFUSED && reply.kind != REPLY_LOST) {
        cache_store_reply(round->names[index], text);
    }
    inquiry->hear(inquiry, &reply);
}

bool inquire(const GArray *inquiries, const char *label, bool no_cache, GError **error) {
    if (inquiries->len == 0) {
        return true;
    }
    g_auto(GStrv) argv = sandbox_own_command(WORKER_ARGUMENT);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(names, (int)inquiries->len);
    Round round = {inquiries, no_cache ? NULL : (char **)names->pdata};
    SandboxWork work = {(const char *const *)argv, inquiries->len, label, input_of, hear, &round};
    return sandbox_run(&work, error);
}
