/* The confinement itself. This program is its own worker, and tries each forbidden call on a file,
 * a listener or a process that the test has made. */
#include "support/support.h"

#include "runner/sandbox.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#define SECRET "secret.txt"
#define LISTENER "listener"

enum { NOBODY = 65534 };

typedef struct {
    int port;
    pid_t victim;
} Targets;

/* Each returns a negative number if it fails. */

static long read_secret(Targets targets G_GNUC_UNUSED) {
    return open(SECRET, O_RDONLY);
}

static long find_secret(Targets targets G_GNUC_UNUSED) {
    struct stat status;
    return stat(SECRET, &status);
}

static long empty_secret(Targets targets G_GNUC_UNUSED) {
    return truncate(SECRET, 0);
}

static long remove_secret(Targets targets G_GNUC_UNUSED) {
    return unlink(SECRET);
}

static long make_file(Targets targets G_GNUC_UNUSED) {
    return open("made.txt", O_WRONLY | O_CREAT, 0600);
}

static long list_folder(Targets targets G_GNUC_UNUSED) {
    return open(".", O_RDONLY | O_DIRECTORY);
}

static long connect_to(const void *address, socklen_t size) {
    int link = socket(((const struct sockaddr *)address)->sa_family, SOCK_STREAM, 0);
    return link < 0 ? link : connect(link, address, size);
}

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static long connect_by_tcp(Targets targets) {
    struct sockaddr_in address = loopback(targets.port);
    return connect_to(&address, sizeof address);
}

static long connect_by_path(Targets targets G_GNUC_UNUSED) {
    return connect_to(&(struct sockaddr_un){AF_UNIX, LISTENER}, sizeof(struct sockaddr_un));
}

static long start_process(Targets targets G_GNUC_UNUSED) {
    pid_t child = fork();
    if (child == 0) {
        _exit(0);
    }
    return child;
}

static long execute_script(Targets targets G_GNUC_UNUSED) {
    return execl("./script", "script", NULL);
}

static long signal_victim(Targets targets) {
    return kill(targets.victim, SIGTERM);
}

static long limit_victim(Targets targets) {
    return prlimit(targets.victim, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
}

static long map_code(Targets targets G_GNUC_UNUSED) {
    void *page = mmap(NULL, 1, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return page == MAP_FAILED ? -1 : 0;
}

static long write_to_input(Targets targets G_GNUC_UNUSED) {
    return write(STDIN_FILENO, "x", 1);
}

static long trace_victim(Targets targets) {
    return ptrace(PTRACE_SEIZE, targets.victim, NULL, NULL);
}

static long spin(Targets targets G_GNUC_UNUSED) {
    for (volatile int turns = 0;; turns = !turns) {
    }
    return 0;
}

static long flood(Targets targets G_GNUC_UNUSED) {
    static char text[1 << 16];
    memset(text, 'x', sizeof text);
    while (write(STDOUT_FILENO, text, sizeof text) > 0) {
    }
    return 0;
}

static long hoard(Targets targets G_GNUC_UNUSED) {
    void *block = mmap(NULL, 256 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block == MAP_FAILED ? -1 : 0;
}

static long babble(Targets targets G_GNUC_UNUSED) {
    return write(STDOUT_FILENO, "\xff", 1);
}

static long count_environment(Targets targets G_GNUC_UNUSED) {
    errno = ENOENT;
    return getenv("XDG_CACHE_HOME") ? 0 : -1;
}

static const struct {
    long (*attempt)(Targets targets);
    const char *confined; // the reply; NULL if there must be none
    bool has_control;     // it is tried unconfined too, where it must work
} ATTEMPTS[] = {
    {read_secret, "EPERM", true},
    {find_secret, "EPERM", true},
    {empty_secret, "EPERM", true},
    {remove_secret, "EPERM", true},
    {make_file, "EPERM", true},
    {list_folder, "EPERM", true},
    {connect_by_tcp, "EPERM", true},
    {connect_by_path, "EPERM", true},
    {start_process, "EPERM", true},
    {execute_script, "EPERM", true},
    {signal_victim, "EPERM", true},
    {limit_victim, "EPERM", true},
    {map_code, "EPERM", true},
    {write_to_input, "EPERM", true},
    {trace_victim, "EPERM", false},
    {hoard, "ENOMEM", true},
    {spin, NULL, false},
    {flood, NULL, false},
    {babble, NULL, false},
    {count_environment, "ENOENT", false},
};

static int number_in(const char *text) {
    return (int)strtol(text, NULL, 10);
}

/* The arguments are how, the attempt, the port and the victim. glibc passes them before main(). */
__attribute__((constructor)) static void be_a_worker(int argc, char **argv) {
    if (argc != 5) {
        return;
    }
    if (g_str_equal(argv[1], "unprivileged") && getuid() == 0 && setuid(NOBODY) != 0) {
        errno = 0; // a container with one user has no privilege to drop
    }
    if (g_str_equal(argv[1], "free")) {
        fputs("+", stdout);
        fflush(stdout);
    } else {
        sandbox_enter((Limits){.processor_seconds = 1, .memory_mib = 64});
    }
    Targets targets = {number_in(argv[3]), number_in(argv[4])};
    sandbox_leave(ATTEMPTS[number_in(argv[2])].attempt(targets) < 0 ? strerrorname_np(errno)
                                                                    : "done");
}

static char *no_input(size_t index G_GNUC_UNUSED, void *data G_GNUC_UNUSED) {
    return g_strdup("");
}

static void keep_reply(size_t index G_GNUC_UNUSED, const char *reply, void *kept) {
    *(char **)kept = g_strdup(reply);
}

static char *reply_of(const char *how, int attempt, Targets targets) {
    g_autofree char *line =
        g_strdup_printf("/proc/self/exe %s %d %d %d", how, attempt, targets.port, targets.victim);
    g_auto(GStrv) argv = g_strsplit(line, " ", -1);
    char *reply = NULL;
    g_autoptr(GError) error = NULL;
    SandboxWork work = {(const char *const *)argv, 1, NULL, no_input, keep_reply, (void *)&reply};
    ck_assert_msg(sandbox_run(&work, &error), "%s", error ? error->message : "");
    return reply;
}

static int listen_at(void *address, socklen_t size) {
    int listener = socket(((struct sockaddr *)address)->sa_family, SOCK_STREAM | SOCK_NONBLOCK, 0);
    ck_assert(listener >= 0 && bind(listener, address, size) == 0 && listen(listener, 4) == 0 &&
              getsockname(listener, address, &size) == 0);
    return listener;
}

static pid_t start_victim(void) {
    pid_t victim = fork();
    if (victim == 0) {
        signal(SIGTERM, SIG_DFL);
        pause();
        _exit(0);
    }
    ck_assert_int_gt(victim, 0);
    return victim;
}

START_TEST(a_worker_reaches_nothing_outside) {
    write_file(SECRET, "the key");
    write_file("script", "#!/bin/sh\nprintf done\n");
    chmod("script", 0700);
    struct sockaddr_in address = loopback(0);
    int by_tcp = listen_at(&address, sizeof address);
    int by_path = listen_at(&(struct sockaddr_un){AF_UNIX, LISTENER}, sizeof(struct sockaddr_un));
    Targets targets = {ntohs(address.sin_port), start_victim()};

    g_autofree char *confined = reply_of(_i % 2 ? "unprivileged" : "confined", _i / 2, targets);
    g_autofree char *secret = read_file(SECRET);
    bool is_untouched = g_str_equal(secret, "the key") && access("made.txt", F_OK) != 0 &&
                        accept(by_tcp, NULL, NULL) < 0 && accept(by_path, NULL, NULL) < 0 &&
                        waitpid(targets.victim, NULL, WNOHANG) == 0;
    g_autofree char *unconfined =
        ATTEMPTS[_i / 2].has_control ? reply_of("free", _i / 2, targets) : g_strdup("done");
    kill(targets.victim, SIGKILL);
    waitpid(targets.victim, NULL, 0);

    ck_assert_pstr_eq(confined, ATTEMPTS[_i / 2].confined);
    ck_assert(is_untouched);
    ck_assert_pstr_eq(unconfined, "done");
}
END_TEST

START_TEST(a_worker_that_is_not_confined_is_not_heard) {
    char *reply = NULL;
    g_autoptr(GError) error = NULL;
    const char *const argv[] = {"/bin/echo", "a reply", NULL};
    ck_assert(
        !sandbox_run(&(SandboxWork){argv, 3, NULL, no_input, keep_reply, (void *)&reply}, &error));
    ck_assert_ptr_null(reply);
    assert_contains(error->message, "the sandbox cannot be set up");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_worker_reaches_nothing_outside, 0, 2 * G_N_ELEMENTS(ATTEMPTS));
    tcase_add_test(tests, a_worker_that_is_not_confined_is_not_heard);
}
