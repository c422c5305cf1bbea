#include "io/overlap.h"

#include "io/disk.h"
#include "loop/state.h"

#include <errno.h>
#include <string.h>

#define FOR_EACH_RIVAL(rival, open)                                                          \
    for (OpenCall * (rival) = rival_from(open, (open)->runtime->run->disk->open_calls.head); \
         (rival); (rival) = rival_from(open, (rival)->link.next))

static bool are_rivals(const OpenCall *one, const OpenCall *other) {
    return one != other && strcmp(one->path, other->path) == 0;
}

static OpenCall *rival_from(const OpenCall *open, const GList *link) {
    while (link && !are_rivals(open, link->data)) {
        link = link->next;
    }
    return link ? link->data : NULL;
}

static bool only_looks(const FileCall *call) {
    FileOperation operation = call->operation;
    return operation == FILE_READ || operation == FILE_READ_PART || operation == FILE_STAT ||
           operation == FILE_ACCESS || (operation == FILE_OPEN && !call_changes_file(call));
}

static bool file_exists(const OpenCall *open) {
    return disk_file(open->runtime, open->call->path) != NULL;
}

/* The trips of a call are counted as it begins, so they must not depend on its rivals. */
static bool has_steady_trips(const OpenCall *open) {
    const FileCall *call = open->call;
    const Inode *file = disk_file(open->runtime, call->path);
    switch (call->operation) {
    case FILE_READ:
        return call->error != ENOENT && (!file || file->size <= FILE_PIECE_SIZE);
    case FILE_WRITE:
        return !call->exclusive && call->size <= FILE_PIECE_SIZE;
    case FILE_APPEND:
        return !call->exclusive;
    default:
        return true;
    }
}

bool overlap_is_modelled(const OpenCall *changer, const OpenCall *user) {
    return are_rivals(changer, user) && call_changes_file(changer->call) &&
           (call_changes_file(user->call) || only_looks(user->call)) && has_steady_trips(changer) &&
           has_steady_trips(user);
}

/* Beginning */

static void clear_result(FileCall *call) {
    heap_free(call->result);
    call->result = NULL;
    call->result_size = 0;
}

void overlap_allow_for_rereading(OpenCall *open) {
    if (open->is_contended && open->request && open->request->trips > 1) {
        open->request->trips_done--;
    }
}

/* Puts off what a call that only looks would have seen. */
static void contend(OpenCall *open) {
    FileCall *call = open->call;
    if (open->is_contended || (call->operation == FILE_READ && call->error)) {
        return;
    }
    open->is_contended = true;
    open->next_step = call->operation == FILE_READ ? STEP_MEASURE : STEP_WHOLE;
    clear_result(call);
    overlap_allow_for_rereading(open);
}

static void begin_changing(OpenCall *open) {
    FileCall *call = open->call;
    open->next_step = STEP_WHOLE;
    if (call->operation == FILE_WRITE || call->operation == FILE_APPEND) {
        disk_try_writing(open->runtime, call);
        open->next_step = call->error ? STEP_NONE : STEP_OPEN;
    }
    FOR_EACH_RIVAL(rival, open) {
        if (only_looks(rival->call) && rival->call->operation != FILE_OPEN && !call->error) {
            contend(rival);
        }
    }
}

static bool changes_next(const OpenCall *open) {
    return open->next_step != STEP_NONE && call_changes_file(open->call);
}

static bool has_changing_rival(const OpenCall *open) {
    FOR_EACH_RIVAL(rival, open) {
        if (changes_next(rival)) {
            return true;
        }
    }
    return false;
}

/* A whole-file read of a file that is about to be made either fails, or comes late enough. */
static bool fails_to_find(const OpenCall *open) {
    if (open->call->operation != FILE_READ || file_exists(open)) {
        return false;
    }
    FileCall trial = {.path = open->call->path};
    disk_try_writing(open->runtime, &trial);
    return trial.error || choose_number(open->runtime, CHOICE_FILE_STEP, 2) == 0;
}

int overlap_begin(OpenCall *open) {
    FileCall *call = open->call;
    call->error = 0;
    call->result = NULL;
    call->result_size = 0;
    if (call_changes_file(call)) {
        begin_changing(open);
    } else if (call->operation == FILE_OPEN) { // a descriptor cannot be taken back
        open->next_step = STEP_WHOLE;
    } else if (only_looks(call) && has_changing_rival(open) && !fails_to_find(open)) {
        contend(open);
    } else {
        return disk_perform(open->runtime, call);
    }
    return 0;
}

/* Steps */

static void read_on(OpenCall *open) {
    FileCall *call = open->call;
    const Inode *file = disk_file(open->runtime, call->path);
    size_t end = open->known_size > 0 ? MIN(open->known_size, file->size) : file->size;
    size_t had = call->result_size;
    call->result_size = MAX(had, end);
    call->result = heap_realloc(call->result, call->result_size + 1);
    call->result[call->result_size] = '\0';
    if (end > had) {
        memcpy(call->result + had, file->bytes + had, end - had);
    }
    bool is_done = end <= had || end == open->known_size;
    open->next_step = is_done ? STEP_NONE : STEP_READ;
}

static void write_part(const OpenCall *open, FileOperation operation, const char *data) {
    const FileCall *call = open->call;
    FileCall part = {.operation = operation, .path = call->path, .data = data, .size = call->size};
    disk_perform(open->runtime, &part);
}

static void take_step(OpenCall *open) {
    FileCall *call = open->call;
    FileStep step = open->next_step;
    open->next_step = STEP_NONE;
    switch (step) {
    case STEP_WHOLE:
        disk_perform(open->runtime, call);
        break;
    case STEP_OPEN:
        write_part(open, call->operation, NULL);
        open->next_step = call->size > 0 ? STEP_WRITE : STEP_NONE;
        break;
    case STEP_WRITE:
        write_part(open, call->operation == FILE_APPEND ? FILE_APPEND : FILE_WRITE_PART,
                   call->data);
        break;
    case STEP_MEASURE:
        if (open->is_asynchronous || call->as_bytes) {
            open->known_size = disk_file(open->runtime, call->path)->size;
        }
        open->next_step = STEP_READ;
        break;
    case STEP_READ:
        read_on(open);
        break;
    case STEP_NONE:
        break;
    }
}

/* Opening a file that exists, to append to it, changes nothing. Nor can other appends tell when it
 * was made. */
static void open_to_append(OpenCall *open) {
    if (open->next_step != STEP_OPEN || open->call->operation != FILE_APPEND) {
        return;
    }
    bool is_seen = false;
    FOR_EACH_RIVAL(rival, open) {
        is_seen |= rival->call->operation != FILE_APPEND;
    }
    if (!is_seen || file_exists(open)) {
        take_step(open);
    }
}

/* Finishing */

/* Which of the call's trips its next step is on, from 0. */
static int trip_of_step(const OpenCall *open) {
    static const int TRIPS[] = {[STEP_WRITE] = 1, [STEP_MEASURE] = 1, [STEP_READ] = 2};
    return open->request ? MIN(TRIPS[open->next_step], open->request->trips - 1) : 0;
}

static bool awaits_file(const OpenCall *open) {
    return open->next_step == STEP_MEASURE && !file_exists(open);
}

/* Whether a rival can have come to its next step before `open`, which is finishing, came to its
 * own. Each trip takes a turn of the loop, at least. */
static bool could_go_first(const void *item, const void *data) {
    const OpenCall *rival = item;
    const OpenCall *open = data;
    if (!are_rivals(open, rival) || rival->next_step == STEP_NONE || awaits_file(rival)) {
        return false;
    }
    const Request *request = rival->request;
    bool counts_turns = !open->runtime->run->world->any_due_list;
    if (!request || !counts_turns || request->polls == request->trips ||
        rival->runtime != open->runtime) {
        return true;
    }
    int trips_since = open->request ? open->request->trips - 1 - trip_of_step(open) : 0;
    return request->polls >= trip_of_step(rival) + trips_since || awaits_file(open);
}

/* Steps that only look commute, so those need no choice. */
static OpenCall *next_to_step(OpenCall *open) {
    bool matters = changes_next(open);
    FOR_EACH_RIVAL(rival, open) {
        open_to_append(rival);
        matters |= changes_next(rival) && could_go_first(rival, open);
    }
    Options rivals = {&open->runtime->run->disk->open_calls, could_go_first, open,
                      !awaits_file(open)};
    OpenCall *rival = matters ? choose_item(open->runtime, CHOICE_FILE_STEP, rivals) : NULL;
    if (!rival) {
        return open;
    }
    tracer_note_same_file(open->runtime, rival->request, open->request);
    return rival;
}

void overlap_finish(OpenCall *open) {
    for (open_to_append(open); open->next_step != STEP_NONE; open_to_append(open)) {
        take_step(next_to_step(open));
    }
}
