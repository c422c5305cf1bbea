#include "report/output/swap.h"

#include "base/files.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "report/output/record.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define WORK_FOLDER ".loopgrade-work"
#define KEPT_FOLDER "loopgrade-kept"

enum { KEPT_NAMES_SHOWN = 5 };

/* Each static function that returns false leaves the cause in errno. */

static bool is_folder(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

/* Moves `from`/`name` to `to`/`name`, unless there is something there. */
static bool move(const char *from, const char *to, const char *name) {
    g_autofree char *source = g_build_filename(from, name, NULL);
    g_autofree char *target = g_build_filename(to, name, NULL);
    g_autofree char *parent = g_path_get_dirname(target);
    if (g_mkdir_with_parents(parent, 0777) != 0) {
        return false;
    }
    if (renameat2(AT_FDCWD, source, AT_FDCWD, target, RENAME_NOREPLACE) == 0) {
        return true;
    }
    // NFS lacks the flag.
    return errno == EINVAL && !exists(target) && rename(source, target) == 0;
}

/* Only its owner can look into it: it may hold pages that give more away than the new ones. */
static char *make_kept_folder(const char *folder) {
    g_autofree char *parent = g_build_filename(folder, KEPT_FOLDER, NULL);
    mkdir(parent, 0700);
    for (int number = 1;; number++) {
        g_autofree char *path = g_strdup_printf("%s/%d", parent, number);
        if (mkdir(path, 0700) == 0) {
            return g_steal_pointer(&path);
        }
        if (errno != EEXIST) {
            return NULL;
        }
    }
}

static bool keep(Swap *swap, const char *from, const char *name) {
    if (!swap->kept) {
        swap->kept = make_kept_folder(swap->folder);
    }
    if (!swap->kept || !move(from, swap->kept, name)) {
        return false;
    }
    if (swap->kept_count++ < KEPT_NAMES_SHOWN) {
        g_string_append_printf(swap->kept_names, "%s%s", swap->kept_count > 1 ? ", " : "", name);
    }
    return true;
}

static void tell_what_was_kept(Swap *swap) {
    if (swap->kept_count > KEPT_NAMES_SHOWN) {
        g_string_append_printf(swap->kept_names, " and %u more",
                               swap->kept_count - KEPT_NAMES_SHOWN);
    }
    if (swap->kept_count > 0) {
        terminal_message("warning",
                         "moved to %s/, as you may have edited or may still need %s: %s. The new "
                         "files have none of your edits.",
                         swap->kept, swap->kept_count > 1 ? "them" : "it", swap->kept_names->str);
    }
    g_clear_pointer(&swap->kept, g_free);
    g_string_truncate(swap->kept_names, 0);
    swap->kept_count = 0;
}

/* Moves the file or tree `from`/`name` into the folder. Whatever has come into its way is kept. */
static bool place(Swap *swap, const char *from, const char *name, const char *except) {
    g_autofree char *source = g_build_filename(from, name, NULL);
    g_autofree char *target = g_build_filename(swap->folder, name, NULL);
    if (!exists(source) || g_strcmp0(name, except) == 0) {
        return true;
    }
    if (!is_folder(source) || !g_file_test(target, G_FILE_TEST_IS_DIR)) {
        return (!exists(target) || keep(swap, swap->folder, name)) &&
               move(from, swap->folder, name);
    }
    g_auto(GStrv) names = folder_names(source, NULL);
    for (char **each = names; each && *each; each++) {
        g_autofree char *inner = g_build_filename(name, *each, NULL);
        if (!place(swap, from, inner, except)) {
            return false;
        }
    }
    return names;
}

/* Keeps whatever in old/`name` the record does not vouch for. */
static bool rescue_edits(Swap *swap, GHashTable *record, const char *name) {
    g_autofree char *path = g_build_filename(swap->old, name, NULL);
    if (!is_folder(path)) {
        return !exists(path) || g_str_equal(name, RECORD_FILE) ||
               record_vouches_for(record, swap->old, name) || keep(swap, swap->old, name);
    }
    g_auto(GStrv) names = folder_names(path, NULL);
    for (char **each = names; each && *each; each++) {
        g_autofree char *inner = g_build_filename(name, *each, NULL);
        if (!rescue_edits(swap, record, inner)) {
            return false;
        }
    }
    return names;
}

/* Brings a swap to an end from whichever step it has reached. After a failure the hidden folder
 * stays, for the next run to try again. */
static bool settle(Swap *swap, GHashTable *record, const char *last, GError **error) {
    bool settled = exists(swap->ready)
                       ? place(swap, swap->ready, "", last) && place(swap, swap->ready, "", NULL) &&
                             rescue_edits(swap, record, "")
                       : place(swap, swap->old, "", NULL);
    if (settled) {
        // Half deleted, old/ could be taken for that of a swap to undo.
        g_autofree char *spent = g_build_filename(swap->work, "spent", NULL);
        rename(swap->old, spent);
        remove_tree(swap->work);
    } else {
        problem(error, "cannot move the files out of %s: %s. Mend that, and run this again.",
                swap->work, g_strerror(errno));
    }
    tell_what_was_kept(swap);
    return settled;
}

static bool cannot_write(const char *folder, GError **error) {
    return problem(error, "cannot write into the folder %s: %s. Name another place.", folder,
                   g_strerror(errno));
}

bool folder_take_lock(int descriptor, const char *folder) {
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        return true;
    }
    if (errno == EWOULDBLOCK) {
        terminal_message("note", "waiting for another run that is writing into %s.", folder);
    }
    return flock(descriptor, LOCK_EX) == 0;
}

Swap *swap_lock(const char *folder, GError **error) {
    int lock = g_mkdir_with_parents(folder, 0777) == 0 ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0 || !folder_take_lock(lock, folder)) {
        cannot_write(folder, error);
        if (lock >= 0) {
            close(lock);
        }
        return NULL;
    }
    Swap *swap = g_new(Swap, 1);
    char *work = g_build_filename(folder, WORK_FOLDER, NULL);
    *swap = (Swap){.folder = g_strdup(folder),
                   .work = work,
                   .ready = g_build_filename(work, "ready", NULL),
                   .old = g_build_filename(work, "old", NULL),
                   .lock = lock,
                   .kept_names = g_string_new(NULL)};
    return swap;
}

bool swap_begin(Swap *swap, GError **error) {
    struct stat status;
    if (lstat(swap->work, &status) == 0) {
        if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid()) {
            return problem(error, "%s is in the way, and no run of yours left it. Move it away.",
                           swap->work);
        }
        g_autoptr(GHashTable) record = record_read(swap->old);
        if (!settle(swap, record, NULL, error)) {
            return false;
        }
    }
    if (mkdir(swap->work, 0700) != 0) {
        return cannot_write(swap->folder, error);
    }
    swap->staging = g_build_filename(swap->work, "new", NULL);
    return mkdir(swap->staging, 0777) == 0 || cannot_write(swap->folder, error);
}

/* Whether `name` is a folder of which every file leaves, so that one rename moves them all. */
static bool leaves_whole(const Swap *swap, GHashTable *leaving, const char *name) {
    g_autofree char *path = g_build_filename(swap->folder, name, NULL);
    g_auto(GStrv) names = is_folder(path) ? folder_names(path, NULL) : NULL;
    for (char **each = names; each && *each; each++) {
        g_autofree char *inner = g_build_filename(name, *each, NULL);
        if (!g_hash_table_contains(leaving, inner)) {
            return false;
        }
    }
    return names;
}

/* The renames that take the `leaving` files away, worked out first so that they come in a burst. */
static GPtrArray *plan_withdrawal(const Swap *swap, GHashTable *leaving, const char *first) {
    GPtrArray *plan = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) whole = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(leaving, NULL);
    for (const char **name = names; *name; name++) {
        g_autofree char *parent = g_path_get_dirname(*name);
        if (strchr(*name, '/') && g_hash_table_add(seen, g_strdup(parent)) &&
            leaves_whole(swap, leaving, parent)) {
            g_hash_table_add(whole, g_strdup(parent));
            g_ptr_array_add(plan, g_strdup(parent));
        }
        if (!g_hash_table_contains(whole, parent)) {
            g_ptr_array_insert(plan, g_strcmp0(*name, first) == 0 ? 0 : -1, g_strdup(*name));
        }
    }
    return plan;
}

static bool withdraw(const Swap *swap, const char *name) {
    // A folder that is named itself was written empty. Others' files in it stay.
    if (!g_str_has_suffix(name, "/") && !move(swap->folder, swap->old, name) && errno != ENOENT) {
        return false;
    }
    g_autofree char *parent = g_strdup(name);
    for (char *slash; (slash = strrchr(parent, '/'));) {
        *slash = '\0';
        unlinkat(swap->lock, parent, AT_REMOVEDIR); // if that has left it empty
    }
    return true;
}

bool swap_commit(Swap *swap, GHashTable *leaving, GHashTable *record, const char *last,
                 GError **error) {
    g_autoptr(GPtrArray) plan = plan_withdrawal(swap, leaving, last);
    for (guint i = 0; i < plan->len; i++) {
        if (!withdraw(swap, plan->pdata[i])) {
            return problem(error, "cannot replace %s/%s: %s. Name another place.", swap->folder,
                           (char *)plan->pdata[i], g_strerror(errno));
        }
    }
    if (rename(swap->staging, swap->ready) != 0) {
        return cannot_write(swap->folder, error);
    }
    g_clear_pointer(&swap->staging, g_free);
    bool settled = settle(swap, record, last, error);
    fsync(swap->lock);
    return settled;
}

void swap_free(Swap *swap) {
    if (swap->staging) {
        settle(swap, NULL, NULL, NULL);
    }
    close(swap->lock);
    g_string_free(swap->kept_names, TRUE);
    g_free(swap->old);
    g_free(swap->ready);
    g_free(swap->staging);
    g_free(swap->work);
    g_free(swap->folder);
    g_free(swap);
}
