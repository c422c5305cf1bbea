/* File calls. The runtime counts Node's trips to the thread pool, tries each way in which calls on
 * one file can interleave, and refuses a program that reaches outside its folder. */
#pragma once

#include "loop/runtime.h"

typedef enum {
    FILE_READ,       // as_bytes -> result
    FILE_WRITE,      // data, exclusive
    FILE_APPEND,     // data, exclusive
    FILE_STAT,       // perhaps descriptor -> file_size, is_folder
    FILE_ACCESS,     //
    FILE_READDIR,    // -> result: the sorted names, each ended by a NUL; a folder's by a slash too
    FILE_UNLINK,     //
    FILE_MKDIR,      // recursive
    FILE_RMDIR,      //
    FILE_RENAME,     // target
    FILE_COPY,       // target
    FILE_REMOVE,     // recursive, forced
    FILE_OPEN,       // writes, creates, truncates, exclusive -> descriptor
    FILE_READ_PART,  // descriptor, offset, size -> result, which is empty at the end of the file
    FILE_WRITE_PART, // descriptor, offset or AT_END, data
    FILE_CLOSE,      // descriptor
    FILE_OPERATIONS
} FileOperation;

enum { AT_END = -1 };
enum { FILE_PIECE_SIZE = 512 * 1024 }; // Node reads and writes whole files in such pieces

/* The caller owns a FileCall and what it points to, all in the run's heap or static, and keeps
 * them while the runtime holds the callback. It frees `result` with heap_free(). */
typedef struct {
    FileOperation operation;
    const char *name; // Node's, such as "readFile"; static
    const char *path, *target;
    const char *data;
    size_t size;
    int64_t offset;
    int descriptor; // 0 for none. A call that has one also has the path that was opened
    bool recursive, forced;
    bool writes, creates, truncates, exclusive;
    bool as_bytes; // readFileSync then asks for the size first, as the other forms always do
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
