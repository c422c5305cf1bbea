/* The C API of loopgrade exercises: Node's event loop, under Node's names in snake case.
 *
 * The runtime owns every object and every text that it hands out. They stay valid to the end of
 * the run, so an exercise frees nothing. An `arg` is passed on as it is, and is not copied.
 *
 * The short names are macros that record their source line. Write those, not the lg_ names. */
#ifndef LOOPGRADE_H
#define LOOPGRADE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* The main script. Every exercise defines it. */
void exercise(void);

/* ---- Callbacks ---- */

typedef void lg_callback(void *arg);

struct lg_promise;
struct lg_stats {
    long long size;
    bool is_directory;
};

/* Promises, events and file calls have something to tell their callback. It may be an ordinary
 * one and ignore that, or have one of these shapes; LG_HANDLER notes which. */
enum lg_shape {
    LG_SHAPE_UNKNOWN,
    LG_SHAPE_ORDINARY,
    LG_SHAPE_VALUE,
    LG_SHAPE_TEXT,
    LG_SHAPE_RETURNS_VALUE,
    LG_SHAPE_RETURNS_PROMISE,
    LG_SHAPE_ERROR,
    LG_SHAPE_ERROR_AND_TEXT,
    LG_SHAPE_ERROR_AND_STATS,
};

struct lg_handler {
    enum lg_shape shape;
    void (*function)(void);
};

// clang-format off
#define LG_IS(f, Type) _Generic((f), __typeof__(Type): true, default: false)
#define LG_HANDLER(f) ((struct lg_handler){                                                     \
    LG_IS(f, void (*)(void *arg))                               ? LG_SHAPE_ORDINARY :           \
    LG_IS(f, void (*)(void *value, void *arg))                  ? LG_SHAPE_VALUE :              \
    LG_IS(f, void (*)(const char *value, void *arg))            ? LG_SHAPE_TEXT :               \
    LG_IS(f, void *(*)(void *value, void *arg))                 ? LG_SHAPE_RETURNS_VALUE :      \
    LG_IS(f, struct lg_promise *(*)(void *value, void *arg))    ? LG_SHAPE_RETURNS_PROMISE :    \
    LG_IS(f, void (*)(int error, void *arg))                    ? LG_SHAPE_ERROR :              \
    LG_IS(f, void (*)(int error, const char *text, void *arg))  ? LG_SHAPE_ERROR_AND_TEXT :     \
    LG_IS(f, void (*)(int, const struct lg_stats *, void *))    ? LG_SHAPE_ERROR_AND_STATS :    \
    /* Slips that set_timeout, like any C function, lets pass with a warning. */                \
    LG_IS(f, void (*)(void)) || LG_IS(f, void (*)(const void *)) ||                             \
    LG_IS(f, void (*)(char *)) || LG_IS(f, void (*)(const char *)) ||                           \
    LG_IS(f, int (*)(const char *))                             ? LG_SHAPE_ORDINARY :           \
    LG_IS(f, void (*)(char *value, void *arg))                  ? LG_SHAPE_TEXT :               \
                                                                  LG_SHAPE_UNKNOWN,             \
    (void (*)(void))(f)})
// clang-format on

#define LG_LINE (__INCLUDE_LEVEL__ ? 0 : __LINE__) // only the exercise's own file has lines
#define LG_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

/* ---- Printing and time ---- */

#define console_log(...) lg_console_log(LG_LINE, __VA_ARGS__) // as printf, and ends the line
#define block(ms) lg_block(LG_LINE, ms)                       // holds the thread
#define date_now() lg_date_now(LG_LINE)

void lg_console_log(int line, const char *format, ...) LG_PRINTF(2);
void lg_block(int line, long long ms);
long long lg_date_now(int line);
void lg_say(void *text);
void lg_at(int line);

/* ---- The two queues ---- */

#define next_tick(callback, arg) lg_next_tick(LG_LINE, callback, arg)
#define queue_microtask(callback, arg) lg_queue_microtask(LG_LINE, callback, arg)

void lg_next_tick(int line, lg_callback *callback, const void *arg);
void lg_queue_microtask(int line, lg_callback *callback, const void *arg);

/* ---- Timers and immediates. As in Node, clearing NULL does nothing. ---- */

#define set_timeout(callback, arg, ms) lg_set_timeout(LG_LINE, callback, arg, ms)
#define set_interval(callback, arg, ms) lg_set_interval(LG_LINE, callback, arg, ms)
#define clear_timeout(timeout) lg_clear_timeout(LG_LINE, timeout)
#define clear_interval(timeout) lg_clear_timeout(LG_LINE, timeout)
#define timeout_refresh(timeout) lg_timeout_refresh(LG_LINE, timeout)
#define timeout_ref(timeout) lg_timeout_set_ref(LG_LINE, timeout, true)
#define timeout_unref(timeout) lg_timeout_set_ref(LG_LINE, timeout, false)
#define timeout_has_ref(timeout) lg_timeout_has_ref(LG_LINE, timeout)

#define set_immediate(callback, arg) lg_set_immediate(LG_LINE, callback, arg)
#define clear_immediate(immediate) lg_clear_immediate(LG_LINE, immediate)
#define immediate_ref(immediate) lg_immediate_set_ref(LG_LINE, immediate, true)
#define immediate_unref(immediate) lg_immediate_set_ref(LG_LINE, immediate, false)
#define immediate_has_ref(immediate) lg_immediate_has_ref(LG_LINE, immediate)

struct lg_timeout *lg_set_timeout(int line, lg_callback *callback, const void *arg, double ms);
struct lg_timeout *lg_set_interval(int line, lg_callback *callback, const void *arg, double ms);
void lg_clear_timeout(int line, struct lg_timeout *timeout);
struct lg_timeout *lg_timeout_refresh(int line, struct lg_timeout *timeout);
struct lg_timeout *lg_timeout_set_ref(int line, struct lg_timeout *timeout, bool has_ref);
bool lg_timeout_has_ref(int line, struct lg_timeout *timeout);

struct lg_immediate *lg_set_immediate(int line, lg_callback *callback, const void *arg);
void lg_clear_immediate(int line, struct lg_immediate *immediate);
struct lg_immediate *lg_immediate_set_ref(int line, struct lg_immediate *immediate, bool has_ref);
bool lg_immediate_has_ref(int line, struct lg_immediate *immediate);

/* ---- Promises. A value is any pointer, and a reason is a text. A value that is itself a promise
 * is adopted, in as many jobs as Node takes. ---- */

#define promise_resolve(value) lg_promise_resolve(LG_LINE, value)
#define promise_reject(reason) lg_promise_reject(LG_LINE, reason)
#define promise_new() lg_promise_new(LG_LINE) // pending until one of the next two is called
#define resolve_with(promise, value) lg_resolve_with(LG_LINE, promise, value)
#define reject_with(promise, reason) lg_reject_with(LG_LINE, promise, reason)

#define promise_then(promise, f, arg) lg_promise_then(LG_LINE, promise, LG_HANDLER(f), arg)
#define promise_catch(promise, f, arg) lg_promise_catch(LG_LINE, promise, LG_HANDLER(f), arg)
#define promise_finally(promise, f, arg) lg_promise_finally(LG_LINE, promise, LG_HANDLER(f), arg)

/* Each takes an array. The value of promise_all is an array too: a `void **`. */
#define promise_all(promises, count) lg_promise_all(LG_LINE, promises, count)
#define promise_race(promises, count) lg_promise_race(LG_LINE, promises, count)

struct lg_promise *lg_promise_resolve(int line, const void *value);
struct lg_promise *lg_promise_reject(int line, const char *reason);
struct lg_promise *lg_promise_new(int line);
void lg_resolve_with(int line, struct lg_promise *promise, const void *value);
void lg_reject_with(int line, struct lg_promise *promise, const char *reason);
struct lg_promise *lg_promise_then(int line, struct lg_promise *promise, struct lg_handler handler,
                                   const void *arg);
struct lg_promise *lg_promise_catch(int line, struct lg_promise *promise, struct lg_handler handler,
                                    const void *arg);
struct lg_promise *lg_promise_finally(int line, struct lg_promise *promise,
                                      struct lg_handler handler, const void *arg);
struct lg_promise *lg_promise_all(int line, struct lg_promise *const *promises, size_t count);
struct lg_promise *lg_promise_race(int line, struct lg_promise *const *promises, size_t count);

/* ---- Events ---- */

#define emitter_new() lg_emitter_new(LG_LINE)
#define emitter_on(emitter, event, f, arg) lg_on(LG_LINE, emitter, event, LG_HANDLER(f), arg)
#define emitter_once(emitter, event, f, arg) lg_once(LG_LINE, emitter, event, LG_HANDLER(f), arg)
#define emitter_off(emitter, event, f, arg) lg_off(LG_LINE, emitter, event, LG_HANDLER(f), arg)
#define emitter_emit(emitter, event, value) lg_emit(LG_LINE, emitter, event, value)

/* A handle, like a socket or a MessagePort, emits "close" in the close phase. */
#define handle_new() lg_handle_new(LG_LINE)
#define handle_on(handle, event, f, arg) emitter_on(handle, event, f, arg)
#define handle_close(handle) lg_handle_close(LG_LINE, handle)

/* A read stream emits "open", "ready", "data", "end", "error" and "close". */
#define fs_create_read_stream(path) lg_fs_create_read_stream(LG_LINE, path)
#define stream_on(stream, event, f, arg) emitter_on(stream, event, f, arg)
#define stream_close(stream) lg_stream_close(LG_LINE, stream)

struct lg_emitter *lg_emitter_new(int line);
void lg_on(int line, struct lg_emitter *emitter, const char *event, struct lg_handler listener,
           const void *arg);
void lg_once(int line, struct lg_emitter *emitter, const char *event, struct lg_handler listener,
             const void *arg);
void lg_off(int line, struct lg_emitter *emitter, const char *event, struct lg_handler listener,
            const void *arg);
bool lg_emit(int line, struct lg_emitter *emitter, const char *event, const void *value);
struct lg_emitter *lg_handle_new(int line);
void lg_handle_close(int line, struct lg_emitter *handle);
struct lg_emitter *lg_fs_create_read_stream(int line, const char *path);
void lg_stream_close(int line, struct lg_emitter *stream);

/* ---- Files, in the exercise's folder. A callback's `error` is an errno value, or 0. The
 * synchronous forms throw, and the promises reject, with Node's message. ---- */

#define fs_read_file(path, f, arg) LG_FS(LG_READ_FILE, path, NULL, f, arg)
#define fs_write_file(path, text, f, arg) LG_FS(LG_WRITE_FILE, path, text, f, arg)
#define fs_append_file(path, text, f, arg) LG_FS(LG_APPEND_FILE, path, text, f, arg)
#define fs_stat(path, f, arg) LG_FS(LG_STAT, path, NULL, f, arg)
#define fs_access(path, f, arg) LG_FS(LG_ACCESS, path, NULL, f, arg)
#define fs_unlink(path, f, arg) LG_FS(LG_UNLINK, path, NULL, f, arg)
#define fs_mkdir(path, f, arg) LG_FS(LG_MKDIR, path, NULL, f, arg)
#define fs_rename(path, target, f, arg) LG_FS(LG_RENAME, path, target, f, arg)

#define fs_read_file_sync(path) LG_FS_SYNC(const char *, LG_READ_FILE, path, NULL)
#define fs_write_file_sync(path, text) LG_FS_SYNC(void, LG_WRITE_FILE, path, text)
#define fs_append_file_sync(path, text) LG_FS_SYNC(void, LG_APPEND_FILE, path, text)
#define fs_stat_sync(path) LG_FS_SYNC(const struct lg_stats *, LG_STAT, path, NULL)
#define fs_exists_sync(path) lg_fs_exists_sync(LG_LINE, path)
#define fs_unlink_sync(path) LG_FS_SYNC(void, LG_UNLINK, path, NULL)
#define fs_mkdir_sync(path) LG_FS_SYNC(void, LG_MKDIR, path, NULL)
#define fs_rename_sync(path, target) LG_FS_SYNC(void, LG_RENAME, path, target)

#define fs_promises_read_file(path) lg_fs_promise(LG_LINE, LG_READ_FILE, path, NULL)
#define fs_promises_write_file(path, text) lg_fs_promise(LG_LINE, LG_WRITE_FILE, path, text)
#define fs_promises_append_file(path, text) lg_fs_promise(LG_LINE, LG_APPEND_FILE, path, text)
#define fs_promises_stat(path) lg_fs_promise(LG_LINE, LG_STAT, path, NULL)
#define fs_promises_access(path) lg_fs_promise(LG_LINE, LG_ACCESS, path, NULL)
#define fs_promises_unlink(path) lg_fs_promise(LG_LINE, LG_UNLINK, path, NULL)
#define fs_promises_mkdir(path) lg_fs_promise(LG_LINE, LG_MKDIR, path, NULL)
#define fs_promises_rename(path, target) lg_fs_promise(LG_LINE, LG_RENAME, path, target)

#define error_code(error) lg_error_code(error) // such as "ENOENT"; "" for 0

#define LG_FS(call, path, text, f, arg) lg_fs(LG_LINE, call, path, text, LG_HANDLER(f), arg)
#define LG_FS_SYNC(Result, call, path, text) ((Result)lg_fs_sync(LG_LINE, call, path, text))

enum lg_fs_call {
    LG_READ_FILE,
    LG_WRITE_FILE,
    LG_APPEND_FILE,
    LG_STAT,
    LG_ACCESS,
    LG_UNLINK,
    LG_MKDIR,
    LG_RENAME,
};

void lg_fs(int line, enum lg_fs_call call, const char *path, const char *text,
           struct lg_handler done, const void *arg);
const void *lg_fs_sync(int line, enum lg_fs_call call, const char *path, const char *text);
struct lg_promise *lg_fs_promise(int line, enum lg_fs_call call, const char *path,
                                 const char *text);
bool lg_fs_exists_sync(int line, const char *path);
const char *lg_error_code(int error);

/* ---- Errors and the process ---- */

/* Throws a message, made as by printf. Nothing after the call runs. */
#define throw_error(...) lg_throw_error(LG_LINE, __VA_ARGS__)
/* Calls `callback` now. Gives the message that it threw, or NULL. */
#define try_catch(callback, arg) lg_try_catch(LG_LINE, callback, arg)

/* "beforeExit", "exit", "uncaughtException", "unhandledRejection" and "rejectionHandled". */
#define process_on(event, f, arg) emitter_on(lg_process(), event, f, arg)
#define process_once(event, f, arg) emitter_once(lg_process(), event, f, arg)
#define process_off(event, f, arg) emitter_off(lg_process(), event, f, arg)
#define process_exit(code) lg_process_exit(LG_LINE, code)
#define process_exit_code() lg_process_exit_code()
#define process_set_exit_code(code) lg_process_set_exit_code(code)

_Noreturn void lg_throw_error(int line, const char *format, ...) LG_PRINTF(2);
const char *lg_try_catch(int line, lg_callback *callback, const void *arg);
struct lg_emitter *lg_process(void);
_Noreturn void lg_process_exit(int line, int code);
int lg_process_exit_code(void);
void lg_process_set_exit_code(int code);

/* ---- Names that loopgrade's own source must not see ---- */
#ifndef LG_IMPLEMENTATION

typedef struct lg_timeout Timeout;
typedef struct lg_immediate Immediate;
typedef struct lg_promise Promise;
typedef struct lg_emitter Emitter, Handle, Stream;
typedef struct lg_stats Stats;

/* A ready-made callback that prints its argument as one line. */
static inline void say(void *text) {
    lg_say(text);
}

/* Plain printing is output too, and a trace can point to it. */
#undef printf
#define say(text) (lg_at(LG_LINE), lg_say((void *)(text)))
#define printf(...) (lg_at(LG_LINE), printf(__VA_ARGS__))
#define puts(text) (lg_at(LG_LINE), puts(text))

#endif
#endif
