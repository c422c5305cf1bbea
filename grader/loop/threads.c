#include "loop/loop.h"
#include "loop/mail.h"
#include "loop/state.h"

static void add_thread(Runtime *runtime) {
    runtime->thread.link.data = runtime;
    g_queue_push_tail_link(&runtime->run->threads.all, &runtime->thread.link);
}

Runtime *thread_new(Runtime *parent, ThreadOwner owner, Handle *end) {
    Threads *threads = &parent->run->threads;
    Runtime *worker = heap_new(Runtime);
    worker->run = parent->run;
    worker->thread.number = ++threads->started;
    worker->thread.owner = owner;
    worker->thread.end = end;
    threads->working++;
    add_thread(worker);
    return worker;
}

void threads_run(Runtime *main_thread) {
    Threads *threads = &main_thread->run->threads;
    sigjmp_buf start;
    add_thread(main_thread);
    threads->current = main_thread;
    threads->stack_base = __builtin_frame_address(0);
    threads->start = &start;
    sigsetjmp(start, false);
    Runtime *runtime = threads->current;
    runtime->run->world->begin(runtime);
    if (!runtime_is_main(runtime)) {
        runtime->clock.meter = (Meter){0}; // loading is part of its birth
        clock_wait_for_thread(runtime, runtime->thread.birth, NULL);
    }
    loop_run(runtime);
}

static G_GNUC_NORETURN void take_up(Runtime *next) {
    Threads *threads = &next->run->threads;
    Runtime *worker = runtime_is_main(next) ? threads->current : next;
    if (worker->program.swap_memory) {
        worker->program.swap_memory(worker->program.data);
    }
    clock_use_add(&runtime_main(next)->clock.use, worker->clock.use);
    threads->current = next;
    if (next->thread.stack.bytes) {
        stack_resume(&next->thread.stack);
    }
    siglongjmp(*threads->start, 1);
}

static void switch_to(Runtime *runtime, Runtime *next) {
    if (stack_save(&runtime->thread.stack, runtime->run->threads.stack_base, heap_alloc)) {
        take_up(next);
    }
    heap_free(g_steal_pointer(&runtime->thread.stack.bytes));
    if (runtime->run->world->resume) {
        runtime->run->world->resume(runtime);
    }
}

void thread_step(Runtime *worker) {
    worker->thread.state = THREAD_RUNNING;
    switch_to(runtime_main(worker), worker);
}

void thread_pause(Runtime *worker, ThreadState state) {
    worker->thread.state = state;
    switch_to(worker, runtime_main(worker));
}

void thread_end(Runtime *runtime) {
    if (runtime_is_main(runtime)) {
        run_stop(runtime, RUN_ENDED);
    }
    runtime->thread.owner.end(runtime->thread.owner.data);
    mail_send_end(runtime);
    take_up(runtime_main(runtime));
}

void threads_note_use(Runtime *runtime, Shared thing, bool disturbs) {
    static const char *const REASONS[SHARED_THINGS] = {
        [SHARED_FILES] = "a worker uses files while some thread changes one, which is not "
                         "supported. Let workers only read, and write before they start or after "
                         "they have exited",
        [SHARED_POOL] =
            "a worker uses the thread pool in a program that gives it a long job, which "
            "is not supported. Use the Sync form in the worker"};
    Threads *threads = &runtime->run->threads;
    threads->uses[thing].by_worker |= !runtime_is_main(runtime);
    threads->uses[thing].disturbed |= disturbs && (threads->working > 0 || thing == SHARED_POOL);
    if (threads->uses[thing].by_worker && threads->uses[thing].disturbed) {
        refuse("%s", REASONS[thing]);
    }
}
