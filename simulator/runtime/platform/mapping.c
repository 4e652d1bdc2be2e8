#include "platform/mapping.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/list.h"

static void *map(uintptr_t hint, size_t bytes) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    void *start = mmap((void *)hint, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

size_t sim_page_bytes(void) {
    return (size_t)getpagesize();
}

void *sim_map(size_t bytes) {
    return sim_present(map(0, bytes));
}

bool sim_map_at(uintptr_t start, size_t bytes) {
    uintptr_t got = (uintptr_t)map(start, bytes);
    if (got && got != start) sim_unmap(got, bytes);
    return got == start;
}

void sim_unmap(uintptr_t start, size_t bytes) {
    munmap((void *)start, bytes);
}

void sim_prefer_huge_pages(uintptr_t start, size_t bytes) {
    madvise((void *)start, bytes, MADV_HUGEPAGE);
}

// Older headers lack the name, and Linux before 5.14 refuses it.
void sim_populate(void *start, size_t bytes) {
    enum { POPULATE_WRITE = 23, LEAST_BYTES = 256 << 10 };
    if (bytes < LEAST_BYTES) return;
    size_t into_page = (uintptr_t)start % sim_page_bytes();
    madvise((char *)start - into_page, into_page + bytes, POPULATE_WRITE);
}

// qemu answers any advice with success, even one that does not exist, and does nothing.
static bool heeds_advice(void *start, size_t bytes) {
    static atomic_int answer;
    if (!answer) answer = madvise(start, bytes, -1) != 0 ? 1 : -1;
    return answer > 0;
}

// Before Linux 6.13 a guard splits a mapping, and a process may have about 65,000 of those.
void sim_guard(void *start, size_t bytes) {
    enum { GUARD_INSTALL = 102, MOST_SPLITS = 16384 };
    static atomic_int splits;
    if (heeds_advice(start, bytes) && madvise(start, bytes, GUARD_INSTALL) == 0) return;
    if (splits++ < MOST_SPLITS) mprotect(start, bytes, PROT_NONE);
}

bool sim_is_mapped(const void *address) {
    size_t page = sim_page_bytes();
    return msync((void *)((uintptr_t)address / page * page), page, MS_ASYNC) == 0;
}

// The program, its heap, its libraries and its stack all lie in the upper part of the address
// space, however large that is, and a fresh mapping shows where that part is.
Span sim_unused_addresses(void) {
    uintptr_t sample = (uintptr_t)sim_map(1);
    sim_unmap(sample, 1);
    uintptr_t power = (uintptr_t)1 << (63 - __builtin_clzl(sample));
    return (Span){power / 4, power / 2};
}
