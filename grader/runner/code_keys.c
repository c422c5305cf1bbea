/* The key of a code exercise: what its scenarios print with the reference. */
#include "base/problem.h"
#include "course/scenarios.h"
#include "runner/cache.h"
#include "runner/requests.h"
#include "runner/trials.h"

#include <string.h>

/* Every worker gets a copy of the files. */
enum { MOST_FILES_MIB = 4 };

static bool gives_reference_away(const char *name, const char *text, const char *reference) {
    return !path_is_hidden(name) && g_str_equal(text, reference);
}

static bool check_file(const char *name, const char *text, const char *reference, GError **error) {
    if (gives_reference_away(name, text, reference)) {
        return problem(error,
                       "%s is the reference itself, and students get every file outside %s. Keep "
                       "the solution in solutions/reference alone.",
                       name, HIDDEN_FOLDER);
    }
    bool prints_otherwise = strstr(text, "process.stdout") || source_names_file(text, "console") ||
                            source_names_file(text, "node:console");
    return !is_scenario(name) || !prints_otherwise ||
           problem(error,
                   "%s: only what a scenario prints through the global `console` counts. "
                   "Use console.log.",
                   name);
}

static bool add_files(CodeKey *key, const Exercise *exercise, const char *reference,
                      GError **error) {
    size_t total = 0;
    for (char **name = exercise->files; *name; name++) {
        g_autofree char *path = g_build_filename(exercise->folder, *name, NULL);
        g_autofree char *bytes = NULL;
        gsize size = 0;
        if (!g_str_has_suffix(*name, "/") && !(g_file_get_contents(path, &bytes, &size, error) &&
                                               check_file(*name, bytes, reference, error))) {
            return false;
        }
        if ((total += size) > MOST_FILES_MIB << 20) {
            return problem(error, "its files are past the limit of %d MiB. Make its data smaller.",
                           MOST_FILES_MIB);
        }
        g_autofree char *encoded = g_base64_encode((const guchar *)bytes, size);
        cJSON_AddStringToObject(key->files, *name, encoded);
    }
    return true;
}

static char *hash_with_reference(const Exercise *exercise, const char *reference, GError **error) {
    g_autofree char *of_files = key_hash(exercise, error);
    g_autofree char *both = of_files ? g_strconcat(of_files, reference, NULL) : NULL;
    return both ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1) : NULL;
}

/* A key that lacks only its orders. */
static CodeKey *begin_key(const Exercise *exercise, const char *reference, GError **error) {
    g_autoptr(CodeKey) key = code_key_new(exercise->js_file);
    g_auto(GStrv) scenarios = scenarios_of(exercise, error);
    if (!scenarios || !add_files(key, exercise, reference, error) ||
        !(key->hash = hash_with_reference(exercise, reference, error))) {
        return NULL;
    }
    for (char **path = scenarios; *path; path++) {
        code_key_add_scenario(key, *path);
    }
    return g_steal_pointer(&key);
}

/* Any code that broke in the same way would pass. */
static bool check_order(const Scenario *scenario, const Order *order, GError **error) {
    if (order->ending == ENDING_CRASH) {
        return problem(error,
                       "%s can crash with the reference: %s. Mend one of them, or catch the error "
                       "and print it.",
                       scenario->path, order->crash);
    }
    if (order->ending == ENDING_NEVER) {
        return problem(error, "%s may never end with the reference. Mend one of them.",
                       scenario->path);
    }
    return order->lines[0] ||
           problem(error,
                   "%s can end with nothing printed, even with the reference. Have it print what "
                   "happens. If it is a helper, move it to " TESTS_FOLDER "lib/.",
                   scenario->path);
}

static bool check_reply(const Scenario *scenario, const Reply *reply, GError **error) {
    switch (reply->kind) {
    case REPLY_SYNTAX_ERROR:
        return problem(error, "the reference has a syntax error on line %d: %s.", reply->line,
                       reply->reason);
    case REPLY_REFUSED:
        return problem(error, "%s, with the reference: %s", scenario->path, reply->reason);
    case REPLY_LOST:
        return problem(error, "%s ran out of time or memory with the reference. Make it do less.",
                       scenario->path);
    case REPLY_INCOMPLETE:
        return problem(error,
                       "%s has too many schedules, even with the reference. Let fewer things "
                       "race in it.",
                       scenario->path);
    case REPLY_COMPLETE:
        break;
    }
    for (guint i = 0; i < reply->orders->len; i++) {
        if (!check_order(scenario, reply->orders->pdata[i], error)) {
            return false;
        }
    }
    return true;
}

/* Replies come in any order, and the message is not to depend on that. */
static void keep_reply(const Inquiry *inquiry, Reply *reply) {
    *(Reply *)inquiry->subject = *reply;
    *reply = (Reply){0};
}

static void finish_key(CodeKeyJob *job, Reply *replies) {
    for (guint i = 0; i < job->key->scenarios->len; i++) {
        Scenario *scenario = job->key->scenarios->pdata[i];
        if (!check_reply(scenario, &replies[i], &job->error)) {
            g_clear_pointer(&job->key, code_key_free);
            return;
        }
        scenario->schedules = replies[i].schedules;
        scenario->orders = g_steal_pointer(&replies[i].orders);
    }
}

/* The reference's text, which the caller frees; NULL if the job has failed. */
static char *begin_job(CodeKeyJob *job) {
    const Exercise *exercise = job->exercise;
    *job = (CodeKeyJob){.exercise = exercise};
    if (exercise->problem) {
        job->error = g_error_copy(exercise->problem);
    } else if (!LOOPGRADE_JAVASCRIPT) {
        problem(&job->error, "this loopgrade was built without QuickJS, so it cannot run code. "
                             "`./grader/dev build` says how to get it");
    }
    g_autofree char *reference = job->error ? NULL : reference_read(exercise, &job->error);
    job->key = reference ? begin_key(exercise, reference, &job->error) : NULL;
    return job->key ? g_steal_pointer(&reference) : NULL;
}

bool make_code_keys(CodeKeyJob *jobs, size_t count, bool no_cache, GError **error) {
    g_autoptr(GPtrArray) references = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) inquiries = g_array_new(false, false, sizeof(Inquiry));
    for (CodeKeyJob *job = jobs; job < jobs + count; job++) {
        char *reference = begin_job(job);
        g_ptr_array_add(references, reference);
        for (guint i = 0; job->key && i < job->key->scenarios->len; i++) {
            const Scenario *scenario = job->key->scenarios->pdata[i];
            Inquiry inquiry = {.request =
                                   request_for(REQUEST_KEY, job->key, job->exercise->settings,
                                               scenario->path, reference),
                               .hear = keep_reply};
            g_array_append_val(inquiries, inquiry);
        }
    }
    g_autofree Reply *replies = g_new(Reply, inquiries->len + 1);
    for (guint i = 0; i <= inquiries->len; i++) {
        replies[i] = (Reply){.kind = REPLY_LOST};
    }
    for (guint i = 0; i < inquiries->len; i++) {
        g_array_index(inquiries, Inquiry, i).subject = &replies[i];
    }
    bool ran = inquire(inquiries, "Running the references", no_cache, error);
    Reply *next = replies;
    for (CodeKeyJob *job = jobs; job < jobs + count; job++) {
        guint scenarios = job->key ? job->key->scenarios->len : 0;
        if (ran && job->key) {
            finish_key(job, next);
        }
        for (; scenarios > 0; scenarios--) {
            reply_clear(next++);
        }
    }
    return ran;
}
