// Tells the checks what the scheduler does. None of this is called under --fast.
#pragma once

#include "checks/cells.h"
#include "checks/unwritten.h"
#include "observe/counts.h"

// Each of these concerns the running block. `alone` says that no other is resident.
void sim_watch_block(Block *block, bool alone);
void sim_watch_paused_block(Block *block);
void sim_watch_resumed_block(Block *block);
void sim_watch_block_end(const Block *block);

void sim_watch_thread_abort(void);

HOT void watch_thread(const Thread *thread) {
    sim_order.now = thread->stamp;
    sim_order.conduct = thread->conduct;
}

HOT void watch_thread_end(const Thread *thread, Block *block) {
    Conduct *conduct = thread->conduct;
    settle_store();
    if (RARELY(conduct->carried.count)) sim_drop_carried(conduct);
    Activity *activity = &block->launch->activity;
    size_t accesses = conduct->global_loads + conduct->global_stores;
    activity->accesses += accesses;
    if (accesses > activity->busiest_thread_accesses) activity->busiest_thread_accesses = accesses;
    block->loading_threads += conduct->global_loads != 0;
    block->storing_threads += conduct->global_stores != 0;
    memset(conduct, 0, offsetof(Conduct, carried));
    block->events++;
    sim_made_progress = true;
}
