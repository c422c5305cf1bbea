#include "report/output/claim.h"

#include "base/files.h"
#include "base/problem.h"
#include "report/output/record.h"

#include <sys/stat.h>

#define CURE "Move it away, or name another place with --out."

static bool is_among(const GArray *files, const struct stat *file) {
    for (guint i = 0; i < files->len; i++) {
        const struct stat *other = &g_array_index(files, struct stat, i);
        if (other->st_dev == file->st_dev && other->st_ino == file->st_ino) {
            return true;
        }
    }
    return false;
}

static bool is_of_kind(const RecordEntry *entry, const OutputKind *kind) {
    return kind && (g_str_equal(entry->kind, kind->name) || is_of_kind(entry, kind->outranks));
}

/* The path of what stands where `name` needs a folder, or NULL. A link does: it leads out of the
 * folder that is locked. Only starters, which replace nothing, may follow one. */
static char *obstacle_above(const Claim *claim, const char *name) {
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *parent = g_strndup(name, (gsize)(slash - name));
        g_autofree char *path = g_build_filename(claim->folder, parent, NULL);
        struct stat status;
        int failed = (claim->kind->manner == OUTPUT_STARTER ? stat : lstat)(path, &status);
        if (!failed && !S_ISDIR(status.st_mode) && !g_hash_table_contains(claim->earlier, parent)) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

static bool is_in_the_way(const Claim *claim, const char *path, GError **error) {
    return claim->kind->manner == OUTPUT_STARTER
               ? problem(error, "%s exists already. Choose another name.", path)
               : problem(error, "%s is in the way, and loopgrade did not write it. " CURE, path);
}

/* Adds `name` to `leaving` if it is there, and may go. */
static bool claim_file(const Claim *claim, const char *name, GHashTable *leaving, GError **error) {
    const RecordEntry *new = g_hash_table_lookup(claim->written, name);
    g_autofree char *obstacle = obstacle_above(claim, name);
    g_autofree char *path = g_build_filename(claim->folder, name, NULL);
    struct stat status;
    if (obstacle) {
        return !new ||
               problem(error, "%s is in the way of a folder of that name. Move it away.", obstacle);
    }
    if (lstat(path, &status) != 0) {
        return true;
    }
    if (is_among(claim->spared, &status)) {
        return !new ||
               problem(error, "%s is one of the inputs, and would be replaced. " CURE, path);
    }
    RecordEntry *old = g_hash_table_lookup(claim->earlier, name);
    bool is_folder = g_str_has_suffix(name, "/");
    if (!is_folder && (!old || !S_ISREG(status.st_mode))) {
        return !new || is_in_the_way(claim, path, error);
    }
    if (old && !is_of_kind(old, claim->kind)) {
        return problem(error, "%s belongs to the %s there, which this %s would replace. " CURE,
                       path, old->kind, claim->kind->name);
    }
    if (old && is_among(claim->preserved, &status)) {
        old->print = UNKNOWN_FINGERPRINT;
    } else if (old && new && old->print.size == UNKNOWN_FINGERPRINT.size) {
        old->print = new->print; // no edit is lost if it equals the file that takes its place
    }
    g_hash_table_add(leaving, g_strdup(name));
    return true;
}

/* Refuses what students should not get from the subfolder `prefix`, and what they would miss. */
static bool check_published(const Claim *claim, const char *prefix, GError **error) {
    g_autofree char *inside = g_build_filename(claim->folder, prefix, NULL);
    g_auto(GStrv) names = folder_names(inside, error);
    for (char **each = names; each && *each; each++) {
        g_autofree char *name = g_build_filename(prefix, *each, NULL);
        g_autofree char *path = g_build_filename(claim->folder, name, NULL);
        const RecordEntry *entry = g_hash_table_lookup(claim->earlier, name);
        struct stat status;
        if ((**each == '.' && !entry) || lstat(path, &status) != 0) {
            continue;
        }
        if (S_ISDIR(status.st_mode)) {
            if (!check_published(claim, name, error)) {
                return false;
            }
        } else if (!entry || !is_of_kind(entry, claim->kind)) {
            return problem(error, "%s is no part of a %s, and students would get it. " CURE, path,
                           claim->kind->name);
        } else if (!record_vouches_for(claim->earlier, claim->folder, name)) {
            return problem(error, "%s was edited, and would be overwritten. " CURE, path);
        }
    }
    return names;
}

static bool outdates_the_last_run(const Claim *claim) {
    const char *main_file = claim->kind->main_file;
    const RecordEntry *old = main_file ? g_hash_table_lookup(claim->earlier, main_file) : NULL;
    const RecordEntry *new = main_file ? g_hash_table_lookup(claim->written, main_file) : NULL;
    bool is_repeat = old && new &&g_str_equal(old->kind, new->kind) &&
                     fingerprints_equal(old->print, new->print);
    return claim->kind->manner != OUTPUT_LOOSE && !is_repeat;
}

GHashTable *claim_files(const Claim *claim, GError **error) {
    if (claim->kind->manner == OUTPUT_PUBLISHED && !check_published(claim, "", error)) {
        return NULL;
    }
    bool outdates = outdates_the_last_run(claim);
    g_autoptr(GHashTable) leaving = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(claim->written), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        if (!claim_file(claim, name->data, leaving, error)) {
            return NULL;
        }
    }
    g_autoptr(GList) earlier = g_hash_table_get_keys(claim->earlier);
    for (const GList *name = earlier; name; name = name->next) {
        const RecordEntry *entry = g_hash_table_lookup(claim->earlier, name->data);
        if (g_hash_table_contains(claim->written, name->data)) {
            continue;
        }
        if (!outdates || !is_of_kind(entry, claim->kind)) {
            record_set(claim->written, name->data, entry->kind, entry->print);
        } else if (!claim_file(claim, name->data, leaving, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&leaving);
}
