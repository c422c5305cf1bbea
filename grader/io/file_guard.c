#include "io/file_guard.h"

#include "io/descriptors.h"
#include "io/disk.h"
#include "io/overlap.h"
#include "loop/footprint.h"
#include "loop/state.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool call_changes_file(const FileCall *call) {
    FileOperation operation = call->operation;
    return operation == FILE_WRITE || operation == FILE_APPEND || operation == FILE_WRITE_PART ||
           (operation == FILE_OPEN && (call->creates || call->truncates));
}

static bool changes_path(const FileCall *call) {
    FileOperation operation = call->operation;
    return call_changes_file(call) || operation == FILE_UNLINK || operation == FILE_MKDIR ||
           operation == FILE_RMDIR || operation == FILE_REMOVE || operation == FILE_RENAME;
}

static bool changes_anything(const FileCall *call) {
    return changes_path(call) || call->operation == FILE_COPY;
}

static bool is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

/* The sandbox lets nothing be known. */
static bool is_known_to_be_absent(const char *path) {
    return access(path, F_OK) != 0 && errno != EPERM;
}

/* A path outside the folder is allowed only where the call must fail: tutorials like to open
 * /no/such/file. */
static char *resolve(const FileCall *call, const char *path, bool changes) {
    char *full = g_canonicalize_filename(path, run_folder());
    char *parent = g_path_get_dirname(full);
    bool stays_inside = is_within(changes ? parent : full, run_folder());
    bool fails = !stays_inside && is_known_to_be_absent(changes ? parent : full) &&
                 !(call->operation == FILE_MKDIR && call->recursive);
    char *resolved = heap_copy(full, strlen(full));
    g_free(full);
    g_free(parent);
    if (!stays_inside && !fails && *path) {
        refuse("%s reaches outside the exercise's folder, to '%s'. Put the file in the folder, and "
               "name it by a relative path",
               call->name, path);
    }
    if (stays_inside) {
        const char *below = resolved + strlen(run_folder());
        footprint_note_file(*below ? below + 1 : ".");
    }
    return resolved;
}

static bool is_touched(const OpenCall *user, const char *changed) {
    return is_within(user->path, changed) || (user->target && is_within(user->target, changed)) ||
           (user->call->operation == FILE_READDIR && is_within(changed, user->path));
}

static bool disturbs(const OpenCall *changer, const OpenCall *user) {
    if (user->call->operation == FILE_CLOSE || overlap_is_modelled(changer, user)) {
        return false;
    }
    return (changes_path(changer->call) && is_touched(user, changer->path)) ||
           (changer->target && is_touched(user, changer->target));
}

OpenCall *open_call_new(Runtime *runtime, FileCall *call) {
    bool has_target = call->operation == FILE_RENAME || call->operation == FILE_COPY;
    descriptors_expect_usable(runtime, call);
    OpenCall *open = heap_new(OpenCall);
    *open = (OpenCall){.link.data = open, .runtime = runtime, .call = call};
    open->path = resolve(call, call->path, changes_path(call));
    open->target = has_target ? resolve(call, call->target, true) : NULL;

    runtime->run->disk->open_changers += changes_anything(call);
    for (GList *link = runtime->run->disk->open_calls.head;
         link && runtime->run->disk->open_changers > 0; link = link->next) {
        const OpenCall *other = link->data;
        if (disturbs(open, other) || disturbs(other, open)) {
            refuse(
                "%s of '%s' begins while %s of '%s' is under way, so what they do is a matter of "
                "luck. Start one from the callback of the other",
                call->name, call->path, other->call->name, other->call->path);
        }
    }
    g_queue_push_tail_link(&runtime->run->disk->open_calls, &open->link);
    return open;
}

void open_call_free(OpenCall *open) {
    g_queue_unlink(&open->runtime->run->disk->open_calls, &open->link);
    open->runtime->run->disk->open_changers -= changes_anything(open->call);
    heap_free(open->path);
    heap_free(open->target);
    heap_free(open);
}
