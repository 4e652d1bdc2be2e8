#include "platform/fiber.h"

#include "base/list.h"
#include "platform/mapping.h"

// A GPU thread may have 512 KB of local memory. The rest is for unoptimized frames and reports.
enum { STACK_BYTES = 640 * 1024, LEAST_STACK_BYTES = 96 * 1024, GUARD_BYTES = 64 * 1024 };

enum { MOST_AT_ONCE = 32, STAGGERS = 64, STAGGER_BYTES = 448 };

THREAD_LOCAL Fiber *sim_fiber;
THREAD_LOCAL Span sim_stack;
THREAD_LOCAL uint8_t *sim_stack_notes;

THREAD_LOCAL Fiber sim_host_fiber, *sim_idle_fibers;

static THREAD_LOCAL LIST(Fiber *) fibers;

// Under a limit on address space, a block of 1,024 threads takes about a sixteenth of it.
static size_t stack_bytes(void) {
    size_t share = sim_address_limit() ? sim_address_limit() / 16 / 1024 / 64 * 64 : STACK_BYTES;
    return share < LEAST_STACK_BYTES ? LEAST_STACK_BYTES : smaller(share, STACK_BYTES);
}

// Stacks end at staggered offsets, or their busy ends would all compete for a few cache sets.
static size_t stride_bytes(void) {
    size_t stagger = (size_t)STAGGERS * STAGGER_BYTES;
    return round_up(GUARD_BYTES + stack_bytes() + stagger, sim_page_bytes());
}

size_t sim_most_fibers(void) {
    return sim_address_limit() ? sim_address_limit() / 2 / stride_bytes() : SIZE_MAX;
}

static void add_fiber(Fiber *fiber, char *memory, size_t bytes) {
    sim_guard(memory, GUARD_BYTES);
    fiber->stack = (Span){(uintptr_t)memory + GUARD_BYTES, bytes};
    APPEND(fibers, fiber);
    fiber->next_idle = sim_idle_fibers;
    sim_idle_fibers = fiber;
}

// Workers take turns to map memory, so each maps as many stacks again as it has, up to a limit.
void sim_make_fibers(void) {
    size_t count = fibers.count ? smaller(fibers.count, MOST_AT_ONCE) : 1, bytes = stack_bytes();
    size_t stride = stride_bytes();
    char *memory = sim_map(count * stride);
    Fiber *made = sim_zeroed(count * sizeof *made);
    for (size_t i = 0; i < count; i++)
        add_fiber(&made[i], memory + i * stride, bytes + fibers.count % STAGGERS * STAGGER_BYTES);
}

void sim_fiber_keep_notes(void) {
    sim_stack_notes = sim_fiber->notes = sim_map(sim_stack.bytes);
}

bool sim_is_fiber_memory(const void *address) {
    FOR_EACH(fiber, fibers) {
        Span stack = (*fiber)->stack;
        if (within((Span){stack.start - GUARD_BYTES, stack.bytes + GUARD_BYTES}, address))
            return true;
    }
    return false;
}
