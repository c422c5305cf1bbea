#include "machine/dirty.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    FEW_BYTES = 256 * 1024, // comparing this much is as quick as a few faults
    PATIENCE = 256,         // snapshots between two protections, at the least
    MOST_PAGES = 8192,      // each may split a mapping, and the kernel limits those
    SMALLEST_PAGE = 4096,
};

static struct {
    char *start;
    size_t size; // the protected part, in whole pages; what is above it counts as dirty
    size_t page_size;
    size_t pages[MOST_PAGES]; // those that are writable again
    size_t page_count;
    bool is_writable[((size_t)HEAP_LIMIT_MIB << 20) / SMALLEST_PAGE];
    int snapshots;
    struct sigaction others; // for faults elsewhere
} guard;

static void stop_guarding(void) {
    mprotect(guard.start, guard.size, PROT_READ | PROT_WRITE);
    sigaction(SIGSEGV, &guard.others, NULL);
    while (guard.page_count > 0) {
        guard.is_writable[guard.pages[--guard.page_count]] = false;
    }
    guard.size = 0;
}

static void add_page_at(size_t offset) {
    if (offset >= guard.size || guard.is_writable[offset / guard.page_size]) {
        return;
    }
    size_t page = offset / guard.page_size;
    if (guard.page_count == MOST_PAGES ||
        mprotect(guard.start + page * guard.page_size, guard.page_size, PROT_READ | PROT_WRITE)) {
        stop_guarding();
        return;
    }
    guard.is_writable[page] = true;
    guard.pages[guard.page_count++] = page;
}

/* On return the instruction is tried again; a true fault then goes to its usual handler. */
static void on_fault(int number G_GNUC_UNUSED, siginfo_t *fault, void *context G_GNUC_UNUSED) {
    size_t offset = (uintptr_t)fault->si_addr - (uintptr_t)guard.start;
    if (offset < guard.size && !guard.is_writable[offset / guard.page_size]) {
        add_page_at(offset);
    } else {
        stop_guarding();
    }
}

void dirty_add(size_t offset, size_t size) {
    add_page_at(offset);
    add_page_at(offset + size - 1);
}

void dirty_for_each(size_t end, void (*visit)(size_t from, size_t to)) {
    for (size_t i = 0; i < guard.page_count; i++) {
        size_t from = guard.pages[i] * guard.page_size;
        if (from < end) {
            visit(from, MIN(from + guard.page_size, end));
        }
    }
    if (guard.size < end) {
        visit(guard.size, end);
    }
}

void dirty_note_clean(Region heap) {
    size_t bytes = guard.page_count * guard.page_size + heap.size - MIN(heap.size, guard.size);
    if (++guard.snapshots < PATIENCE || bytes <= FEW_BYTES) {
        return;
    }
    if (guard.size > 0) {
        stop_guarding();
    }
    guard.snapshots = 0;
    guard.start = heap.start;
    guard.page_size = (size_t)sysconf(_SC_PAGESIZE);
    guard.size = heap.size / guard.page_size * guard.page_size;
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, &guard.others);
    if (mprotect(guard.start, guard.size, PROT_READ) != 0) {
        stop_guarding();
    }
}
