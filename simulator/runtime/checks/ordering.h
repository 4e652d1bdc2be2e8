// Whether an earlier access is bound to come before the present one on any GPU.
//
// The usual tool for this question is a vector clock for each thread, but a launch has millions of
// threads. CUDA's order is much simpler than that of threads in general, so one number will do.
//
// Every access carries its thread's stamp. Stamps only grow, and a block takes them in rows, one
// stamp for each of its threads. Here are two blocks of four threads, each with one barrier:
//
//                  block 0          block 1
//     before       1  2  3  4       9 10 11 12
//     after        5  6  7  8      13 14 15 16
//
// A barrier moves the whole block to a new row; a warp operation or a fence moves one thread down a
// row. So a stamp tells the launch, the block, the thread and the moment. The thread at stamp 14
// comes after its own past and after rows 9 to 12, which takes two comparisons to see. It does not
// come after 13, 15 or 16, nor after anything of block 0, even though those ran first here.
//
// That is all, until a launch turns "intricate": its lanes meet, a thread fences, another stream's
// work may overlap it, or its blocks take turns. Then a stamp that fails the two comparisons is
// traced back to its author, and looked up in what the thread has seen of its warp (below), in what
// fences have published (fences.h), in the streams' clocks (model/stream.h), or in what a parent
// did before it launched its child (ancestry.h).
//
// A "turn" is a stretch in which one block runs, so the stamps of a turn all belong to that block.
// The barrier of a whole grid needs no tracing: whatever has a lower stamp comes before it.
#pragma once

#include "model/launch.h"

extern struct Ordering {
    Stamp now; // the running thread's stamp
    Conduct *conduct;

    // Whatever is below a floor is ordered before the running thread. For global memory that is
    // the work which the launch comes after. Shared memory holds no other block's stamps, so there
    // it is the last barrier.
    Stamp floors[2];
    Stamp turn_start, synced; // this turn's first `synced` stamps are before the last barrier
    Stamp phase_start;        // the row that began at the last barrier
    Stamp launch_start, next;
    bool intricate;
} sim_order;

HOT bool plainly_ordered(Stamp stamp, bool in_shared) {
    if (MOSTLY(stamp < sim_order.floors[in_shared])) return true;
    return stamp == sim_order.now ||
           (!in_shared && stamp - sim_order.turn_start < sim_order.synced);
}

bool sim_ordered_intricately(Stamp stamp, bool is_load, bool is_atomic);

HOT bool ordered(Stamp stamp, bool in_shared, bool is_load, bool is_atomic) {
    return plainly_ordered(stamp, in_shared) ||
           (sim_order.intricate && sim_ordered_intricately(stamp, is_load, is_atomic));
}

// Gives a queued copy a stamp. It counts as a single thread.
void sim_order_begin_copy(Work *work);

void sim_order_begin_launch(Work *work, const Launch *launch);

// `alone` says that no other block is resident.
void sim_order_begin_block(Block *block, bool alone);
void sim_order_resume_block(Block *block);
void sim_order_barrier(Block *block);

// Every block has come to grid.sync(). Each must be resumed before it goes on.
void sim_order_grid_barrier(void);

// Any meeting of lanes orders their earlier loads, whose values have been used. Only
// __syncwarp() orders their stores as well.
void sim_order_warp(Thread *lanes, unsigned present, bool stores_too);

// Starts a new row for one thread.
void sim_order_advance(Thread *thread);

// Who made an access of the present launch. A block is known by the number of its first turn.
typedef struct {
    size_t block, first_turn;
    unsigned thread;
} Author;

Author sim_author(Stamp stamp);

// The rest is for ancestry.h, which looks back at a launch that has ended.
typedef struct {
    Stamp start;
    size_t block, first_turn;
} Turn;
typedef LIST(Turn) Turns;

Turns sim_take_turns(void);
Author sim_author_among(const Turns *turns, unsigned block_threads, Stamp stamp);

// How often the stamps have begun again from 1.
size_t sim_order_restarts(void);

// The highest stamp of another lane that is ordered before the running thread.
Stamp sim_latest_seen_of_warp(void);
