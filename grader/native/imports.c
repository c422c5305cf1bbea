#include "native/imports.h"

#include "base/problem.h"

#include <dlfcn.h>
#include <link.h>

/* The rest of libc is refused, since one unnoticed source of state would give a wrong key. Each
 * entry is a glob for a name without the prefixes and suffixes that glibc's headers add. */
static const char ALLOWED[] =
    "stdout stderr printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf puts fputs "
    "putc fputc putchar fwrite fflush perror sscanf vsscanf "
    "mem*cpy memmove memset memcmp mem*chr memmem bcmp bcopy bzero index rindex "
    "str*len st*cpy str*cat str*cmp str*chr* str*spn strpbrk str*str strsep strtok_r strerror "
    "strto*l strto*d strtof strto*max atoi atol atoll atof abs labs llabs div ldiv lldiv ffs* "
    "qsort bsearch ctype_* errno_location tolower toupper isalnum isalpha isblank iscntrl isdigit "
    "isgraph islower isprint ispunct isspace isupper isxdigit isinf* isnan* ldexp* frexp* modf* "
    "copysign* setjmp longjmp sigsetjmp siglongjmp abort raise stack_chk_* "
    "sanitizer_cov_trace_pc";

static const struct {
    const char *names, *why;
} REFUSED[] = {
    {"*rand *rand_r *rand48* *random* getentropy",
     "is a source of randomness, and a key must list all that can be printed; use fixed values"},
    {"time times clock clock_* gettimeofday timespec_get getrusage",
     "reads the machine's clock; use date_now()"},
    {"*sleep pause select poll alarm setitimer",
     "waits on the machine's clock; use block(ms) to hold the thread, or set_timeout"},
    {"get*id getenv gethostname getcwd uname",
     "differs from one run or machine to the next; use a fixed value"},
    {"*fork exec* system popen posix_spawn* pthread_* thrd_* mtx_* tls_get_addr",
     "needs processes or threads, and an exercise has one of each; use the event loop"},
    {"*open *open64 *close creat *read fgets *getc getline *stat *stat64 access unlink remove "
     "rename mkdir",
     "reaches files behind the event loop's back; use fs_read_file, fs_write_file or their _sync "
     "forms"},
    {"write writev dprintf", "writes behind loopgrade's back; use printf or fs_write_file"},
    {"stdin getchar gets *scanf", "reads input, and an exercise has none; use fixed values"},
    {"*exit Exit", "bypasses the exit event; use process_exit and process_on"},
    {"*", "keeps state that a run cannot repeat, or is not known to be safe; an exercise may use "
          "<loopgrade.h>, printf, malloc, <string.h>, <ctype.h> and <math.h>"},
};

static bool is_among(const char *name, const char *globs) {
    g_auto(GStrv) each = g_strsplit(globs, " ", -1);
    for (char **glob = each; *glob; glob++) {
        if (g_pattern_match_simple(*glob, name)) {
            return true;
        }
    }
    return false;
}

/* "sscanf" for "__isoc99_sscanf". */
static const char *plain_name(const char *symbol) {
    const char *name = symbol + strspn(symbol, "_");
    return g_str_has_prefix(name, "isoc") && strchr(name, '_') ? strchr(name, '_') + 1 : name;
}

static bool is_mathematics(const void *address) {
    Dl_info found;
    return dladdr(address, &found) && strstr(found.dli_fname, "/libm.");
}

/* Why the exercise may not use `symbol`, or NULL if it may. */
static const char *objection_to(const char *symbol) {
    const char *name = plain_name(symbol);
    const void *address = dlsym(RTLD_DEFAULT, symbol);
    if (!address && strcmp(name, "atexit") != 0) { // which libc has only as a static stub
        return "is not defined; define it, or look its name up in loopgrade.h, where Node's "
               "setTimeout is set_timeout";
    }
    if (g_str_has_prefix(name, "lg_") || is_among(name, ALLOWED) || is_mathematics(address)) {
        return NULL;
    }
    size_t row = 0;
    while (!is_among(name, REFUSED[row].names)) {
        row++;
    }
    return REFUSED[row].why;
}

/* "exercise.c:7", for the first line that calls `name`; just the file's name if none does. */
static char *place_of_call(const char *folder, const char *source, const char *name) {
    g_autofree char *path = g_build_filename(folder, source, NULL);
    g_autofree char *text = NULL;
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *call = g_strdup_printf("\\b%s\\s*\\(", escaped);
    g_auto(GStrv) lines =
        g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
    for (int index = 0; lines[index]; index++) {
        if (g_regex_match_simple(call, lines[index], G_REGEX_RAW, 0)) {
            return g_strdup_printf("%s:%d", source, index + 1);
        }
    }
    return g_strdup(source);
}

static bool check_symbols(const ElfW(Sym) * symbols, size_t count, const char *names,
                          const char *folder, const char *source, GError **error) {
    for (size_t index = 1; index < count; index++) {
        const char *symbol = names + symbols[index].st_name;
        const char *why = symbols[index].st_shndx == SHN_UNDEF ? objection_to(symbol) : NULL;
        if (why) {
            const char *name = g_str_has_prefix(symbol, "__") ? plain_name(symbol) : symbol;
            g_autofree char *place = place_of_call(folder, source, name);
            return problem(error, "%s: `%s` %s", place, name, why);
        }
    }
    return true;
}

bool imports_check(const char *object, const char *folder, const char *source, GError **error) {
    g_autofree char *image = NULL;
    size_t size = 0;
    if (!g_file_get_contents(object, &image, &size, NULL) || size < sizeof(ElfW(Ehdr)) ||
        memcmp(image, ELFMAG, SELFMAG) != 0) {
        return problem(error, "%s: the compiler made no shared object; set CC to gcc or clang",
                       source);
    }
    const ElfW(Ehdr) *header = (const void *)image;
    const ElfW(Shdr) *sections = (const void *)(image + header->e_shoff);
    for (const ElfW(Shdr) *section = sections; section < sections + header->e_shnum; section++) {
        if (section->sh_type == SHT_INIT_ARRAY || section->sh_type == SHT_FINI_ARRAY) {
            return problem(error,
                           "%s: a constructor or destructor would run outside the program; call it "
                           "from exercise() or from an exit listener",
                           source);
        }
        if (section->sh_type == SHT_DYNSYM &&
            !check_symbols((const void *)(image + section->sh_offset),
                           section->sh_size / sizeof(ElfW(Sym)),
                           image + sections[section->sh_link].sh_offset, folder, source, error)) {
            return false;
        }
    }
    return true;
}
