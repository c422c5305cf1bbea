#include "loop/loop.h"
#include "loop/state.h"

static void add_thread(Runtime *runtime) {
    runtime->thread.link.data = runtime;
    g_queue_push_tail_link(&runtime->run->threads.living, &runtime->thread.link);
}

Runtime *thread_start(Runtime *parent, Callback on_end) {
    Runtime *runtime = heap_new(Runtime);
    runtime->run = parent->run;
    runtime->thread.on_end = on_end;
    runtime->run->threads.started++;
    add_thread(runtime);
    return runtime;
}

void threads_run(Runtime *main_thread) {
    Threads *threads = &main_thread->run->threads;
    sigjmp_buf start;
    add_thread(main_thread);
    threads->current = main_thread;
    threads->stack_base = __builtin_frame_address(0);
    threads->start = &start;
    sigsetjmp(start, false);
    threads->current->run->world->begin(threads->current);
    loop_run(threads->current);
}

static G_GNUC_NORETURN void take_up(Runtime *next) {
    next->run->threads.current = next;
    if (next->thread.stack.bytes) {
        stack_resume(&next->thread.stack);
    }
    siglongjmp(*next->run->threads.start, 1);
}

static void switch_to(Runtime *runtime, Runtime *next) {
    if (stack_save(&runtime->thread.stack, runtime->run->threads.stack_base, heap_alloc)) {
        take_up(next);
    }
    heap_free(g_steal_pointer(&runtime->thread.stack.bytes));
}

static bool can_take_over(const void *item, const void *current) {
    const Runtime *runtime = item;
    return runtime != current && (!runtime->thread.asleep || handles_have_work(&runtime->handles));
}

static Runtime *choose_other(Runtime *runtime, bool or_none) {
    Options options = {&runtime->run->threads.living, can_take_over, runtime, or_none};
    return choose_item(runtime, CHOICE_THREAD, options);
}

static Runtime *choose_successor(Runtime *runtime) {
    Runtime *next = choose_other(runtime, false);
    if (!next) {
        run_never_ends(runtime);
    }
    return next;
}

void threads_yield(Runtime *runtime) {
    Runtime *next = runtime->run->threads.living.length > 1 ? choose_other(runtime, true) : NULL;
    if (next) {
        switch_to(runtime, next);
    }
}

void thread_sleep(Runtime *runtime) {
    runtime->thread.asleep = true;
    switch_to(runtime, choose_successor(runtime));
    runtime->thread.asleep = false;
}

void thread_end(Runtime *runtime) {
    threads_yield(runtime);
    if (runtime_is_main(runtime)) {
        run_stop(runtime, RUN_ENDED);
    }
    Callback on_end = runtime->thread.on_end;
    on_end.run(on_end.data);
    callback_release(on_end);
    g_queue_unlink(&runtime->run->threads.living, &runtime->thread.link);
    take_up(choose_successor(runtime));
}
