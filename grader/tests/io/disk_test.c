/* The files in a run's heap behave as real ones do under libuv. */
#include "io/disk.h"
#include "loop/run.h"
#include "support/support.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

static void load(Runtime *runtime, const void *data) {
    (void)data;
    disk_load(runtime);
}

static char *random_path(GRand *random) {
    static const char *const STARTS[] = {"a", "b", "ab", "given", "./a"};
    static const char *const STEPS[] = {"/a", "/b", "/ab", "/", "/.", "//a", "/a/..", "/b/../a"};
    GString *path = g_string_new(STARTS[g_rand_int_range(random, 0, G_N_ELEMENTS(STARTS))]);
    for (int steps = g_rand_int_range(random, -1, 3); steps > 0; steps--) {
        g_string_append(path, STEPS[g_rand_int_range(random, 0, G_N_ELEMENTS(STEPS))]);
    }
    return g_string_free(path, FALSE);
}

static int read_really(const char *path, GString *result) {
    char bytes[4096];
    int file = open(path, O_RDONLY);
    ssize_t size = file < 0 ? -1 : read(file, bytes, sizeof bytes);
    int error = size < 0 ? errno : 0;
    g_string_append_len(result, bytes, MAX(size, 0));
    if (file >= 0) {
        close(file);
    }
    return error;
}

static int write_really(const FileCall *call, int flag) {
    int file = open(call->path, O_WRONLY | O_CREAT | flag, 0666);
    if (file < 0) {
        return errno;
    }
    ck_assert_int_eq(write(file, call->data, call->size), call->size);
    return close(file);
}

static int list_really(const char *path, GString *result) {
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, path, 0, NULL);
    for (uv_dirent_t entry; count > 0 && uv_fs_scandir_next(&request, &entry) == 0;) {
        g_autofree char *below = g_build_filename(path, entry.name, NULL);
        g_string_append(result, entry.name);
        g_string_append(result, g_file_test(below, G_FILE_TEST_IS_DIR) ? "/" : "");
        g_string_append_c(result, '\0');
    }
    uv_fs_req_cleanup(&request);
    return MAX(-count, 0);
}

static int copy_really(const FileCall *call) {
    if (g_file_test(call->path, G_FILE_TEST_IS_DIR)) {
        return EISDIR; // what libuv does to the target first depends on its version
    }
    uv_fs_t request;
    int status = uv_fs_copyfile(NULL, &request, call->path, call->target, 0, NULL);
    uv_fs_req_cleanup(&request);
    return -status;
}

static int error_of(int status) {
    return status == 0 ? 0 : errno;
}

static int perform_really(const FileCall *call, GString *result) {
    switch (call->operation) {
    case FILE_READ:
        return read_really(call->path, result);
    case FILE_WRITE:
        return write_really(call, O_TRUNC);
    case FILE_APPEND:
        return write_really(call, O_APPEND);
    case FILE_READDIR:
        return list_really(call->path, result);
    case FILE_UNLINK:
        return error_of(unlink(call->path));
    case FILE_MKDIR:
        return error_of(mkdir(call->path, 0777));
    case FILE_RMDIR:
        return error_of(rmdir(call->path));
    case FILE_RENAME:
        return error_of(rename(call->path, call->target));
    case FILE_COPY:
        return copy_really(call);
    default:
        return error_of(access(call->path, F_OK));
    }
}

START_TEST(random_calls_end_as_they_do_on_a_real_disk) {
    write_file("folder/given/a", "given");
    write_file("folder/given/ab/b", "");
    ck_assert_int_eq(chdir("folder"), 0);
    Runtime *runtime = runtime_load(load, NULL, NULL);
    g_autoptr(GRand) random = seeded_random(_i);
    int successes = 0;
    for (int i = 0; i < 3000; i++) {
        g_autofree char *path = random_path(random);
        g_autofree char *target = random_path(random);
        FileCall call = {.operation = g_rand_int_range(random, FILE_READ, FILE_COPY + 1),
                         .name = "stat",
                         .path = path,
                         .target = target,
                         .data = target,
                         .size = strlen(target) - 1};
        g_autoptr(GString) result = g_string_new(NULL);
        int error = perform_really(&call, result);
        disk_perform(runtime, &call);
        // Kernels differ on which of two faults they name, if one is a slash after a file.
        bool may_differ = call.operation == FILE_RENAME && call.error == ENOTDIR && error &&
                          (g_str_has_suffix(path, "/") || g_str_has_suffix(target, "/"));
        ck_assert_msg(call.error == error || may_differ, "%s of %s and %s: %s, not %s",
                      call.syscall, path, target, g_strerror(call.error), g_strerror(error));
        ck_assert_int_eq(call.result_size, result->len);
        ck_assert_mem_eq(call.result ? call.result : "", result->str, result->len);
        successes += error == 0;
    }
    ck_assert_int_gt(successes, 100);
}

START_TEST(a_recursive_mkdir_counts_what_it_makes_and_touches_no_real_file) {
    write_file("folder/file", "");
    ck_assert_int_eq(chdir("folder"), 0);
    Runtime *runtime = runtime_load(load, NULL, NULL);
    g_autofree char *absolute = g_build_filename(run_folder(), "a/b/c/d", NULL);
    const struct {
        const char *path;
        int made, error;
    } calls[] = {{"a/b/c/", 3, 0},         {"a/b", 0, 0},  {absolute, 1, 0}, {"file", 0, EEXIST},
                 {"file/x/y", 0, ENOTDIR}, {"", 0, ENOENT}};
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        FileCall call = {.operation = FILE_MKDIR, .path = calls[i].path, .recursive = true};
        ck_assert_int_eq(disk_perform(runtime, &call), calls[i].made);
        ck_assert_int_eq(call.error, calls[i].error);
    }
    ck_assert(!g_file_test("a", G_FILE_TEST_EXISTS));
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, random_calls_end_as_they_do_on_a_real_disk, 0, 12);
    tcase_add_test(tests, a_recursive_mkdir_counts_what_it_makes_and_touches_no_real_file);
}
