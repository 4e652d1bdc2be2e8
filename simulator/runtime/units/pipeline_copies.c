// Asynchronous copies from global to shared memory. From the copy until the wait that covers it,
// the target holds garbage.

#include <stdint.h>
#include <string.h>

#include "engine/access.h"
#include "engine/warp.h"

enum { LARGEST_COPY = 16, GARBAGE = 0xfe };

typedef struct {
    void *target;
    size_t bytes, batch;
    char data[LARGEST_COPY];
} Pending;

// One thread's copies that have not arrived, oldest first.
typedef struct AsyncCopies {
    size_t launch, block;
    size_t committed;
    LIST(Pending) copies;
} Queue;

static Queue *own_queue(const void *pc) {
    require_kernel(pc);
    Queue **own = &running_block()->async_copies[sim_thread->number];
    if (!*own) *own = sim_zeroed(sizeof(Queue));
    Queue *queue = *own;
    size_t launch = running_launch()->work.number, block = running_block()->number;
    if (queue->launch != launch || queue->block != block) queue->copies.count = 0;
    queue->launch = launch;
    queue->block = block;
    return queue;
}

void simcc_pipeline_copy(void *shared, const void *global, size_t bytes, size_t zeros) {
    const void *pc = SIMCC_CALLER;
    bool legal = (bytes == 4 || bytes == 8 || bytes == LARGEST_COPY) && zeros <= bytes;
    if (!legal || ((uintptr_t)shared | (uintptr_t)global) % bytes)
        sim_fail(pc, "alignment", "misaligned",
                 "copy 4, 8 or 16 bytes at a time, between addresses that are multiples of that",
                 "__pipeline_memcpy_async cannot copy %zu bytes between these addresses", bytes);
    if (zeros < bytes) sim_load(pc, global, bytes - zeros);
    Queue *queue = own_queue(pc);
    Pending copy = {shared, bytes, queue->committed, {0}};
    memcpy(copy.data, global, bytes - zeros);
    APPEND(queue->copies, copy);
    sim_store(pc, shared, bytes);
    memset(shared, GARBAGE, bytes);
}

void simcc_pipeline_commit(void) {
    own_queue(SIMCC_CALLER)->committed++;
}

void simcc_pipeline_wait(size_t batches) {
    Queue *queue = own_queue(SIMCC_CALLER);
    Pending *copies = queue->copies.items;
    size_t arrived = 0;
    for (; arrived < queue->copies.count; arrived++) {
        const Pending *copy = &copies[arrived];
        if (queue->committed - copy->batch <= batches) break;
        sim_store(SIMCC_CALLER, copy->target, copy->bytes);
        memcpy(copy->target, copy->data, copy->bytes);
    }
    queue->copies.count -= arrived;
    if (arrived) memmove(copies, copies + arrived, queue->copies.count * sizeof(Pending));
}
