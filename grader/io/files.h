/* File calls. The runtime counts Node's trips to the thread pool, and refuses a program that
 * reaches outside its folder or overlaps a write with another call on the same file. */
#pragma once

#include "loop/runtime.h"

typedef enum {
    FILE_READ,      // -> result
    FILE_WRITE,     // data
    FILE_APPEND,    // data
    FILE_STAT,      // -> file_size, is_folder
    FILE_ACCESS,    //
    FILE_READDIR,   // -> result: the sorted names, each ended by a NUL
    FILE_UNLINK,    //
    FILE_MKDIR,     // recursive
    FILE_RMDIR,     //
    FILE_RENAME,    // target
    FILE_COPY,      // target
    FILE_OPEN,      // for reading; there are no descriptors, so this only checks that it could
    FILE_READ_PART, // offset, size -> result, which is empty at the end of the file
    FILE_CLOSE,     // one trip that does nothing
} FileOperation;

/* The caller owns a FileCall and what it points to, all in the run's heap or static, and keeps
 * them while the runtime holds the callback. It frees `result` with heap_free(). */
typedef struct {
    FileOperation operation;
    const char *name; // Node's, such as "readFile"; static
    const char *path, *target;
    const char *data;
    size_t size;
    int64_t offset;
    bool recursive;
    bool promised; // the fs.promises form, whose trips differ a little

    int error;           // an errno value, or 0
    const char *syscall; // with an error, as Node names it: "open", "scandir"
    char *result;        // followed by a NUL
    size_t result_size;
    int64_t file_size; // or how many folders a recursive mkdir made
    bool is_folder;
} FileCall;

void file_call_start(Runtime *runtime, FileCall *call, Callback done);
void file_call_now(Runtime *runtime, FileCall *call);

/* "ENOENT", which is static. */
const char *file_error_code(int error);
/* "ENOENT: no such file or directory, open 'nope'", in the run's heap; the caller frees it. */
char *file_error_message(const Runtime *runtime, const FileCall *call, bool synchronous);
