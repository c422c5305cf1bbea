/* Programs that must be stopped from outside. */
#include "keys.h"

#include "base/files.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

START_TEST(an_endless_loop_is_stopped_and_named) {
    write_exercise("it", "", "for (;;) {}");
    assert_refused("it", "more than 20 s");
}

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

START_TEST(an_interrupt_leaves_nothing_behind) {
    int number = SIGNALS[_i % G_N_ELEMENTS(SIGNALS)];
    write_exercise("it", "", "for (;;) {}");
    if (_i >= (int)G_N_ELEMENTS(SIGNALS)) {
        g_setenv("CC", "sh -c 'sleep 500' sh", TRUE);
    }
    prctl(PR_SET_CHILD_SUBREAPER, 1); // any process that is left becomes ours
    signal(number, SIG_DFL);
    GPid pid = 0;
    char *argv[] = {LOOPGRADE_PROGRAM, "run", "it", NULL};
    ck_assert(g_spawn_async(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &pid, NULL));
    for (bool begun = false; !begun; g_usleep(100000)) {
        g_auto(GStrv) names = folder_names(g_getenv("TMPDIR"), NULL);
        begun = names[0];
    }
    kill(pid, number);

    int status = 0;
    waitpid(pid, &status, 0);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == number);
    ck_assert_int_eq(waitpid(-1, NULL, WNOHANG), -1);
    assert_no_scratch_left();
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_endless_loop_is_stopped_and_named);
    tcase_add_loop_test(tests, an_interrupt_leaves_nothing_behind, 0, G_N_ELEMENTS(SIGNALS) + 1);
}
