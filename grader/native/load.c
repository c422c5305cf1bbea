#include "native/native.h"
#include "native/net.h"

#include "native/process.h"
#include "native/workers.h"

#include "native/assets/prelude.h"

#include "loopgrade_pool.h" // after LG_IMPLEMENTATION is defined

#include <dlfcn.h>
#include <link.h>
#include <printf.h>

typedef void Function(void);

/* Only exercises call the API, so the linker would otherwise leave these functions' files out. */
__attribute__((used)) static Function *const ONE_FROM_EACH_FILE[] = {
    (Function *)lg_say,         (Function *)lg_set_timeout, (Function *)lg_promise_then,
    (Function *)lg_fs,          (Function *)lg_malloc,      (Function *)lg_handle_new,
    (Function *)lg_net_connect, (Function *)lg_http_get,    (Function *)lg_worker_new,
    (Function *)lg_pbkdf2,
};

static void call_exercise(void *function) {
    ((Function *)function)();
}

static Outcome run_main(void *function) {
    Closure closure = closure_of_callback(0, call_exercise, function);
    return process_finish_callback(closure_call(closure, 0, NULL));
}

static int current_line(void *unused G_GNUC_UNUSED) {
    return native.line;
}

static int pool_size(void *unused G_GNUC_UNUSED) {
    return native.pool_size > 0 ? native.pool_size : DEFAULT_POOL_SIZE;
}

static int include_globals(struct dl_phdr_info *loaded, size_t size G_GNUC_UNUSED, void *object) {
    if (strcmp(loaded->dlpi_name, object) != 0) {
        return 0;
    }
    for (int index = 0; index < loaded->dlpi_phnum; index++) {
        const ElfW(Phdr) *segment = &loaded->dlpi_phdr[index];
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W)) {
            heap_include((void *)(loaded->dlpi_addr + segment->p_vaddr), segment->p_memsz);
        }
    }
    return 1;
}

static ssize_t write_output(void *unused G_GNUC_UNUSED, const char *bytes, size_t size) {
    native_write(bytes, size);
    return (ssize_t)size;
}

static ssize_t write_error(void *unused G_GNUC_UNUSED, const char *bytes, size_t size) {
    runtime_write_error(native.runtime, bytes, size);
    return (ssize_t)size;
}

static int refuse_address(const struct printf_info *conversion G_GNUC_UNUSED,
                          size_t count G_GNUC_UNUSED, int *types G_GNUC_UNUSED,
                          int *size G_GNUC_UNUSED) {
    native_refuse("%%p prints an address, which differs from one run to the next; print a name");
}

static int print_nothing(FILE *stream G_GNUC_UNUSED,
                         const struct printf_info *conversion G_GNUC_UNUSED,
                         const void *const *arguments G_GNUC_UNUSED) {
    return 0;
}

static void capture_output(void) {
    // Runs share their addresses, so comparing them would not show one that is printed.
    register_printf_specifier('p', print_nothing, refuse_address);
    stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_output});
    stderr = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_error});
    g_assert(stdout && stderr);
    setvbuf(stderr, NULL, _IONBF, 0);
    setvbuf(stdout, NULL, _IONBF, 0);
}

Program native_program(Outcome (*run)(void *data), void *data) {
    return (Program){.data = data,
                     .run_main = run,
                     .emit_before_exit = process_emit_before_exit,
                     .emit_exit = process_emit_exit,
                     .current_line = current_line,
                     .pool_size = pool_size};
}

void native_load(Runtime *runtime, const char *object, const char *source) {
    void *library = dlopen(object, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        refuse("%s cannot be loaded: %s. If TMPDIR is on a noexec file system, set it elsewhere",
               source, dlerror());
    }
    void *function = dlsym(library, "exercise");
    if (!function) {
        refuse("%s does not define `void exercise(void)`; an exercise begins there%s", source,
               dlsym(library, "main") ? ", not in main" : ", and it must not be static");
    }
    bool found = dl_iterate_phdr(include_globals, (void *)object);
    g_assert(found);
    heap_include(&native, sizeof native);
    native = (NativeState){.runtime = runtime, .source = heap_copy(source, strlen(source))};
    process_init();
    workers_remember_variables();
    capture_output();
    runtime_set_program(runtime, native_program(run_main, function));
}
