#include "engine/scheduler.h"

#include <string.h>

#include "engine/barrier.h"
#include "engine/grid.h"
#include "engine/warp.h"
#include "engine/watch.h"
#include "platform/mapping.h"

typedef struct {
    Launch *launch;
    void (*serve)(void);          // what a new fiber runs
    Block *blocks[DEVICE_BLOCKS]; // the first `resident` of them have begun
    unsigned resident, turn;
} Worker;

static THREAD_LOCAL Worker worker;

// The warp's next ready lane after the one that ran last.
HOT Thread *next_lane(Block *block, unsigned w) {
    Warp *warp = &block->warps[w];
    unsigned later = warp->ready & (~1u << warp->last);
    warp->last = __builtin_ctz(later ? later : warp->ready);
    return &block->threads[w * WARP_SIZE + warp->last];
}

// The first ready thread in a warp after `w`, trying `w` itself last; null if none is ready.
static Thread *next_warp(Block *block, unsigned w) {
    if (sim_settings.counting) sim_counts_end_warp();
    for (unsigned tried = 0; tried < block->warp_count; tried++) {
        w = w + 1 == block->warp_count ? 0 : w + 1;
        if (block->warps[w].ready) return next_lane(block, w);
    }
    return NULL;
}

HOT void enter_thread(Thread *thread) {
    sim_thread = thread;
    threadIdx = thread->index;
}

HOT void make_current(Thread *thread) {
    enter_thread(thread);
    if (thread->conduct) watch_thread(thread);
}

static void give_turn(Block *block, Thread *first) {
    blockIdx = block->index;
    make_current(first);
}

// Returns the block's first thread.
static Thread *begin_block(Block *block, size_t number) {
    unsigned threads = worker.launch->block_threads;
    block->number = number;
    block->index = index_of_block(number);
    block->live = threads;
    block->phase = block->first_stream = 0;
    for (unsigned w = 0; w < block->warp_count; w++) {
        unsigned lanes = threads - w * WARP_SIZE;
        unsigned all = lanes >= WARP_SIZE ? ~0u : (1u << lanes) - 1;
        block->warps[w] = (Warp){.live = all, .ready = all, .last = WARP_SIZE - 1};
    }
    Thread *first = next_lane(block, 0);
    give_turn(block, first);
    if (sim_settings.checked) sim_watch_block(block, worker.resident == 1);
    return first;
}

static Block *prepare_place(Block **place, Launch *launch) {
    if (!*place) *place = sim_map(sizeof **place); // the heap would not align its threads
    Block *block = *place;
    block->launch = launch;
    block->warp_count = (launch->block_threads + WARP_SIZE - 1) / WARP_SIZE;
    for (unsigned number = 0; number < launch->block_threads; number++) {
        Thread *thread = &block->threads[number];
        thread->index = index_of(number, launch->block);
        thread->number = number;
        thread->block = block;
        thread->warp = &block->warps[number / WARP_SIZE];
        thread->bit = 1u << number % WARP_SIZE;
        if (sim_settings.checked && !thread->conduct) thread->conduct = sim_zeroed(sizeof(Conduct));
    }
    return block;
}

// Begins a block beside those that are resident.
static Thread *admit_block(size_t number) {
    worker.turn = worker.resident++;
    return begin_block(prepare_place(&worker.blocks[worker.turn], worker.launch), number);
}

static void pause_block(Thread *next) {
    next->block->resumes_with = next;
    sim_watch_paused_block(next->block);
}

// Under SIMCC_RESIDENT later blocks go first, so that one which depends on an earlier block does
// have to wait for it.
static Thread *resume_next_block(void) {
    unsigned step = sim_settings.resident_blocks > 1 ? worker.resident - 1 : 1;
    Block *block;
    do {
        worker.turn = (worker.turn + step) % worker.resident;
        block = worker.blocks[worker.turn];
    } while (sim_is_held(block));
    give_turn(block, block->resumes_with);
    sim_watch_resumed_block(block);
    return block->resumes_with;
}

// In these two the running block would go on with `next`. They return who runs, if other blocks get
// a turn first. The second prefers one that has not begun.
static Thread *pass_turn(Thread *next) {
    if (worker.resident == 1) return next;
    pause_block(next);
    return resume_next_block();
}

static Thread *make_way(Thread *next) {
    size_t number;
    if (!sim_claim_block(worker.launch, &number)) return pass_turn(next);
    pause_block(next);
    sim_made_progress = true;
    return admit_block(number);
}

// Blocks that have waited get their turn before another begins.
static Thread *replace_block(Block *block) {
    if (sim_settings.checked) sim_watch_block_end(block);
    if (RARELY(worker.launch->cooperative)) sim_leave_grid(block);
    size_t number;
    if (worker.resident <= (unsigned)sim_settings.resident_blocks &&
        sim_claim_block(worker.launch, &number))
        return pass_turn(begin_block(block, number));
    if (--worker.resident == 0) return NULL;
    for (unsigned i = worker.turn; i < worker.resident; i++)
        worker.blocks[i] = worker.blocks[i + 1];
    worker.blocks[worker.resident] = block;
    if (sim_settings.resident_blocks == 1) worker.turn += worker.resident - 1;
    return resume_next_block();
}

static Thread *pass_barrier(Block *block) {
    sim_release_barrier(block);
    return next_warp(block, block->warp_count - 1);
}

static Thread *meet_grid(Block *block) {
    const void *pc = block->barrier_pc;
    block->syncs_grid = false;
    Thread *next = pass_barrier(block);
    sim_arrive_with_block(block, pc);
    if (!sim_settings.checked) return next;
    pause_block(next);
    size_t number;
    return sim_claim_block(worker.launch, &number) ? admit_block(number) : resume_next_block();
}

// Who runs when the next lane is not ready; null when the worker has nothing left.
__attribute__((noinline)) static Thread *find_next(const Thread *self) {
    Block *block = self->block;
    unsigned w = self->number / WARP_SIZE;
    block->warps[w].last = self->number % WARP_SIZE;
    if (!block->warps[w].ready && block->warps[w].meeting) sim_converge(self);
    if (block->warps[w].ready) return next_lane(block, w);
    Thread *next = next_warp(block, w);
    if (next) return next;
    if (!block->live) return replace_block(block);
    if (RARELY(block->syncs_grid)) return meet_grid(block);
    next = pass_barrier(block);
    return sim_settings.resident_blocks > 1 ? pass_turn(next) : next;
}

// Makes the thread neither ready nor, if it `ends`, live. Returns whether the next lane is ready.
HOT bool step_aside(const Thread *thread, bool ends) {
    Warp *warp = thread->warp;
    unsigned bit = thread->bit;
    warp->ready &= ~bit;
    if (ends) warp->live &= ~bit;
    if (ends && RARELY(warp->meeting)) sim_complete_meetings(thread);
    return MOSTLY(warp->ready & bit << 1);
}

// Returns who runs next, or null when the worker has nothing left.
HOT Thread *end_thread(Thread *thread, bool checked) {
    Block *block = thread->block;
    if (checked) watch_thread_end(thread, block);
    thread->fiber = NULL;
    block->live--;
    Thread *next = step_aside(thread, true) ? thread + 1 : find_next(thread);
    if (!next) return NULL;
    enter_thread(next);
    if (checked) watch_thread(next);
    return next;
}

static void resume_thread(void *unused) {
    expect_fiber(sim_thread[1].fiber);
    leave_fiber(sim_thread->fiber);
}

// One fiber serves thread after thread, until it comes to one that has a fiber of its own. That one
// is resumed by the very call that runs a kernel's body, so that the processor predicts where its
// body will return to. In a checked run each thread's arguments are on its own stack.
HOT void serve_threads(bool checked) {
    const Launch *launch = worker.launch;
    size_t bytes = checked ? round_up(launch->argument_bytes, ARGUMENT_STEP) : 0;
    char *arguments =
        bytes ? __builtin_alloca_with_align(bytes, 8 * ARGUMENT_STEP) : launch->arguments;
    for (Thread *thread = sim_thread; thread; thread = end_thread(thread, checked)) {
        void (*run)(void *) = thread->fiber ? resume_thread : launch->body;
        if (bytes && !thread->fiber) {
            memcpy(arguments, launch->arguments, ARGUMENT_STEP);
            if (RARELY(bytes > ARGUMENT_STEP)) memcpy(arguments, launch->arguments, bytes);
        }
        run(arguments);
    }
    leave_fiber(&sim_host_fiber);
}

static void serve_checked(void) {
    serve_threads(true);
}

static void serve_unchecked(void) {
    serve_threads(false);
}

__attribute__((noinline)) static void begin_on_new_fiber(Fiber *self) {
    if (!sim_idle_fibers) sim_make_fibers();
    begin_fiber(self, worker.serve);
}

void sim_exit_thread(void) {
    if (sim_settings.checked) sim_watch_thread_abort();
    Thread *next = end_thread(sim_thread, sim_settings.checked);
    if (!next || next->fiber) leave_fiber(next ? next->fiber : &sim_host_fiber);
    sim_fiber->next_idle = sim_idle_fibers;
    sim_idle_fibers = sim_fiber;
    begin_fiber(sim_fiber, worker.serve);
    __builtin_unreachable();
}

HOT void switch_from(Thread *self, Thread *next, bool by_jump) {
    self->fiber = sim_fiber;
    make_current(next);
    if (next->fiber) {
        expect_fiber(next[1].fiber);
        switch_fiber(next->fiber, by_jump);
    } else if (sim_idle_fibers) {
        begin_fiber(self->fiber, worker.serve);
    } else {
        begin_on_new_fiber(self->fiber);
    }
}

__attribute__((noinline)) static void wait_carefully(Thread *self, bool at_barrier) {
    settle_store();
    if (at_barrier) sim_note_arrival(self);
    Thread *next = find_next(self);
    if (next == self)
        make_current(self);
    else
        switch_from(self, next, at_barrier);
}

void sim_wait(void) {
    Thread *self = sim_thread;
    if (RARELY(sim_store_unsettled || !(self->warp->ready & self->bit << 1)))
        wait_carefully(self, false);
    else
        switch_from(self, self + 1, false);
}

void sim_wait_at_barrier(const void *pc) {
    Thread *self = sim_thread;
    self->wait_pc = pc;
    if (RARELY(!step_aside(self, false) || self->block->barrier_pc != pc || sim_store_unsettled ||
               sim_settings.counting))
        wait_carefully(self, true);
    else
        switch_from(self, self + 1, true);
}

void sim_give_way(bool stuck) {
    Thread *self = sim_thread;
    if (self->block->launch->aborted) sim_exit_thread(); // what it waits for may never come
    settle_store();
    enum simcc_purpose purpose = sim_purpose;
    sim_purpose = SIMCC_COMPUTING;
    self->warp->last = self->number % WARP_SIZE;
    Thread *next = next_warp(self->block, self->number / WARP_SIZE);
    bool has_room = stuck && worker.resident < sim_room_for_blocks(worker.launch);
    next = has_room ? make_way(next) : pass_turn(next);
    if (next != self) switch_from(self, next, false);
    make_current(self);
    sim_purpose = purpose;
}

void sim_work_on(Launch *launch) {
    blockDim = launch->block;
    gridDim = launch->grid;
    worker.launch = launch;
    worker.serve = sim_settings.checked ? serve_checked : serve_unchecked;
    unsigned places = sim_settings.checked ? sim_settings.resident_blocks : 1;
    Thread *first = NULL;
    for (size_t number; worker.resident < places && sim_claim_block(launch, &number);) {
        if (first) pause_block(first);
        first = admit_block(number);
    }
    if (!first) return;
    make_current(first);
    begin_on_new_fiber(&sim_host_fiber);
}
